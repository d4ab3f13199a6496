//! The difficulties of a game. Where a board cannot be as hard as one asks, it is as hard as a
//! fixed effort makes it.

use std::str::FromStr;
use std::sync::Arc;

use crate::board::{Board, Minefield};
use crate::deal::climb::{Climb, EarlyStall};
use crate::deal::{Request, SuitableBoards, deal_for_click};
use crate::error::{Error, Result, unknown_name};
use crate::explain::{LONGEST_PROOF, walkthrough};
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::rng::{Rng, fingerprint};
use crate::solver::{LayoutSolver, Logic, Stalls};
use crate::work::Budget;

/// Under half a second's worth.
const EFFORT: usize = 200_000_000;
const TILES_PER_PAIR_STALL: usize = 24;
/// Deep stalls get so much for each tile, up to a limit. A small board has few mines to arrange.
const DEEP_EFFORT_PER_TILE: usize = 800_000;
const MOST_DEEP_EFFORT: usize = 160_000_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    /// Whatever the game's own request asks for.
    #[default]
    Classic,
    Hard,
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

    /// One line for players.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Easy => "Relaxed: one clue at a time is always enough.",
            Self::Classic => "Any board that needs no guess, easy or hard.",
            Self::Hard => "Many stalls, where you must compare two clues.",
            Self::Fiendish => "Several stalls that take three to five clues at once.",
        }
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

    /// A puzzle is always made for a level of logic, so none is classic.
    pub fn for_puzzle(self) -> Self {
        match self {
            Self::Classic => Self::Hard,
            other => other,
        }
    }

    pub fn puzzle_logic(self) -> Logic {
        match self {
            Self::Easy => Logic::Single,
            Self::Classic | Self::Hard => Logic::Pair,
            Self::Fiendish => Logic::Deep,
        }
    }

    /// Of a guess-free board that came with no difficulty. Only Fiendish deals deep stalls.
    pub fn of_stalls(stalls: Stalls, tiles: usize) -> Self {
        match (stalls.deep, stalls.pair) {
            (1.., _) => Self::Fiendish,
            (_, 0) => Self::Easy,
            (_, pair) if Self::Hard.aim(tiles) <= Some((Logic::Pair, pair)) => Self::Hard,
            _ => Self::Classic,
        }
    }

    /// The board for a first click on `start`. On a preset, that click opens at most two thirds of
    /// the safe tiles. A plain game has no difficulty, and no such limit.
    pub fn deal(
        self,
        request: Request,
        is_preset: bool,
        graph: &Arc<Graph>,
        start: Tile,
        budget: &mut Budget,
    ) -> Result<Board> {
        let mut request = request.for_click(graph, start);
        if request.no_guess && self != Self::Classic {
            request.logic = (self == Self::Easy).then_some(Logic::Single);
            request.stalls = None;
        }
        let aim = self.aim(graph.len());
        if !request.no_guess || aim.is_none() && !is_preset {
            return deal_for_click(graph, request, start, budget);
        }
        if aim.is_some() {
            // Otherwise the climb would begin from the seed's classic board, and keep many mines.
            request.seed = fingerprint([request.seed, self as u64]);
        }
        let safe = graph.len() - request.mines;
        let most_opened = if is_preset { 2 * safe / 3 } else { safe };
        let mut boards = SuitableBoards::opening_at_most(graph, request, most_opened)?;
        let minefield = match aim {
            None => boards.deal(budget)?,
            Some(aim) => hardest(graph, boards, aim, request, start, budget)?,
        };
        Board::new(graph.clone(), minefield.mines(), start.into())
    }
}

fn hardest(
    graph: &Graph,
    mut boards: SuitableBoards,
    (level, wanted): (Logic, usize),
    request: Request,
    start: Tile,
    budget: &mut Budget,
) -> Result<Minefield> {
    let most_opened = boards.most_opened;
    let judge = |mines: &TileSet, budget: &mut Budget| {
        let minefield = &Minefield::of(graph, mines.iter());
        Ok(minefield.opened_by(graph, start) <= most_opened
            && (level == Logic::Pair || has_fair_proofs(graph, minefield, start, budget)?))
    };
    let opening = if request.opening {
        graph.neighbors(start)
    } else {
        &[]
    };
    let effort = match level {
        Logic::Deep => DEEP_EFFORT_PER_TILE
            .saturating_mul(graph.len())
            .min(MOST_DEEP_EFFORT),
        _ => EFFORT,
    };
    // If no early deep stall has turned up before this last part, a later one will do.
    let last_effort = effort / 4;
    let mut climb = Climb {
        solver: &mut LayoutSolver::new(graph),
        spared: &[&[start], opening].concat(),
        level,
        wanted,
        judge: &judge,
        effort: effort - last_effort,
        early: (level == Logic::Deep).then(|| EarlyStall::after(graph, start)),
        rng: &mut Rng::new(request.seed ^ request.fingerprint(graph), u64::MAX),
        most_stalls: &mut 0,
    };
    let mut best = climb.run(TileSet::from_mask(boards.deal(budget)?.mines()), budget)?;
    for extra in [0, last_effort] {
        climb.effort += extra;
        while best.stalls < wanted && climb.effort > 0 {
            let reached = climb.run(TileSet::from_mask(boards.deal(budget)?.mines()), budget)?;
            if reached.stalls > best.stalls {
                best = reached;
            }
        }
        climb.early.take_if(|_| best.stalls == 0);
    }
    Ok(Minefield::of(graph, best.mines.iter()))
}

/// Whether short proofs alone lead to the end, and at most one deep one reads the counter. A short
/// one then applies in any position on the way.
fn has_fair_proofs(
    graph: &Graph,
    minefield: &Minefield,
    start: Tile,
    budget: &mut Budget,
) -> Result<bool> {
    let steps = walkthrough(graph, minefield, start, budget)?;
    let by_counter = steps.iter().filter(|it| it.size() > 2 && it.uses_counter);
    Ok(by_counter.count() <= 1 && steps.iter().all(|step| step.size() <= LONGEST_PROOF))
}
