//! The clues of many boards on one graph.

use super::Minefield;
use crate::graph::Graph;
use crate::graph::cache::CACHED_TILES;
use crate::{Budget, Result};

/// So many boards are counted at once, each in one byte of a word.
const AT_ONCE: usize = size_of::<u64>();

/// Both arrays have a row for each board.
pub fn fill_clues(
    graph: &Graph,
    mines: &[bool],
    clues: &mut [u8],
    budget: &mut Budget,
) -> Result<()> {
    let tiles = graph.len();
    let step = tiles * if tiles <= CACHED_TILES { AT_ONCE } else { 1 };
    for (mines, clues) in mines.chunks(step).zip(clues.chunks_mut(step)) {
        budget.spend(mines.len())?;
        if mines.len() == tiles {
            clues.copy_from_slice(Minefield::new(graph, mines).clues());
            continue;
        }
        let mut words = vec![0u64; tiles];
        for (shift, row) in (0..).step_by(8).zip(mines.chunks(tiles)) {
            for (word, &is_mine) in words.iter_mut().zip(row) {
                *word |= u64::from(is_mine) << shift;
            }
        }
        let around = |tile| graph.neighbors(tile).iter().map(|&it| words[it as usize]);
        let sums: Vec<u64> = graph.tiles().map(|tile| around(tile).sum()).collect();
        for (shift, row) in (0..).step_by(8).zip(clues.chunks_mut(tiles)) {
            for (clue, sum) in row.iter_mut().zip(&sums) {
                *clue = (sum >> shift) as u8;
            }
        }
    }
    Ok(())
}
