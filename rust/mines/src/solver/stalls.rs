//! How often a board brings `single` logic to a stop.
//!
//! At each stall, one round takes every tile that the least sufficient level decides as the
//! position stands. So the counts do not depend on any order of play.

use super::decide::forced::Sought;
use super::decide::search::search;
use super::local::{Reason, SolverState};
use crate::board::Minefield;
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::solver::logic::Logic;
use crate::work::Budget;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stalls {
    pub pair: usize,
    pub deep: usize,
}

impl Stalls {
    pub fn of(self, level: Logic) -> usize {
        [0, self.pair, self.deep][level as usize]
    }
}

/// Counts them as far as logic goes.
pub fn stalls(
    graph: &Graph,
    minefield: &Minefield,
    start: Tile,
    budget: &mut Budget,
) -> Result<Stalls> {
    graph.set_aside_working_memory()?;
    let mut state = SolverState::new(graph);
    state.start(minefield, start);
    play_in_rounds(
        &mut state,
        minefield.clues(),
        Logic::Deep,
        budget,
        |_, _| {},
    )
}

/// Plays on with logic up to `limit`. `note` is told how many tiles were decided before each stall,
/// and its level.
pub(crate) fn play_in_rounds(
    state: &mut SolverState,
    clues: &[u8],
    limit: Logic,
    budget: &mut Budget,
    mut note: impl FnMut(usize, Logic),
) -> Result<Stalls> {
    let mut stalls = Stalls::default();
    loop {
        state.advance_singly(clues);
        let decided = state.trail().len();
        if state.undecided() == 0 {
            return Ok(stalls);
        }
        budget.spend(16)?;
        if limit >= Logic::Pair && state.pair_round(clues) {
            stalls.pair += 1;
            note(decided, Logic::Pair);
        } else {
            let found = if limit == Logic::Deep {
                search(Sought::All, state, budget)?
            } else {
                vec![]
            };
            if found.is_empty() {
                return Ok(stalls);
            }
            state.accept(Reason::Search, found, clues);
            stalls.deep += 1;
            note(decided, Logic::Deep);
        }
    }
}
