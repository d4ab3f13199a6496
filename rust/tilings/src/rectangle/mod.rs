//! Picks a rectangular board of an exact size from a survey.
//!
//! A tiling has a straight edge along some lines and a ragged one along others. So many frames near
//! the proportions asked for compete, each just wide enough for the count. The best few are filled,
//! their corners last, and the tidiest board wins. The mirror always stays.

mod band;
mod frame;

use crate::completion::grow_by;
use crate::disk::Disk;
use crate::survey::{Limits, Survey};
use band::Band;
use frame::{Frame, Ideal};
use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

/// How many frames are filled.
const FINALISTS: usize = 6;
/// Added to the cost of a board that is not quite its own mirror image. It outweighs all else.
const LOPSIDED: i64 = 1 << 40;

/// What to survey, in sixteenths of a tile, with `spare` tiles more all around than usually do.
pub fn limits(tiles: usize, proportions: [i64; 2], spare: i64) -> Limits {
    let [width, height] = proportions;
    let halves = [(width, height), (height, width)].map(|(own, other)| {
        let half = (64 * tiles as i64 * own / other).isqrt();
        half + (32 + 16 * spare) * own.max(other) / other + 40
    });
    Limits {
        halves,
        is_round: false,
    }
}

/// The cost of the tidiest board and its tiles, or `None` if the survey is too small to tell or no board is found.
pub fn cut(
    survey: &Survey,
    tiles: usize,
    proportions: [i64; 2],
    budget: &mut Budget,
) -> Result<Option<(i64, Vec<Tile>)>> {
    let ranked = ranked(survey, proportions, budget)?;
    let Some(&(rank, _)) = ranked.get(tiles - 1) else {
        return Ok(None);
    };
    let ideal = Ideal::new(rank, tiles, proportions);
    let outermost = ideal.outermost();
    if !survey.limits.hold([outermost.side + 1, outermost.top + 1]) {
        return Ok(None);
    }
    let groups = ranked.chunk_by(|a, b| survey.mirror && a.0 == b.0 && are_twins(survey, a.1, b.1));

    let mut core = Disk::new(&survey.mesh);
    let tiles_in = |group: &'_ [(i64, Tile)]| {
        [group[0].1, group[group.len() - 1].1]
            .into_iter()
            .take(group.len())
    };
    let reach = |group: &[(i64, Tile)]| Frame::reach(survey, group[0].1);
    // The nearest pair may not touch.
    let Some(first) = groups
        .clone()
        .take(tiles / 2)
        .find(|group| core.add(tiles_in(group)))
    else {
        return Ok(None);
    };
    let inner = groups
        .clone()
        .filter(|&group| group != first && ideal.is_core(reach(group)));
    core.absorb(inner.map(tiles_in), budget)?;
    let outer = groups.filter(|group| !core.holds(group[0].1) && outermost.holds(reach(group)));
    let outer: Vec<Vec<Tile>> = outer.map(|group| tiles_in(group).collect()).collect();
    // Where no tile lies on the mirror, an odd count leaves the last without its image.
    let off_mirror = |tile: Tile| survey.middles[tile as usize].x != 0;
    let unpaired =
        survey.mirror && tiles % 2 == 1 && core.tiles().chain(outer.concat()).all(off_mirror);
    let band = Band::new(survey, &core, outer, ideal);

    let mut best: Option<(i64, Disk<'_>)> = None;
    for (tried, frame) in band.frames(budget)?.into_iter().enumerate() {
        if tried >= FINALISTS && best.is_some() {
            break;
        }
        budget.spend(tiles)?;
        let boards = completions(&core, &band.in_order_for(frame), tiles, unpaired);
        let judged = boards
            .into_iter()
            .map(|board| (band.cost(|tile, _| board.holds(tile)), board));
        best = best.into_iter().chain(judged).min_by_key(|board| board.0);
    }
    Ok(best.map(|(cost, board)| {
        (
            cost + i64::from(unpaired) * LOPSIDED,
            board.tiles().collect(),
        )
    }))
}

/// All tiles, by the least rectangle of these proportions that reaches them. Mirror images come
/// one after the other.
fn ranked(
    survey: &Survey,
    [width, height]: [i64; 2],
    budget: &mut Budget,
) -> Result<Vec<(i64, Tile)>> {
    let rank = |reach: Frame| (reach.side * height).max(reach.top.max(reach.bottom) * width);
    let mut ranked: Vec<_> = (survey.mesh.tiles())
        .map(|tile| (rank(Frame::reach(survey, tile)), tile))
        .collect();
    let ties = |tile: Tile| {
        let middle = survey.middles[tile as usize];
        (middle.norm(), -middle.y, middle.x)
    };
    budget.sort_by(&mut ranked, |a, b| {
        a.0.cmp(&b.0).then_with(|| ties(a.1).cmp(&ties(b.1)))
    })?;
    Ok(ranked)
}

fn are_twins(survey: &Survey, one: Tile, other: Tile) -> bool {
    let [one, other] = [one, other].map(|tile| survey.middles[tile as usize]);
    one.x == -other.x && one.y == other.y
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
