//! Every tile that a view decides, with or without a mine total. It needs no count of the layouts.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::minefield::HIDDEN;
use crate::solver::count::Counter;
use crate::solver::forced::{Sought, forced};
use crate::solver::frontier::Constraint;
use crate::solver::state::{Reason, SolverState, Verdict};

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
    let is_hidden = |tile: &Tile| view[*tile as usize] == HIDDEN;
    let (hidden, revealed): (Vec<Tile>, Vec<Tile>) = graph.tiles().partition(is_hidden);
    // As a byte, a hidden tile's entry is `NO_CLUE`.
    let clues: Vec<u8> = view.iter().map(|&clue| clue as u8).collect();
    let mut state = SolverState::new(graph, 0);
    if open_constraints(&state, &revealed, &clues).is_none() {
        return Ok(None);
    }
    state.start_from_clues(&revealed, mines, &clues);
    let is_complete = loop {
        state.advance(Logic::Pair, &clues);
        let fits_total = mines.is_none() || state.mines_left().min(state.safe_left()) >= 0;
        let open = open_constraints(&state, &revealed, &clues);
        let Some(constraints) = open.filter(|_| fits_total) else {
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
        let tiles = hidden.iter().copied();
        tiles
            .filter(|&tile| state.verdict(tile) == verdict)
            .collect()
    });
    Ok(Some(Certainties {
        safe,
        mined,
        is_complete,
    }))
}

/// `None` if some clue cannot be met. The rules take a layout for granted, and may stop short where
/// there is none, so this counts afresh and does not trust their list of open clues.
fn open_constraints(
    state: &SolverState,
    revealed: &[Tile],
    clues: &[u8],
) -> Option<Vec<Constraint>> {
    let mut open = Vec::new();
    for &clue in revealed {
        let around = state.graph().neighbors(clue).iter();
        let proved = around.filter(|&&tile| state.verdict(tile) == Verdict::Mine);
        let mines = usize::from(clues[clue as usize]).checked_sub(proved.count())?;
        let tiles: Vec<Tile> = state.undecided_around(clue).collect();
        if mines > tiles.len() {
            return None;
        }
        if !tiles.is_empty() {
            open.push(Constraint { mines, tiles });
        }
    }
    Some(open)
}
