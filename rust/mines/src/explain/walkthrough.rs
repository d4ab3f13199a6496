//! A whole solve as steps, in the solver's own order. Each reveals the tiles that it proves safe.

use super::deep::best_argument;
use super::knowledge::{Argument, Knowledge};
use super::step::Step;
use crate::board::Minefield;
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::solver::{Logic, Reason, SolverState, Sought, search};
use crate::work::Budget;

pub fn walkthrough(
    graph: &Graph,
    minefield: &Minefield,
    start: Tile,
    budget: &mut Budget,
) -> Result<Vec<Step>> {
    graph.set_aside_working_memory()?;
    let clues = minefield.clues();
    let mut state = SolverState::new(graph);
    state.start(minefield, start);
    let mut knowledge = Knowledge::at_first_click(graph, minefield, start);
    let mut steps = Vec::new();
    let mut take = |knowledge: &mut Knowledge, step: Step| {
        step.safe
            .iter()
            .for_each(|&tile| knowledge.reveal(tile, minefield.shown(tile)));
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
            let uses_counter = matches!(reason, Reason::Counter | Reason::ClueAndCounter(_));
            let argument = Argument {
                clues: reason.clues().collect(),
                uses_counter,
            };
            let step = Step::new(&knowledge, argument, &[], budget)?;
            take(&mut knowledge, step);
        }
        decidable.retain(|&tile| state.is_undecided(tile));
        if decidable.is_empty() {
            let found = search(Sought::Any, &mut state, clues, budget)?;
            decidable.extend(found.into_iter().map(|(tile, _)| tile));
        }
        let Some((argument, tile)) = best_argument(&knowledge, &decidable, Argument::size, budget)?
        else {
            return Ok(steps);
        };
        let step = Step::new(&knowledge, argument, &[tile], budget)?;
        let verdicts = step.safe.iter().map(|&tile| (tile, false));
        state.accept(
            Reason::Search,
            verdicts.chain(step.mined.iter().map(|&tile| (tile, true))),
            clues,
        );
        take(&mut knowledge, step);
    }
}
