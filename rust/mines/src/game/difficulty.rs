//! The window's four difficulties. Where a board cannot be as hard as one asks, it is as hard as a
//! fixed effort makes it.

use std::str::FromStr;
use std::sync::Arc;

use super::options::GameOptions;
use crate::board::Board;
use crate::budget::Budget;
use crate::deal::Dealer;
use crate::deal::climb::Climb;
use crate::error::{Error, Result, unknown_name};
use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::minefield::Minefield;
use crate::reasoning::walkthrough;
use crate::rng::Rng;
use crate::solver::state::SolverState;

/// About a second's worth.
const EFFORT: usize = 200_000_000;
const TILES_PER_PAIR_STALL: usize = 24;
/// The most constraints that a person can be asked to read at once.
const LONGEST_PROOF: usize = 5;
/// How many boards to look through for a modest opening. Every preset has one far sooner.
const BOARDS_TO_TRY: u64 = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Difficulty {
    /// Single clues suffice.
    Easy,
    /// Whatever the game's own options ask for.
    Classic,
    /// Many pair stalls.
    Hard,
    /// Several deep stalls, and only short proofs.
    Fiendish,
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL
            .into_iter()
            .find(|difficulty| difficulty.name() == name);
        known.ok_or_else(|| unknown_name("difficulty", name, Self::ALL.map(Self::name)))
    }
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Classic, Self::Hard, Self::Fiendish];

    pub fn name(self) -> &'static str {
        ["easy", "classic", "hard", "fiendish"][self as usize]
    }

    /// The level of the stalls that it aims for on so many tiles, and how many.
    pub fn aim(self, tiles: usize) -> Option<(Logic, usize)> {
        match self {
            Self::Easy | Self::Classic => None,
            Self::Hard => Some((
                Logic::Pair,
                (tiles + TILES_PER_PAIR_STALL / 2) / TILES_PER_PAIR_STALL,
            )),
            Self::Fiendish => Some((Logic::Deep, 3 + tiles / 200)),
        }
    }

    /// The board for a first click on `start`. On a preset, that click opens at most two thirds of
    /// the safe tiles. A plain game has no difficulty, and no such limit.
    pub fn deal(
        self,
        options: GameOptions,
        is_preset: bool,
        graph: &Arc<Graph>,
        start: Tile,
        budget: &mut Budget,
    ) -> Result<Board> {
        if !options.no_guess {
            return options.deal(graph, start, budget);
        }
        let options = match self {
            Self::Classic => options,
            _ => GameOptions {
                logic: (self == Self::Easy).then_some(Logic::Single),
                stalls: None,
                ..options
            },
        };
        let safe = graph.len() - options.mines;
        let mut boards = Modest {
            dealer: Dealer::new(graph, options.request(graph, start))?,
            graph,
            most_opened: if is_preset { 2 * safe / 3 } else { safe },
            dealt: 0,
        };
        let minefield = match self.aim(graph.len()) {
            None if !is_preset => return options.deal(graph, start, budget),
            None => boards.next(budget)?,
            Some(aim) => hardest(boards, aim, options, start, budget)?,
        };
        Board::new(graph.clone(), minefield.mines(), start.into())
    }
}

/// The boards of a stream whose first click does not open too much.
struct Modest<'g> {
    dealer: Dealer<'g>,
    graph: &'g Graph,
    most_opened: usize,
    dealt: u64,
}

impl Modest<'_> {
    /// If there seems to be none, the one that came nearest.
    fn next(&mut self, budget: &mut Budget) -> Result<Minefield> {
        let mut nearest = (usize::MAX, Minefield::empty(self.graph));
        for _ in 0..BOARDS_TO_TRY {
            budget.check()?;
            let (mines, start) = self.dealer.deal(self.dealt, budget)?;
            self.dealt += 1;
            let minefield = Minefield::new(self.graph, mines);
            let opened = minefield.opened_by(self.graph, start);
            if opened < nearest.0 {
                nearest = (opened, minefield);
            }
            if opened <= self.most_opened {
                break;
            }
        }
        Ok(nearest.1)
    }
}

fn hardest(
    mut boards: Modest,
    (level, wanted): (Logic, usize),
    options: GameOptions,
    start: Tile,
    budget: &mut Budget,
) -> Result<Minefield> {
    let (graph, most_opened) = (boards.graph, boards.most_opened);
    let judge = |minefield: &Minefield, budget: &mut Budget| {
        Ok(minefield.opened_by(graph, start) <= most_opened
            && (level == Logic::Pair || has_short_proofs(graph, minefield, start, budget)?))
    };
    let opening = if options.request(graph, start).opening {
        graph.neighbors(start)
    } else {
        &[]
    };
    let mut climb = Climb {
        state: &mut SolverState::new(graph, options.mines),
        spared: &[&[start], opening].concat(),
        level,
        wanted,
        judge: &judge,
        effort: EFFORT,
        rng: &mut Rng::new(options.seed, u64::MAX),
    };
    let mut best = climb.run(boards.next(budget)?, budget)?;
    while best.stalls < wanted && climb.effort > 0 {
        let summit = climb.run(boards.next(budget)?, budget)?;
        if summit.stalls > best.stalls {
            best = summit;
        }
    }
    Ok(best.minefield)
}

/// Whether short proofs alone lead to the end. One of them then applies in any position on the way.
fn has_short_proofs(
    graph: &Graph,
    minefield: &Minefield,
    start: Tile,
    budget: &mut Budget,
) -> Result<bool> {
    let steps = walkthrough(graph, minefield, start, budget)?;
    Ok(steps
        .iter()
        .all(|step| step.clues.len() + usize::from(step.uses_counter) <= LONGEST_PROOF))
}
