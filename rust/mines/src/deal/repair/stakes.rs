//! A tile's *stake* is an estimate of how many zeros a mine on it takes away, by the kind of tile
//! and its mined neighbors.

use rustc_hash::FxHashMap;

use super::sums::Sums;
use crate::deal::clues::MINED;
use crate::graph::{Graph, MAX_NEIGHBORS, Tile};

/// Zeros are counted in these parts.
pub const PARTS_OF_A_ZERO: i32 = 8;
/// So that the sum over a tile's neighbors fits in twelve bits.
const MOST_PARTS: f32 = 63.0;
/// More mined neighbors than this say nothing more.
const MOST_MINED: usize = 7;

#[derive(Default)]
pub struct Stakes {
    /// A run for each kind of tile: by its mined neighbors, as a safe tile and as a mine.
    sums: Vec<Sums>,
    /// Where each tile's run begins.
    runs: Vec<u32>,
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
        let (mut sums, mut run_of) = (Vec::new(), FxHashMap::default());
        // Most tiles are like some recent one.
        let mut known = [((0.0, 0.0), 0); 16];
        let of_tile = |tile| {
            let around = graph.neighbors(tile);
            let as_zero = |&near: &Tile| all_safe[graph.neighbors(near).len()];
            let kind = (around.len() as f32, around.iter().map(as_zero).sum::<f32>());
            let slot = &mut known[around.len() % 16];
            if slot.0 != kind {
                let row: [u8; MOST_MINED + 1] = row(kind);
                let run = run_of.entry((around.len(), row)).or_insert_with(|| {
                    let run = sums.len() as u32;
                    for mined in 0..=around.len() {
                        let stake = row[mined.min(MOST_MINED)];
                        sums.extend([false, true].map(|it| Sums::of_tile(it, mined as u8, stake)));
                    }
                    run
                });
                *slot = (kind, *run);
            }
            slot.1
        };
        let runs = graph.tiles().map(of_tile).collect();
        Self { sums, runs }
    }

    /// Looks up one of so many tiles, given its entry in a draft's clues.
    #[inline(always)]
    pub fn sums(&self, tiles: usize) -> impl Fn(Tile, u8) -> Sums {
        const { assert!(MINED.rotate_left(1) == 1) };
        let (sums, runs) = (&self.sums[..], &self.runs[..tiles]);
        move |tile, clue| sums[runs[tile as usize] as usize + usize::from(clue.rotate_left(1))]
    }
}
