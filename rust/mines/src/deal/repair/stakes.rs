//! A quick guess at how many zeros a mine takes away, from its tile and its mined neighbors.

use rustc_hash::FxHashMap;

use crate::graph::{Graph, MAX_NEIGHBORS, Tile};

/// Zeros are counted in these parts.
pub const PARTS_OF_A_ZERO: i32 = 8;
/// So that the sum over a tile's neighbors fits in twelve bits.
const MOST_PARTS: f32 = 63.0;
/// More mined neighbors than this say nothing more.
const MOST_MINED: usize = 7;

#[derive(Default)]
pub struct Stakes {
    /// For one number of neighbors, a row's entries only rise together. So there are under 2¹⁶.
    rows: Vec<[u8; MOST_MINED + 1]>,
    row_of: Vec<u16>,
}

impl Stakes {
    /// Its floats are only added, multiplied and divided, which every machine does alike.
    pub fn new(graph: &Graph, mines: usize) -> Self {
        let safe_share = 1.0 - mines as f32 / graph.len() as f32;
        let mut all_safe = [PARTS_OF_A_ZERO as f32; MAX_NEIGHBORS + 1];
        for tiles in 1..=MAX_NEIGHBORS {
            all_safe[tiles] = all_safe[tiles - 1] * safe_share;
        }
        let row = |(neighbors, usual): (f32, f32)| {
            std::array::from_fn(|mined| {
                // A neighbor, with those that it shares with the tile, is about four of them.
                let ratio = (neighbors - mined as f32).max(0.0) / (neighbors * safe_share);
                let own = if mined == 0 { all_safe[0] } else { 0.0 };
                (usual * (ratio * ratio) * (ratio * ratio) + own).min(MOST_PARTS) as u8
            })
        };
        let (mut rows, mut numbers) = (Vec::new(), FxHashMap::default());
        // Most tiles are like some recent one.
        let mut known = [((0.0, 0.0), 0); 16];
        let of_tile = |tile| {
            let around = graph.neighbors(tile);
            let as_zero = |&near: &Tile| all_safe[graph.neighbors(near).len()];
            let kind = (around.len() as f32, around.iter().map(as_zero).sum::<f32>());
            let slot = &mut known[around.len() % 16];
            if slot.0 != kind {
                let number = numbers.entry(row(kind)).or_insert_with_key(|&row| {
                    rows.push(row);
                    rows.len() as u16 - 1
                });
                *slot = (kind, *number);
            }
            slot.1
        };
        let row_of = graph.tiles().map(of_tile).collect();
        Self { rows, row_of }
    }

    #[inline(always)]
    pub fn parts(&self, tile: Tile, mined_neighbors: u8) -> u8 {
        let row = &self.rows[usize::from(self.row_of[tile as usize])];
        row[usize::from(mined_neighbors).min(MOST_MINED)]
    }
}
