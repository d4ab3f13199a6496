//! The top rungs of the ladder: what holds in every layout that fits the clues, and the counter.

use super::count::{Counter, census};
use super::diagram::diagrams;
use super::frontier::{Constraint, Frontier};
use super::state::SolverState;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::graph::Tile;

/// When to bring the mine counter in.
#[derive(Clone, Copy)]
pub enum Counting {
    Never,
    /// Only if the clues alone decide nothing.
    AsLastResort(Counter),
    Always(Counter),
}

/// What is the same in every layout. A verdict is `true` for a mine.
pub struct Forced {
    frontier: Frontier,
    on_frontier: Vec<(Tile, bool)>,
    interior: Option<bool>,
}

impl Forced {
    pub fn verdict(&self, tile: Tile) -> Option<bool> {
        match self.on_frontier.iter().find(|&&(forced, _)| forced == tile) {
            Some(&(_, mine)) => Some(mine),
            None => self.interior.filter(|_| !self.frontier.covers(tile)),
        }
    }

    /// Every verdict. `undecided` is read only if the counter decides the interior.
    pub fn verdicts(mut self, undecided: impl Iterator<Item = Tile>) -> Vec<(Tile, bool)> {
        if let Some(mine) = self.interior {
            let inside = undecided.filter(|&tile| !self.frontier.covers(tile));
            self.on_frontier.extend(inside.map(|tile| (tile, mine)));
        }
        self.on_frontier
    }
}

/// Some layout must fit the constraints.
pub fn forced(
    constraints: &[Constraint],
    counting: Counting,
    budget: &mut Budget,
) -> Result<Forced> {
    let frontier = Frontier::new(constraints);
    let (diagrams, complete) = diagrams(&frontier, constraints, budget)?;
    let mut certain: Vec<_> = diagrams
        .iter()
        .flat_map(|diagram| diagram.forced())
        .collect();
    let counter = match counting {
        Counting::Never => None,
        Counting::AsLastResort(counter) => certain.is_empty().then_some(counter),
        Counting::Always(counter) => Some(counter),
    };
    // A part that is too tangled can wait while others get on: they may yet untangle it.
    if !complete && (counter.is_some() || certain.is_empty()) {
        return Err(Error::TooTangled);
    }
    let mut interior = None;
    if let Some(counter) = counter
        && let Some(census) = census::<bool>(&diagrams, counter, budget)?
    {
        let groups = diagrams
            .iter()
            .flat_map(|diagram| &diagram.groups)
            .zip(census.groups);
        certain = groups
            .filter_map(|(&group, odds)| Some((group, odds.certainty()?)))
            .collect();
        interior = census.interior.certainty();
    }
    let tiles = certain
        .iter()
        .flat_map(|&(group, mine)| group.tiles.iter().map(move |&tile| (tile, mine)));
    Ok(Forced {
        on_frontier: tiles.collect(),
        interior,
        frontier,
    })
}

/// Verdicts on a position where the simpler rules are stuck: some if there are any, and all of
/// them only over repeated calls.
pub fn search(state: &mut SolverState, budget: &mut Budget) -> Result<Vec<(Tile, bool)>> {
    let clues = state.open_clues().to_vec();
    let constraint = |clue| Constraint {
        mines: state.tally(clue).mines(),
        tiles: state.undecided_around(clue).collect(),
    };
    let constraints: Vec<_> = clues.into_iter().map(constraint).collect();
    let counter = Counter {
        mines: state.mines_left() as usize,
        tiles: state.undecided(),
    };
    let undecided = state
        .graph()
        .tiles()
        .filter(|&tile| state.is_undecided(tile));
    Ok(forced(&constraints, Counting::AsLastResort(counter), budget)?.verdicts(undecided))
}
