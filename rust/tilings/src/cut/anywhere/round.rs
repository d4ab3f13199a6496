//! Picks a round board of an exact size from a pool, with no regard for symmetry.

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

use super::pool::TilePool;
use super::spikes::smoothed;
use crate::cut::disk::Disk;
use crate::cut::exact_count::grow_by;
use crate::geometry::exact::RoundedPoint;
use crate::geometry::extent::Extent;

/// The extent of the pool, in sixteenths of a tile, with an extra margin of `spare` tiles.
pub fn extent(tiles: usize, spare: i64) -> Extent {
    Extent {
        halves: [(256 * tiles as i64 * 113 / 355).isqrt() + 25 + 16 * spare; 2],
        is_round: true,
    }
}

/// How many of the nearest tiles a board takes without choosing: all but about one ring.
pub fn core_size(tiles: usize) -> usize {
    tiles - 3 * tiles.isqrt()
}

/// The nearest tiles that fit together, or `None` if the pool is too small. Tiles that are set
/// aside count toward the size, but are not listed.
pub fn cut(pool: &TilePool, tiles: usize, budget: &mut Budget) -> Result<Option<Vec<Tile>>> {
    let farthest = |tile| pool.outline(tile).map(RoundedPoint::norm).fold(0, i64::max);
    let mut nearest: Vec<(i64, Tile)> = (pool.mesh.tiles())
        .map(|tile| (farthest(tile), tile))
        .filter(|&(norm, _)| norm < (pool.extent.halves[0] - 2).pow(2))
        .collect();
    // The last tiles are open to choice, up to about half a ring after the count.
    let [first, tiles, end] = [core_size(tiles), tiles, tiles + 2 * tiles.isqrt()]
        .map(|count| count.saturating_sub(pool.set_aside));
    if nearest.len() < end {
        return Ok(None);
    }
    budget.sort_by(&mut nearest, |a, b| a.0.cmp(&b.0))?;
    for tied in nearest.chunk_by_mut(|a, b| a.0 == b.0) {
        tied.sort_unstable_by_key(|&(_, tile)| {
            let middle = pool.middles[tile as usize];
            (middle.norm(), middle.y, middle.x)
        });
    }
    let inner = nearest[..first].iter().map(|&(_, tile)| tile);
    let Some(core) = core(pool, inner, budget)? else {
        return Ok(None);
    };
    let rest = nearest[..end]
        .iter()
        .filter(|&&(_, tile)| !core.holds(tile));
    let offer: Vec<_> = rest.map(|(_, tile)| std::slice::from_ref(tile)).collect();
    let Some(board) = grow_by(&core, &offer, tiles - core.len()).pop() else {
        return Ok(None);
    };
    let smooth = smoothed(pool, &core, &board, &offer, budget)?;
    Ok(Some(smooth.unwrap_or(board).tiles().collect()))
}

fn core<'s>(
    pool: &'s TilePool,
    tiles: impl Iterator<Item = Tile>,
    budget: &mut Budget,
) -> Result<Option<Disk<'s>>> {
    if pool.set_aside == 0 {
        let mut core = Disk::new(&pool.mesh);
        core.absorb(tiles.map(|tile| tile..tile + 1), budget)?;
        return Ok(Some(core));
    }
    let mut is_offered = vec![false; pool.middles.len()];
    tiles.for_each(|tile| is_offered[tile as usize] = true);
    Disk::around_interior(&pool.mesh, |tile| is_offered[tile as usize], budget)
}
