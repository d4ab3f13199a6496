//! A whole solve as steps, in the solver's own order. Each reveals the tiles that it proves safe.

use super::deep::best_argument;
use super::knowledge::{Argument, Knowledge, Total};
use super::step::Step;
use crate::board::{Minefield, Seen, Totals};
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::solver::{Logic, Reason, SolverState, Sought, search, shown};
use crate::work::Budget;

pub fn walkthrough(
    graph: &Graph,
    minefield: &Minefield,
    start: Tile,
    budget: &mut Budget,
) -> Result<Vec<Step>> {
    graph.set_aside_working_memory()?;
    let mut state = SolverState::new(graph);
    state.start(minefield, start);
    let mut view = vec![Seen::HIDDEN; graph.len()];
    view[start as usize] = minefield.shown(start);
    let knowledge = Knowledge::new(graph, view, &Totals::Mines(minefield.mine_count()));
    steps_from(state, knowledge, minefield.clues(), budget)
}

/// The solver and the knowledge must begin in the same position.
pub(crate) fn steps_from(
    mut state: SolverState,
    mut knowledge: Knowledge,
    clues: &[u8],
    budget: &mut Budget,
) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    let mut take = |knowledge: &mut Knowledge, step: Step| {
        for &tile in &step.safe {
            knowledge.reveal(tile, shown(clues[tile as usize]));
        }
        knowledge.set_proved(&step.mined, true);
        steps.push(step);
    };

    // One search finds many tiles, which are then argued for as the simple rules stall.
    let mut decidable: Vec<Tile> = Vec::new();
    loop {
        let told = state.deduction_count();
        state.advance(Logic::Pair, clues);
        for index in told..state.deduction_count() {
            let (reason, _) = state.deduction(index);
            let totals = match reason {
                Reason::Counter | Reason::ClueAndCounter(_) => vec![Total::Counter],
                Reason::Kind(kind) | Reason::ClueAndKind(_, kind) => vec![Total::Kind(kind)],
                _ => vec![],
            };
            let clues = reason.clues().collect();
            let step = Step::new(&knowledge, Argument { clues, totals }, &[], budget)?;
            take(&mut knowledge, step);
        }
        decidable.retain(|&tile| state.is_undecided(tile));
        let mut found = best_argument(&knowledge, &decidable, |_| 0, budget)?;
        // What has been revealed since that search may give an easier step.
        if found.as_ref().is_none_or(|it| !it.step.is_easy()) {
            let verdicts = search(Sought::Any, &mut state, budget)?;
            decidable = verdicts.into_iter().map(|(tile, _)| tile).collect();
            found = best_argument(&knowledge, &decidable, |_| 0, budget)?;
        }
        let Some(step) = found.map(|it| it.step) else {
            return Ok(steps);
        };
        let verdicts = step.safe.iter().map(|&tile| (tile, false));
        state.accept(
            Reason::Search,
            verdicts.chain(step.mined.iter().map(|&tile| (tile, true))),
            clues,
        );
        take(&mut knowledge, step);
    }
}
