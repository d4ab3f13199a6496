//! Every tile that a view decides, with or without a mine total. It needs no count of the layouts.

use super::recount::{self, open_constraints};
use crate::board::minefield::HIDDEN;
use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::solver::count::layouts::Counter;
use crate::solver::decide::forced::{Sought, forced};
use crate::solver::local::{Reason, SolverState, Verdict};
use crate::solver::logic::Logic;
use crate::work::budget::Budget;

pub struct Certainties {
    pub safe: Vec<Tile>,
    pub mined: Vec<Tile>,
    /// If not, time ran out: more tiles may be certain, and a contradiction may have gone unseen.
    pub is_complete: bool,
}

/// `None` if no layout fits. The view must have an entry for each tile.
pub fn certainties(
    graph: &Graph,
    view: &[i8],
    mines: Option<usize>,
    budget: &mut Budget,
) -> Result<Option<Certainties>> {
    let (revealed, clues) = (recount::revealed(view), recount::clues(view));
    let mut state = SolverState::new(graph, 0);
    if open_constraints(&state, &revealed, &clues).is_err() {
        return Ok(None);
    }
    state.start_from_clues(&revealed, mines, &clues);
    let is_complete = loop {
        state.advance(Logic::Pair, &clues);
        let fits_total = mines.is_none() || state.mines_left().min(state.safe_left()) >= 0;
        let open = open_constraints(&state, &revealed, &clues);
        let Some(constraints) = open.ok().filter(|_| fits_total) else {
            return Ok(None);
        };
        let counter = mines.map(|_| Counter {
            mines: state.mines_left() as usize,
            tiles: state.undecided(),
        });
        let undecided = graph.tiles().filter(|&tile| state.is_undecided(tile));
        let found =
            (budget.check()).and_then(|()| forced(&constraints, counter, Sought::Any, budget));
        match found.map(|found| found.verdicts(undecided)) {
            Ok(found) if found.is_empty() => break true,
            Ok(found) => state.accept(Reason::Search, found, &clues),
            Err(Error::Invalid(_)) => return Ok(None),
            Err(Error::Timeout(_) | Error::TooTangled) => break false,
            Err(other) => return Err(other),
        }
    };
    let [safe, mined] = [Verdict::Safe, Verdict::Mine].map(|verdict| {
        let hidden = graph.tiles().filter(|&tile| view[tile as usize] == HIDDEN);
        hidden
            .filter(|&tile| state.verdict(tile) == verdict)
            .collect()
    });
    Ok(Some(Certainties {
        safe,
        mined,
        is_complete,
    }))
}
