//! Finds a small set of constraints that decides a tile, none of which can be left out.

use rustc_hash::FxHashSet;

use super::knowledge::{Argument, Knowledge};
use crate::error::Result;
use crate::graph::Tile;
use crate::work::Budget;

/// Tiles to try, of those that can be decided. One that needs the counter ends the search, since
/// such arguments are slow to trim and much alike.
const TILES_TO_TRY: usize = 16;

/// Trimming takes time as the square of the clues. It stops once it has read so many in all, which
/// only a proof with hundreds of clues comes to.
pub const MAX_CLUES_READ: usize = 400_000;

/// The cheapest argument found for one of `tiles`, all of which the position must decide.
pub fn best_argument<Cost: Ord>(
    knowledge: &Knowledge,
    tiles: &[Tile],
    cost: impl Fn(&Argument) -> Cost,
    budget: &mut Budget,
) -> Result<Option<(Argument, Tile)>> {
    let mut found = Vec::new();
    for &tile in tiles
        .iter()
        .step_by(tiles.len().div_ceil(TILES_TO_TRY).max(1))
    {
        let enough = gather(knowledge, tile, budget)?;
        let uses_counter = enough.uses_counter;
        found.push((trim(knowledge, enough, tile, budget)?, tile));
        if uses_counter {
            break;
        }
    }
    Ok(found.into_iter().min_by_key(|(argument, _)| cost(argument)))
}

/// Takes in clues ring by ring around the tile until they decide it, and else takes everything.
fn gather(knowledge: &Knowledge, tile: Tile, budget: &mut Budget) -> Result<Argument> {
    let mut argument = Argument::default();
    let mut seen = FxHashSet::default();
    let (mut reached, mut tried) = (vec![tile], 0);
    while !reached.is_empty() {
        let known = argument.clues.len();
        let beside = reached
            .iter()
            .flat_map(|&tile| knowledge.graph.neighbors(tile));
        argument
            .clues
            .extend(beside.filter(|&&clue| knowledge.has_clue(clue) && seen.insert(clue)));
        let onward = argument.clues[known..]
            .iter()
            .flat_map(|&clue| knowledge.unknown_around(clue));
        reached = onward.filter(|&tile| seen.insert(tile)).collect();
        // Trying only after some growth keeps a long frontier from taking quadratic time.
        if reached.is_empty() || 4 * argument.clues.len() > 5 * tried {
            tried = argument.clues.len();
            if knowledge.decides(&argument, tile, budget)? {
                return Ok(argument);
            }
        }
    }
    argument.clues.extend(
        knowledge
            .open_clues()
            .into_iter()
            .filter(|clue| !seen.contains(clue)),
    );
    argument.uses_counter = true;
    Ok(argument)
}

/// Drops clues, farthest first, in ever shorter runs, down to one at a time.
pub fn trim(
    knowledge: &Knowledge,
    mut argument: Argument,
    tile: Tile,
    budget: &mut Budget,
) -> Result<Argument> {
    let (mut run, mut read) = (argument.clues.len(), 0);
    loop {
        run = (run / 4).max(1);
        let mut end = argument.clues.len();
        while end > 0 {
            read += argument.clues.len();
            if read > MAX_CLUES_READ {
                return Ok(argument);
            }
            let start = end.saturating_sub(run);
            let mut shorter = argument.clone();
            shorter.clues.drain(start..end);
            if knowledge.decides(&shorter, tile, budget)? {
                argument = shorter;
            }
            end = start;
        }
        if run == 1 {
            return Ok(argument);
        }
    }
}
