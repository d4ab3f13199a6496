//! Takes one draft as far as the rules go, with the ordinary solver. Its clues must be counted.

use super::draft::Draft;
use crate::error::Result;
use crate::solver::{Logic, Reason, SolverState, Sought, search};
use crate::work::Budget;

/// Unless the draft has jumped, `state` must be as the last call on it left it.
pub fn advance(state: &mut SolverState, draft: &mut Draft, limit: Logic) {
    if draft.has_jumped {
        take_up(state, draft);
    } else {
        for &tile in &draft.edits {
            state.exchange_undecided(tile, draft.mines.contains(tile));
        }
    }
    let known = state.trail().len();
    state.advance(limit, &draft.clues);
    write_back(state, known, draft);
}

/// Makes one deduction that the simple rules cannot, and tells whether there was any.
pub fn take_deep_step(
    state: &mut SolverState,
    draft: &mut Draft,
    budget: &mut Budget,
) -> Result<bool> {
    // Even if it is there already, so that the way it came has no say in what the search finds.
    take_up(state, draft);
    let known = state.trail().len();
    state.advance(Logic::Pair, &draft.clues);
    let found = search(Sought::Any, state, &draft.clues, budget)?;
    if found.is_empty() {
        return Ok(false);
    }
    draft.deep_step.clear();
    draft.deep_step.extend(found.iter().map(|&(tile, _)| tile));
    state.accept(Reason::Search, found, &draft.clues);
    state.advance(Logic::Single, &draft.clues);
    write_back(state, known, draft);
    (draft.history.has_deep_step, draft.has_jumped) = (true, true);
    Ok(true)
}

/// Brings the solver to where the draft is.
fn take_up(state: &mut SolverState, draft: &mut Draft) {
    state.resume(&draft.mines, &draft.undecided, &draft.clues);
}

/// Tells the draft of all that follows the first `known` tiles of the solver's trail.
fn write_back(state: &mut SolverState, known: usize, draft: &mut Draft) {
    for &tile in &state.trail()[known..] {
        draft.undecided.remove(tile);
    }
    draft.open.clear();
    for &clue in state.open_clues() {
        draft.open.insert(clue);
    }
}
