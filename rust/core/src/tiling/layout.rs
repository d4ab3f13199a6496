//! From a construction to the numbered tiles of one board.

use super::Mesh;
use super::cut::{cut, patch_size};
use super::patch::{Construction, Patch};
use crate::exact::Real;
use crate::graph::Tile;

/// A patch lists tiles from the inside out, so the middle one is among its first few.
const CENTRAL_TILES: Tile = 32;

pub struct Layout {
    pub mesh: Mesh,
    pub center_tile: Tile,
}

impl Layout {
    pub fn of(construction: &impl Construction, tiles: usize) -> Option<Self> {
        Self::cut_from(&Patch::new(construction, patch_size(tiles)), tiles)
    }

    /// Takes the first of the centers that gives a round board, or else the one that comes closest.
    /// Around a single center, some counts can keep the mirror only by growing a stem along it.
    pub fn roundest_of(centers: &[impl Construction], tiles: usize) -> Option<Self> {
        let mut boards = Vec::new();
        for construction in centers {
            let patch = Patch::new(construction, patch_size(tiles));
            let Some(board) = cut(&patch, tiles) else {
                continue;
            };
            let farthest = *board.last()? as usize;
            boards.push((farthest, patch, board));
            if farthest <= tiles + tiles / 8 {
                break;
            }
        }
        let (_, patch, board) = boards.into_iter().min_by_key(|board| board.0)?;
        Self::numbered(&patch, board)
    }

    pub fn cut_from<R: Real>(patch: &Patch<R>, tiles: usize) -> Option<Self> {
        Self::numbered(patch, cut(patch, tiles)?)
    }

    /// Tiles are numbered in reading order, which keeps neighbors close in memory.
    fn numbered<R: Real>(patch: &Patch<R>, board: Vec<Tile>) -> Option<Self> {
        let anchor = |tile: Tile| patch.anchors[tile as usize];
        let mut order = roughly_sorted(patch, board);
        order.sort_by(|&a, &b| anchor(a).reading_order(anchor(b)));
        let central = (0..).zip(&order).filter(|&(_, &tile)| tile < CENTRAL_TILES);
        Some(Self {
            center_tile: central.min_by_key(|&(_, &tile)| anchor(tile).norm())?.0,
            mesh: patch.mesh.select(order.into_iter()),
        })
    }
}

/// Sorts by floats. That only saves time: it leaves the exact sort next to nothing to do.
fn roughly_sorted<R: Real>(patch: &Patch<R>, tiles: Vec<Tile>) -> Vec<Tile> {
    let key = |tile: Tile| {
        let anchor = patch.anchors[tile as usize];
        let down = (anchor.height().approximate() * -1e9) as i64;
        let right = -anchor.leftward().approximate() as i32;
        (i128::from(down) << 64) + (i128::from(right) << 32) + i128::from(tile)
    };
    let mut keys: Vec<i128> = tiles.into_iter().map(key).collect();
    keys.sort_unstable();
    keys.iter().map(|&key| key as Tile).collect()
}
