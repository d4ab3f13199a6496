//! Random layouts that are puzzles once every clue is printed.

use super::request::PuzzleRequest;
use crate::board::{Minefield, Told};
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::rng::Rng;
use crate::work::Budget;

/// How many safe tiles are weighed as the new place of a buried mine.
const PLACES_WEIGHED: usize = 8;
const UNBURYING_PASSES: usize = 50;

pub fn shuffle(tiles: &mut [Tile], rng: &mut Rng) {
    for last in (1..tiles.len()).rev() {
        tiles.swap(last, rng.below(last + 1));
    }
}

pub fn random_layout(
    graph: &Graph,
    request: &PuzzleRequest,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Minefield> {
    let mut tiles: Vec<Tile> = graph.tiles().collect();
    shuffle(&mut tiles, rng);
    let mut minefield = Minefield::of(graph, tiles[..request.mines].iter().copied());
    if request.told == Told::Nothing {
        unbury(graph, &mut minefield, rng, budget)?;
    }
    Ok(minefield)
}

/// The safe tiles among a tile and its neighbors. A mine that has none is buried: only the counter
/// can tell of it.
fn witnesses(graph: &Graph, minefield: &Minefield, tile: Tile) -> usize {
    graph.neighbors(tile).len() - usize::from(minefield.clues()[tile as usize])
        + usize::from(!minefield.is_mine(tile))
}

/// Moves mines until none is buried, or gives up.
fn unbury(
    graph: &Graph,
    minefield: &mut Minefield,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<()> {
    let mut safe: Vec<Tile> = minefield.tiles_with(false).collect();
    for _ in 0..UNBURYING_PASSES {
        let mut has_moved = false;
        for tile in graph.tiles() {
            budget.spend(1)?;
            if witnesses(graph, minefield, tile) > 0 {
                continue;
            }
            let around = graph.neighbors(tile);
            let lifted = *around.get(rng.below(around.len() + 1)).unwrap_or(&tile);
            minefield.toggle(graph, lifted);
            let would_bury = |&place: &usize| {
                let seen = graph.neighbors(safe[place]).iter().chain([&safe[place]]);
                seen.filter(|&&near| witnesses(graph, minefield, near) == 1)
                    .count()
            };
            let places = [(); PLACES_WEIGHED].map(|()| rng.below(safe.len()));
            let place = places.into_iter().min_by_key(would_bury).unwrap_or(0);
            minefield.toggle(graph, std::mem::replace(&mut safe[place], lifted));
            has_moved = true;
        }
        if !has_moved {
            break;
        }
    }
    Ok(())
}
