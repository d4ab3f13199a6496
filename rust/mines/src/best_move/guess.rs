//! Which tile to open when none is safe: by the best method that the position is small enough for.

use itertools::Itertools;

use super::analysis::{Analysis, rounded};
use super::endgame::{Breadth, Endgame};
use super::layouts::layouts;
use super::lookahead::{Lookahead, Prospect};
use super::supposing::PartCounts;
use crate::error::{Error, Result, if_in_reach};
use crate::graph::Tile;
use crate::solver::Constraint;
use crate::solver::count::Room;
use crate::work::Budget;

/// With up to so many layouts, the search takes as long as it needs.
const ALWAYS_SEARCHED: usize = 100;
/// With up to so many it is tried, for so many steps.
const MOST_SEARCHED: usize = 5000;
const SEARCH_EFFORT: usize = 2_000_000;
/// The same for the search that follows each first move with the safest tiles. It numbers its
/// layouts in 16 bits.
const MOST_PLAYED_OUT: usize = 30_000;
const PLAYOUT_EFFORT: usize = 12_000_000;
/// No search is tried whose layouts times its tiles are more than this.
const LARGEST_TABLE: usize = 2_000_000;

#[derive(Debug, Clone, Copy)]
pub struct Guess {
    pub tile: Tile,
    pub basis: Basis,
}

#[derive(Debug, Clone, Copy)]
pub enum Basis {
    /// The whole game was searched.
    Endgame(Wins),
    /// So was a pocket of tiles that has no bearing on the rest of the board, nor the rest on it.
    Pocket(Wins),
    /// Each tile was played out in every layout, with the safest tiles after it.
    Playout(Wins),
    Lookahead(Prospect),
    /// The position is too large for anything better.
    Safest,
}

#[derive(Debug, Clone, Copy)]
pub struct Wins {
    pub wins: usize,
    pub layouts: usize,
}

pub fn count<'a>(analysis: &'a Analysis, budget: &mut Budget) -> Result<Option<PartCounts<'a>>> {
    let room = match analysis.may_have_at_most(ALWAYS_SEARCHED) {
        true => Room::Full,
        false => Room::Quick,
    };
    if_in_reach(PartCounts::new(analysis, room, budget))
}

/// The position must have an undecided tile, and no safe one.
pub fn guess(analysis: &Analysis, budget: &mut Budget) -> Result<Guess> {
    if let Some(count) = count(analysis, budget)? {
        for method in [by_endgame, by_pocket, by_playout, by_lookahead] {
            if let Some(guess) = if_in_reach(method(&count, budget))? {
                return Ok(guess);
            }
        }
    }
    let key = |&tile: &Tile| {
        let around = analysis.undecided_around(tile).count();
        (rounded(analysis.risk(tile)), around == 0, around)
    };
    let tile = analysis.undecided.iter().copied().min_by_key(key);
    Ok(Guess {
        tile: tile.expect("some tile is undecided"),
        basis: Basis::Safest,
    })
}

/// The steps that a search of about so many layouts may take.
fn effort(layouts: f64, tiles: usize, breadth: Breadth) -> Result<usize> {
    let (most, steps) = match breadth {
        Breadth::Full => (MOST_SEARCHED, SEARCH_EFFORT),
        Breadth::Safest => (MOST_PLAYED_OUT, PLAYOUT_EFFORT),
    };
    if layouts < ALWAYS_SEARCHED as f64 + 0.5 {
        Ok(usize::MAX)
    } else if layouts < most as f64 + 0.5 && layouts * (tiles as f64) < LARGEST_TABLE as f64 {
        Ok(steps)
    } else {
        Err(Error::TooTangled)
    }
}

/// The game tree of the whole position.
pub fn endgame(count: &PartCounts, breadth: Breadth, budget: &mut Budget) -> Result<Endgame> {
    let analysis = count.analysis;
    let (tiles, mines) = (&analysis.undecided, analysis.mines_left);
    let steps = effort(count.layouts(), tiles.len(), breadth)?;
    let layouts = layouts(tiles, &analysis.constraints, mines, budget)?;
    // A safe tile with no undecided neighbor has nothing to tell.
    let matters = |&tile: &Tile| {
        analysis.is_undecided(tile) || analysis.undecided_around(tile).next().is_some()
    };
    let moves = analysis.moves().filter(matters).collect();
    Ok(Endgame::new(
        analysis.graph,
        moves,
        &layouts,
        breadth,
        steps,
    ))
}

fn by_search(mut tree: Endgame, basis: fn(Wins) -> Basis, budget: &mut Budget) -> Result<Guess> {
    let ((tile, wins), layouts) = (tree.best(budget)?, tree.layouts());
    let basis = basis(Wins { wins, layouts });
    Ok(Guess { tile, basis })
}

fn by_endgame(count: &PartCounts, budget: &mut Budget) -> Result<Guess> {
    let tree = endgame(count, Breadth::Full, budget)?;
    by_search(tree, Basis::Endgame, budget)
}

/// The game tree of one part, if it holds a fixed number of mines and has no undecided neighbor.
pub fn pocket(count: &PartCounts, index: usize, budget: &mut Budget) -> Result<Endgame> {
    let (analysis, part) = (count.analysis, &count.parts[index]);
    let is_inside = |tile: Tile| count.is_in_part(tile, index);
    let is_sealed = |&tile: &Tile| analysis.undecided_around(tile).all(is_inside);
    if part.totals.len() > 1 || !part.tiles.iter().all(is_sealed) {
        return Err(Error::TooTangled);
    }
    let steps = effort(part.totals[0], part.tiles.len(), Breadth::Full)?;
    let tiles = part.tiles.iter().copied().sorted().collect_vec();
    let own = |constraint: &&Constraint| is_inside(constraint.tiles[0]);
    let constraints = analysis.constraints.iter().filter(own).cloned();
    let layouts = layouts(&tiles, &constraints.collect_vec(), part.least, budget)?;
    Ok(Endgame::new(
        analysis.graph,
        tiles,
        &layouts,
        Breadth::Full,
        steps,
    ))
}

fn by_pocket(count: &PartCounts, budget: &mut Budget) -> Result<Guess> {
    for index in 0..count.parts.len() {
        if let Some(pocket) = if_in_reach(pocket(count, index, budget))? {
            return by_search(pocket, Basis::Pocket, budget);
        }
    }
    Err(Error::TooTangled)
}

fn by_playout(count: &PartCounts, budget: &mut Budget) -> Result<Guess> {
    let tree = endgame(count, Breadth::Safest, budget)?;
    by_search(tree, Basis::Playout, budget)
}

fn by_lookahead(count: &PartCounts, budget: &mut Budget) -> Result<Guess> {
    let prospect = Lookahead::new(count, budget)?.best(budget)?;
    Ok(Guess {
        tile: prospect.tile,
        basis: Basis::Lookahead(prospect),
    })
}
