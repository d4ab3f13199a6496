//! Plays a board as far as logic goes.

use super::decide::forced::Sought;
use super::decide::search::search;
use super::local::{NO_CLUE, Reason, SolverState};
use crate::board::{Minefield, Seen};
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::solver::constraint::Verdict;
use crate::solver::logic::Logic;
use crate::work::Budget;

/// Where logic ends on a board.
pub struct Solution {
    /// The least level that clears the board, or `None` if it needs a guess.
    pub logic: Option<Logic>,
    pub view: Vec<Seen>,
}

pub fn solve(
    graph: &Graph,
    minefield: &Minefield,
    start: Tile,
    budget: &mut Budget,
) -> Result<Solution> {
    graph.set_aside_working_memory()?;
    let mut state = SolverState::new(graph);
    state.start(minefield, start);
    let logic = play_out(&mut state, minefield.clues(), Logic::Deep, budget)?;
    let view = view_of(&state, minefield.clues());
    Ok(Solution { logic, view })
}

/// What a tile with this entry in a list of clues shows once it is open.
pub(crate) fn shown(clue: u8) -> Seen {
    match clue {
        NO_CLUE => Seen::MUTE,
        _ => Seen::showing(clue),
    }
}

/// What a player sees who has opened every tile that is proved safe.
pub(crate) fn view_of(state: &SolverState, clues: &[u8]) -> Vec<Seen> {
    let seen = |tile| match state.verdict(tile) {
        Verdict::Safe => shown(clues[tile as usize]),
        _ => Seen::HIDDEN,
    };
    state.graph().tiles().map(seen).collect()
}

/// Plays on with logic up to `limit`. Returns the least level that clears the
/// board, if one does. Since knowing more never blocks a deduction, a level that the ladder had to
/// climb to is a level that no order of play could avoid.
pub(crate) fn play_out(
    state: &mut SolverState,
    clues: &[u8],
    limit: Logic,
    budget: &mut Budget,
) -> Result<Option<Logic>> {
    let mut needed = Logic::Single;
    loop {
        budget.check()?;
        needed = needed.max(state.advance(limit, clues));
        if state.undecided() == 0 {
            return Ok(Some(needed));
        }
        let found = if limit == Logic::Deep {
            search(Sought::Any, state, budget)?
        } else {
            vec![]
        };
        if found.is_empty() {
            return Ok(None);
        }
        state.accept(Reason::Search, found, clues);
        needed = Logic::Deep;
    }
}
