//! Makes puzzles in which nearly every move takes thought.
//!
//! An `anneal`ing search tries tens of thousands of drafts on a `player` that is built for speed.
//! The draft that it settles on counts only if the ordinary solver agrees.

mod anneal;
mod bits;
mod flips;
mod player;

use std::sync::Arc;

use anneal::{Annealer, Goal};
use bits::Bits;
use player::Player;

use super::layouts::random_layout;
use super::request::PuzzleRequest;
use super::setup::Puzzle;
use crate::board::{Minefield, Told};
use crate::error::Result;
use crate::graph::Graph;
use crate::rng::Rng;
use crate::solver::Logic;
use crate::work::Budget;

pub const MAX_TILES: usize = 512;

/// Unless the request tells, so many tiles to a `pair` stall, and to a `deep` one.
const TILES_PER_PAIR_STALL: usize = 8;
const TILES_PER_DEEP_STALL: usize = 30;
/// The effort for a puzzle's shape, with stalls asked for and without. It takes under a second.
const PATIENCE: usize = 400_000_000;
const USUAL_PATIENCE: usize = 100_000_000;

pub fn make(
    graph: &Arc<Graph>,
    request: &PuzzleRequest,
    most_stalls: &mut usize,
    budget: &mut Budget,
) -> Result<Puzzle> {
    let make = match graph.len() {
        ..=64 => make_in::<1>,
        65..=128 => make_in::<2>,
        129..=256 => make_in::<4>,
        _ => make_in::<{ MAX_TILES / 64 }>,
    };
    make(graph, request, most_stalls, budget)
}

fn make_in<const WORDS: usize>(
    graph: &Arc<Graph>,
    request: &PuzzleRequest,
    most_stalls: &mut usize,
    budget: &mut Budget,
) -> Result<Puzzle> {
    let (goal, everything) = (goal(graph.len(), request), Bits::<WORDS>::of(graph.tiles()));
    let totals = match &request.told {
        Told::Nothing => vec![],
        Told::Mines => vec![everything],
        Told::Kinds(kinds) => {
            let of_kind = |kind| Bits::of(graph.tiles().filter(|&it| kinds.of(it) == kind));
            kinds.all().map(of_kind).chain([everything]).collect()
        }
    };
    let mut annealer = Annealer {
        graph,
        goal,
        player: Player::new(graph, totals, request.reveals),
        rng: Rng::new(request.mixed_seed(graph), 0),
        most_stalls,
    };
    let scatter = |rng: &mut Rng, budget: &mut Budget| {
        Ok(Bits::of(
            random_layout(graph, request, rng, budget)?.tiles_with(true),
        ))
    };
    let judge = |[mines, open, numbered]: [Bits<WORDS>; 3], budget: &mut Budget| {
        let mask = |set: Bits<WORDS>| Vec::from_iter(graph.tiles().map(|it| set.contains(it)));
        let minefield = Minefield::new(graph, &mask(mines));
        let (mute, told) = (mask(everything - mines - numbered), request.told.clone());
        let puzzle = Puzzle::new(graph.clone(), minefield, &mask(open), mute, told)?;
        let is_as_asked = puzzle.is_fair(goal.level, goal.least_stalls, budget)?;
        Ok(is_as_asked.then_some(puzzle))
    };
    annealer.run(scatter, judge, budget)
}

fn goal(tiles: usize, request: &PuzzleRequest) -> Goal {
    let usual = match request.logic {
        Logic::Single => 0,
        Logic::Pair => (tiles / TILES_PER_PAIR_STALL).max(1),
        Logic::Deep => (tiles / TILES_PER_DEEP_STALL).max(1),
    };
    let least_stalls = request.stalls.unwrap_or(0).max(usual.min(1));
    // On paper the search counts deep rounds, of which the one stall may hold several.
    let asked = (request.stalls).filter(|_| request.reveals || request.logic < Logic::Deep);
    Goal {
        level: request.logic,
        reveals: request.reveals,
        least_stalls,
        stalls: asked.map_or(usual, |_| least_stalls),
        patience: asked.map_or(USUAL_PATIENCE, |_| PATIENCE),
    }
}
