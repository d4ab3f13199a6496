//! What the clues of a view still say, once the simple rules have run.
//!
//! The rules take a layout for granted, and a view may have none. So this counts afresh, and
//! trusts neither their tallies nor their list of open clues.

use crate::board::minefield::HIDDEN;
use crate::graph::Tile;
use crate::solver::count::frontier::Constraint;
use crate::solver::local::{SolverState, Verdict};

pub fn revealed(view: &[i8]) -> Vec<Tile> {
    let (mut tiles, mut kept) = (vec![0; view.len()], 0);
    for (tile, &clue) in (0..).zip(view) {
        // Writing each one, kept or not, spares a branch.
        tiles[kept] = tile;
        kept += usize::from(clue != HIDDEN);
    }
    tiles.truncate(kept);
    tiles
}

/// The view as the solver reads it. As a byte, a hidden tile's entry is `NO_CLUE`.
pub fn clues(view: &[i8]) -> Vec<u8> {
    view.iter().map(|&clue| clue as u8).collect()
}

/// A constraint for each clue with undecided neighbors, or the first clue that cannot be met.
pub fn open_constraints(
    state: &SolverState,
    revealed: &[Tile],
    clues: &[u8],
) -> Result<Vec<Constraint>, Tile> {
    // One sum counts a clue's mines in its low byte, and its undecided neighbors in the high one.
    let weight = |tile| match state.verdict(tile) {
        Verdict::Safe => 0,
        Verdict::Mine => 1,
        Verdict::Undecided => 1 << 8,
    };
    let graph = state.graph();
    let weights: Vec<u16> = graph.tiles().map(weight).collect();
    let mut open = Vec::with_capacity(64);
    for &clue in revealed {
        let around = graph.neighbors(clue).iter();
        let sum: u16 = around.map(|&tile| weights[tile as usize]).sum();
        let [proved, undecided] = sum.to_le_bytes();
        let mines = clues[clue as usize].wrapping_sub(proved);
        if mines > undecided {
            return Err(clue);
        }
        if undecided > 0 {
            let mut tiles = Vec::with_capacity(undecided.into());
            tiles.extend(state.undecided_around(clue));
            open.push(Constraint {
                mines: mines.into(),
                tiles,
            });
        }
    }
    Ok(open)
}
