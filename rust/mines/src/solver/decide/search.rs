//! The top rungs of the ladder: what holds in every layout that fits the clues, and the counter.

use super::forced::{Sought, forced_with_kinds};
use super::listing::SmallFrontier;
use crate::error::Result;
use crate::graph::Tile;
use crate::solver::constraint::Constraint;
use crate::solver::local::SolverState;
use crate::work::Budget;

/// Verdicts where the local rules are stuck, `true` for a mine.
pub fn search(
    sought: Sought,
    state: &mut SolverState,
    clues: &[u8],
    budget: &mut Budget,
) -> Result<Vec<(Tile, bool)>> {
    let (graph, open) = (state.graph(), state.open_clues().to_vec());
    let kinds = state.kind_constraints();
    if let Some(found) = by_listing(sought, state, &open)
        && (kinds.len() < 2 || sought.is_met_by(&found))
    {
        return Ok(found);
    }
    let constraint = |tile: Tile| {
        Constraint::of_clue(
            clues[tile as usize],
            graph.neighbors(tile),
            state.verdicts(),
        )
    };
    let constraints: Vec<_> = open.into_iter().map(constraint).collect();
    let found = forced_with_kinds(&constraints, &kinds, state.counter(), sought, budget)?;
    Ok(found.verdicts(state.undecided_tiles()))
}

/// `None` if the frontier is too large for that.
fn by_listing(sought: Sought, state: &SolverState, clues: &[Tile]) -> Option<Vec<(Tile, bool)>> {
    let mut frontier = SmallFrontier::new();
    for &clue in clues {
        frontier.add(state.tally(clue).mines(), state.undecided_around(clue))?;
    }
    let listing = frontier.list()?;
    let by_clues = listing.by_clues();
    match state.counter().filter(|_| !sought.is_met_by(&by_clues)) {
        Some(counter) => listing.with_counter(counter, state.undecided_tiles()),
        None => Some(by_clues),
    }
}
