//! From a construction to the numbered tiles of one board.

use super::Mesh;
use super::cut::{cut, patch_size};
use super::patch::{Construction, Patch};
use crate::exact::Real;
use crate::graph::Tile;

pub struct Layout {
    pub mesh: Mesh,
    pub center_tile: Tile,
}

impl Layout {
    pub fn of(construction: &impl Construction, tiles: usize) -> Option<Self> {
        Self::cut_from(&Patch::new(construction, patch_size(tiles)), tiles)
    }

    /// Tiles are numbered in reading order, which keeps neighbors close in memory.
    pub fn cut_from<R: Real>(patch: &Patch<R>, tiles: usize) -> Option<Self> {
        let anchor = |tile: Tile| patch.anchors[tile as usize];
        let board = cut(patch, tiles)?.into_iter();
        let mut by_height: Vec<_> = board.map(|tile| (anchor(tile).height(), tile)).collect();
        by_height.sort_unstable_by(|a, b| {
            b.0.cmp(&a.0)
                .then_with(|| anchor(a.1).reading_order(anchor(b.1)))
        });
        let order = by_height.iter().map(|&(_, tile)| tile);
        Some(Self {
            center_tile: (0..)
                .zip(order.clone())
                .min_by_key(|&(_, tile)| anchor(tile).norm())?
                .0,
            mesh: patch.mesh.select(order),
        })
    }
}
