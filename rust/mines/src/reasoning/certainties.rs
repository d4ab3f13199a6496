//! Every tile that a view decides, with or without a mine total. It needs no count of the layouts.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::minefield::HIDDEN;
use crate::solver::search::search;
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
    // The rules take a layout for granted, so their results are counted afresh.
    let is_sound = |state: &SolverState| {
        let can_be_met = |&clue: &Tile| {
            let around = graph.neighbors(clue).iter();
            let proved = around.filter(|&&tile| state.verdict(tile) == Verdict::Mine);
            let needed = usize::from(clues[clue as usize]).wrapping_sub(proved.count());
            needed <= state.undecided_around(clue).count()
        };
        revealed.iter().all(can_be_met)
    };
    if !is_sound(&state) {
        return Ok(None);
    }
    state.start_from_clues(&revealed, mines, &clues);
    let is_complete = loop {
        state.advance(Logic::Pair, &clues);
        let fits_total = mines.is_none() || state.mines_left().min(state.safe_left()) >= 0;
        if !fits_total || !is_sound(&state) {
            return Ok(None);
        }
        match budget.check().and_then(|()| search(&mut state, budget)) {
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
