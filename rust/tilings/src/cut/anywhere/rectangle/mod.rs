//! Picks a rectangular board of an exact size from a pool.
//!
//! A tiling has a straight edge along some lines and a ragged one along others. So many frames near
//! the proportions asked for compete, each just wide enough for the count. The best few are filled,
//! their corners last, and the tidiest board wins. The mirror always stays.

mod band;
mod cost;
mod frame;

use band::Band;
use cost::LOPSIDEDNESS;
use frame::{Frame, Ideal};
use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

use super::pool::TilePool;
use super::spikes::smoothed;
use crate::cut::disk::Disk;
use crate::cut::exact_count::grow_by;
use crate::geometry::extent::Extent;

/// How many frames are filled.
const FINALISTS: usize = 12;

/// The extent of the pool, in sixteenths of a tile, with an extra margin of `spare` tiles.
pub fn extent(tiles: usize, proportions: [i64; 2], spare: i64) -> Extent {
    let [width, height] = proportions;
    let halves = [(width, height), (height, width)].map(|(own, other)| {
        let half = (64 * tiles as i64 * own / other).isqrt();
        half + (32 + 16 * spare) * own.max(other) / other + 40
    });
    Extent {
        halves,
        is_round: false,
    }
}

/// The cost of the tidiest board, and its tiles. `None` if the pool is too small to tell, or if
/// there is no board.
pub fn cut<'s>(
    pool: &'s TilePool,
    tiles: usize,
    proportions: [i64; 2],
    budget: &mut Budget,
) -> Result<Option<(i64, Vec<Tile>)>> {
    let ranked = ranked(pool, proportions, budget)?;
    let Some(&last) = ranked.get(tiles - 1) else {
        return Ok(None);
    };
    let ideal = Ideal::new(Frame::reach(pool, last), tiles, proportions);
    let outermost = ideal.outermost();
    if !pool
        .extent
        .contains([outermost.side + 1, outermost.top + 1])
    {
        return Ok(None);
    }
    let mut core = Disk::new(&pool.mesh);
    let groups = grow_core(&mut core, pool, &ranked, ideal, budget)?;
    if core.len() == 0 {
        return Ok(None);
    }
    // Where no tile lies on the mirror, an odd count leaves the last without its image.
    let off_mirror = |tile: Tile| pool.middles[tile as usize].x != 0;
    let unpaired =
        pool.mirror && tiles % 2 == 1 && core.tiles().chain(groups.concat()).all(off_mirror);
    let band = Band::new(pool, &core, groups, ideal, budget)?;

    let mut best: Option<(i64, Disk<'_>)> = None;
    for (tried, frame) in band.frames(budget)?.into_iter().enumerate() {
        if tried >= FINALISTS && best.is_some() {
            break;
        }
        budget.spend(tiles)?;
        let offer = band.in_order_for(frame);
        let judged = |board: Disk<'s>| (band.cost(|tile, _| board.holds(tile)), board);
        let boards = completions(&core, &offer, tiles, unpaired).into_iter();
        let Some(plain) = boards.map(judged).min_by_key(|board| board.0) else {
            continue;
        };
        let smooth = smoothed(pool, &core, &plain.1, &offer, budget)?.map(judged);
        best = [best, Some(plain), smooth]
            .into_iter()
            .flatten()
            .min_by_key(|board| board.0);
    }
    let penalty = if unpaired { LOPSIDEDNESS } else { 0 };
    Ok(best.map(|(cost, board)| (cost + penalty, board.tiles().collect())))
}

/// Adds to the core the tiles that every frame holds. Returns those left to choose from, each with
/// its mirror image.
fn grow_core(
    core: &mut Disk<'_>,
    pool: &TilePool,
    ranked: &[Tile],
    ideal: Ideal,
    budget: &mut Budget,
) -> Result<Vec<Vec<Tile>>> {
    let groups = ranked.chunk_by(|&one, &other| {
        let [one, other] = [one, other].map(|tile| pool.middles[tile as usize]);
        pool.mirror && one.x == -other.x && one.y == other.y
    });
    let reach = |group: &[Tile]| Frame::reach(pool, group[0]);
    let outermost = ideal.outermost();
    let groups = groups.filter(|group| outermost.holds(reach(group)));
    // The nearest pair may not touch.
    let first = groups.clone().find(|group| core.add(group.iter().copied()));
    let inner = groups
        .clone()
        .filter(|&group| Some(group) != first && ideal.is_core(reach(group)));
    core.absorb(inner.map(|group| group.iter().copied()), budget)?;
    let outer = groups.filter(|group| !core.holds(group[0]));
    Ok(outer.map(Vec::from).collect())
}

/// All tiles, by the least rectangle of these proportions that reaches them. Mirror images come
/// one after the other.
fn ranked(pool: &TilePool, proportions: [i64; 2], budget: &mut Budget) -> Result<Vec<Tile>> {
    let mut ranked: Vec<_> = (pool.mesh.tiles())
        .map(|tile| (Frame::reach(pool, tile).rank(proportions), tile))
        .collect();
    let ties = |tile: Tile| {
        let middle = pool.middles[tile as usize];
        (middle.norm(), -middle.y, middle.x)
    };
    budget.sort_by(&mut ranked, |a, b| {
        a.0.cmp(&b.0).then_with(|| ties(a.1).cmp(&ties(b.1)))
    })?;
    Ok(ranked.into_iter().map(|(_, tile)| tile).collect())
}

/// Ways to reach the count with the first `groups` that fit, and perhaps one `unpaired` tile.
fn completions<'a>(
    core: &Disk<'a>,
    groups: &[&[Tile]],
    tiles: usize,
    unpaired: bool,
) -> Vec<Disk<'a>> {
    let missing = tiles - core.len();
    let mut boards = grow_by(core, groups, missing - usize::from(unpaired));
    if unpaired {
        boards.retain_mut(|board| {
            let mut singles = groups.iter().copied().flatten();
            singles.any(|&tile| !board.holds(tile) && board.add(tile..tile + 1))
        });
    }
    boards
}
