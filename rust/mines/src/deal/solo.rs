//! Takes one draft as far as the rules go, or one deep step further.

use super::draft::Draft;
use crate::error::Result;
use crate::graph::Graph;
use crate::solver::{LayoutSolver, Logic, SolverState, Sought, search_layout};
use crate::work::Budget;

/// Unless the draft has jumped, the solver must be as the last call on it left it. If it has no
/// sets, the draft's clues must be counted.
pub fn advance(solver: &mut LayoutSolver, draft: &mut Draft, limit: Logic) {
    if let Some(sets) = &mut solver.sets {
        sets.resume(&draft.mines, &draft.undecided, !draft.has_jumped);
        sets.advance(limit);
        draft.undecided.words.copy_from_slice(sets.undecided());
        (draft.open.words.iter_mut().zip(sets.open())).for_each(|(word, open)| *word = open);
        return;
    }
    let state = solver.tallies();
    if draft.has_jumped {
        state.resume(&draft.mines, &draft.undecided, &draft.clues);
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
pub fn take_deep_step(graph: &Graph, draft: &mut Draft, budget: &mut Budget) -> Result<bool> {
    let found = search_layout(
        Sought::Any,
        graph,
        &draft.mines,
        &draft.undecided,
        draft.open.iter(),
        budget,
    )?;
    if found.is_empty() {
        return Ok(false);
    }
    draft.deep_step.clear();
    draft.deep_step.extend(found.iter().map(|&(tile, _)| tile));
    (draft.deep_step.iter()).for_each(|&tile| draft.undecided.remove(tile));
    (draft.history.has_deep_step, draft.has_jumped) = (true, true);
    Ok(true)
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
