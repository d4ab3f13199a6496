//! Polygons that share their corners: the form in which every tiling ends up.

use crate::graph::Tile;

/// Tile `t` has the corners `corners[offsets[t]..offsets[t + 1]]`, counter-clockwise, each an
/// index into `vertices`. Floats are for drawing only.
#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<[f64; 2]>,
    pub offsets: Vec<u32>,
    pub corners: Vec<u32>,
    /// Each tile's shape, as an index into the tiling's kind names.
    pub kinds: Vec<u8>,
}

impl Mesh {
    /// Unit squares around the origin, with row 0 on top.
    pub(super) fn grid(width: u32, height: u32) -> Self {
        let (left, top) = (-f64::from(width) / 2.0, f64::from(height) / 2.0);
        let row = |y| (0..=width).map(move |x| [left + f64::from(x), top - f64::from(y)]);
        let square = |tile: u32| {
            let above = tile + tile / width;
            let below = above + width + 1;
            [below, below + 1, above + 1, above]
        };
        let tiles = width * height;
        Self {
            vertices: (0..=height).flat_map(row).collect(),
            offsets: (0..=tiles).map(|tile| 4 * tile).collect(),
            corners: (0..tiles).flat_map(square).collect(),
            kinds: vec![0; tiles as usize],
        }
    }

    pub fn corners_of(&self, tile: Tile) -> &[u32] {
        let tile = tile as usize;
        &self.corners[self.offsets[tile] as usize..self.offsets[tile + 1] as usize]
    }

    pub fn polygon(&self, tile: Tile) -> impl Iterator<Item = [f64; 2]> {
        self.corners_of(tile)
            .iter()
            .map(|&corner| self.vertices[corner as usize])
    }
}
