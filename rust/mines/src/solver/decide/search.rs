//! The top rungs of the ladder: what holds in every layout that fits the clues, and the counter.

use super::forced::{Sought, forced};
use super::listing::SmallFrontier;
use crate::error::Result;
use crate::graph::Tile;
use crate::solver::count::frontier::Constraint;
use crate::solver::count::layouts::Counter;
use crate::solver::local::SolverState;
use crate::work::budget::Budget;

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
    let counter = state.knows_counter().then(|| Counter {
        mines: state.mines_left() as usize,
        tiles: state.undecided(),
    });
    if let Some(found) = by_listing(sought, state, &clues, counter) {
        return Ok(found);
    }
    let constraint = |clue| Constraint {
        mines: state.tally(clue).mines(),
        tiles: state.undecided_around(clue).collect(),
    };
    let constraints: Vec<_> = clues.into_iter().map(constraint).collect();
    Ok(forced(&constraints, counter, sought, budget)?.verdicts(undecided(state)))
}

/// `None` if the frontier is too large for that.
fn by_listing(
    sought: Sought,
    state: &SolverState,
    clues: &[Tile],
    counter: Option<Counter>,
) -> Option<Vec<(Tile, bool)>> {
    let mut frontier = SmallFrontier::new();
    for &clue in clues {
        frontier.add(state.tally(clue).mines(), state.undecided_around(clue))?;
    }
    let listing = frontier.list()?;
    let by_clues = listing.by_clues();
    match counter.filter(|_| !sought.is_met_by(&by_clues)) {
        Some(counter) => listing.with_counter(counter, undecided(state)),
        None => Some(by_clues),
    }
}

fn undecided(state: &SolverState) -> impl Iterator<Item = Tile> {
    let tiles = state.graph().tiles();
    tiles.filter(|&tile| state.is_undecided(tile))
}
