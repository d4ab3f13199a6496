//! Trades the tiles that stick out of a board for ones that sit snugly on its rim.

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

use super::pool::TilePool;
use crate::cut::disk::Disk;

/// Removing a spike can expose another, so this many rounds are made.
const LAYERS: usize = 3;

/// Takes a `board` that is the `core` and some groups of the `offer`. Gives one of the same size,
/// with the first snug groups in place of the spikes, if there are both.
pub fn smoothed<'a>(
    pool: &TilePool,
    core: &Disk<'a>,
    board: &Disk<'a>,
    offer: &[&[Tile]],
    budget: &mut Budget,
) -> Result<Option<Disk<'a>>> {
    let mut kept = offer.to_vec();
    kept.retain(|group| board.holds(group[0]));
    let mut blunted = None;
    for _ in 0..LAYERS {
        if !drop_spikes(pool, blunted.as_ref().unwrap_or(board), &mut kept) {
            break;
        }
        let disk = blunted.insert(core.clone());
        disk.absorb(kept.iter().map(|group| group.iter().copied()), budget)?;
    }
    let Some(mut disk) = blunted else {
        return Ok(None);
    };
    let mut free = offer.to_vec();
    free.retain(|group| !group.iter().any(|&tile| disk.holds(tile)));
    while disk.len() < board.len() {
        let found = free.iter().position(|group| {
            disk.len() + group.len() <= board.len()
                && is_snug(pool, group[0], |(from, to)| disk.has_rim_edge(to, from))
                && disk.add(group.iter().copied())
        });
        let Some(index) = found else {
            return Ok(None);
        };
        budget.spend(index)?;
        free.remove(index);
    }
    Ok((disk.len() == board.len()).then_some(disk))
}

/// Removes the groups that stick out, and returns whether there were any.
fn drop_spikes(pool: &TilePool, board: &Disk<'_>, groups: &mut Vec<&[Tile]>) -> bool {
    let mut is_on_rim = vec![false; pool.points.len()];
    for vertex in board.rim() {
        is_on_rim[vertex as usize] = true;
    }
    let is_held =
        |(from, to): (u32, u32)| !is_on_rim[from as usize] || !board.has_rim_edge(from, to);
    let before = groups.len();
    groups.retain(|group| board.holds(group[0]) && is_snug(pool, group[0], is_held));
    groups.len() < before
}

/// Whether a tile shares at least two fifths of its outline with the board.
fn is_snug(pool: &TilePool, tile: Tile, is_held: impl Fn((u32, u32)) -> bool) -> bool {
    let held = pool.edges(tile).filter(|&edge| is_held(edge));
    let count = held.clone().count();
    // A tile that shares most of its edges counts as snug without measuring them.
    count > 0
        && (2 * count > pool.mesh.corners_of(tile).len() || {
            let length = |edge| pool.length(edge);
            5 * held.map(length).sum::<i64>() >= 2 * pool.edges(tile).map(length).sum::<i64>()
        })
}
