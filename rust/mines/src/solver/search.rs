//! The top rungs of the ladder: what holds in every layout that fits the clues, and the counter.

use super::count::Counter;
use super::forced::{Sought, forced};
use super::frontier::Constraint;
use super::state::SolverState;
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::Tile;

/// Verdicts on a position where the simpler rules are stuck: some if there are any, and all of
/// them only over repeated calls.
pub fn search(state: &mut SolverState, budget: &mut Budget) -> Result<Vec<(Tile, bool)>> {
    search_for(Sought::Any, state, budget)
}

pub fn search_for(
    sought: Sought,
    state: &mut SolverState,
    budget: &mut Budget,
) -> Result<Vec<(Tile, bool)>> {
    let clues = state.open_clues().to_vec();
    let constraint = |clue| Constraint {
        mines: state.tally(clue).mines(),
        tiles: state.undecided_around(clue).collect(),
    };
    let constraints: Vec<_> = clues.into_iter().map(constraint).collect();
    let counter = state.knows_counter().then(|| Counter {
        mines: state.mines_left() as usize,
        tiles: state.undecided(),
    });
    let undecided = state
        .graph()
        .tiles()
        .filter(|&tile| state.is_undecided(tile));
    Ok(forced(&constraints, counter, sought, budget)?.verdicts(undecided))
}
