//! Finds a small set of constraints that decides a tile, none of which can be left out.

use rustc_hash::FxHashSet;

use super::knowledge::{Argument, Knowledge};
use super::step::{LONGEST_PROOF, Step};
use crate::error::Result;
use crate::graph::Tile;
use crate::work::Budget;

/// Tiles to try, of those that can be decided.
const TILES_TO_TRY: usize = 16;
/// Arguments with a total begin with every clue, and so are slow to trim. The search ends once they
/// have begun with so many in all.
const CLUES_WITH_TOTALS: usize = 40;

/// Trimming takes time as the square of the clues. It stops once it has read so many in all, which
/// only a proof with hundreds of clues comes to.
pub const MAX_CLUES_READ: usize = 400_000;

/// So many of the smallest arguments are put into words, in search of one that takes little effort.
const ARGUMENTS_TO_TELL: usize = 6;
const LITTLE_EFFORT: usize = 9;

pub struct Found {
    pub argument: Argument,
    pub tile: Tile,
    pub step: Step,
}

/// The easiest argument found for one of `tiles`, all of which the position must decide.
/// `groundwork` is the effort of proving the mines that an argument rests on.
pub fn best_argument(
    knowledge: &Knowledge,
    tiles: &[Tile],
    groundwork: impl Fn(&Argument) -> usize,
    budget: &mut Budget,
) -> Result<Option<Found>> {
    let (mut candidates, mut with_totals) = (Vec::new(), Vec::new());
    for &tile in tiles
        .iter()
        .step_by(tiles.len().div_ceil(TILES_TO_TRY).max(1))
    {
        for enough in gather(knowledge, tile, budget)? {
            with_totals.extend((!enough.totals.is_empty()).then_some(enough.size()));
            candidates.push((trim(knowledge, enough, tile, budget)?, tile));
        }
        if with_totals.iter().sum::<usize>() > CLUES_WITH_TOTALS {
            break;
        }
    }
    candidates.sort_by_cached_key(|(argument, _)| (argument.size(), groundwork(argument)));
    let mut best: Option<(usize, Found)> = None;
    for (argument, tile) in candidates.into_iter().take(ARGUMENTS_TO_TELL) {
        if let Some((_, best)) = &best
            && (best.step.effort() <= LITTLE_EFFORT
                || argument.size() > best.argument.size().max(LONGEST_PROOF))
        {
            break;
        }
        let step = Step::new(knowledge, argument.clone(), &[tile], budget)?;
        let effort = step.effort().saturating_add(groundwork(&argument));
        if best.as_ref().is_none_or(|best| effort < best.0) {
            best = Some((
                effort,
                Found {
                    argument,
                    tile,
                    step,
                },
            ));
        }
    }
    Ok(best.map(|(_, found)| found))
}

/// Takes in clues ring by ring around the tile until they decide it, and else takes them all, with
/// each choice of totals that then does.
fn gather(knowledge: &Knowledge, tile: Tile, budget: &mut Budget) -> Result<Vec<Argument>> {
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
                return Ok(vec![argument]);
            }
        }
    }
    argument.clues.extend(
        knowledge
            .open_clues()
            .into_iter()
            .filter(|clue| !seen.contains(clue)),
    );
    let (choices, mut enough) = (knowledge.choices_of_totals(), Vec::new());
    for totals in &choices[1..] {
        argument.totals.clone_from(totals);
        if choices.last() == Some(totals) || knowledge.decides(&argument, tile, budget)? {
            enough.push(argument.clone());
        }
    }
    Ok(enough)
}

/// Drops clues, farthest first, in ever shorter runs, down to one at a time, and then totals.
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
            break;
        }
    }
    for index in (0..argument.totals.len()).rev() {
        let mut shorter = argument.clone();
        shorter.totals.remove(index);
        if knowledge.decides(&shorter, tile, budget)? {
            argument = shorter;
        }
    }
    Ok(argument)
}
