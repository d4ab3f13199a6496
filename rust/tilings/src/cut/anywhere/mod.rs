//! Rectangles, and round boards away from the center. Both are chosen from a [`TilePool`].

pub mod pool;
mod rectangle;
mod round;
mod spikes;

use penrose_mines::{Budget, Result, Tile};
use pool::{TilePool, middle_of};

use super::cutout::{Cutout, Shape};
use super::large::{self, interior};
use super::numbering::{Numbered, reading_key, sorted};
use crate::construct::Construction;
use crate::geometry::extent::Extent;

/// The widest extra margin around a pool, in tiles.
const MOST_SPARE: i64 = 4;
/// On a larger rectangle, a tidier rim is not worth a search of every center.
const MOST_WITH_RIVALS: usize = 5000;

/// A board's tiles, and the pool that they are in.
pub struct Choice {
    pool: TilePool,
    board: Vec<Tile>,
    /// How untidy a rectangle is.
    cost: i64,
}

pub fn cut_out(
    construction: &impl Construction,
    cutout: &Cutout,
    budget: &mut Budget,
) -> Result<Option<Numbered>> {
    if cutout.shape == Shape::Round
        && cutout.tiles >= interior::FEWEST_TILES
        && let Some(board) = large_round(construction, cutout.tiles, budget)?
    {
        return Ok(Some(board));
    }
    let rivals = if cutout.patch == 0 && cutout.tiles <= MOST_WITH_RIVALS {
        construction.rivals()
    } else {
        Vec::new()
    };
    let mut best = None;
    for center in [construction].into_iter().chain(&rivals) {
        let pool = |extent, budget: &mut Budget| TilePool::new(center, extent, budget).map(Some);
        let found = choose(pool, cutout, budget)?;
        best = best.into_iter().chain(found).min_by_key(|it| it.cost);
    }
    numbered(best, budget)
}

/// Cuts from a pool a little larger than the board, and from larger ones if that is too small.
pub fn choose(
    pool_within: impl Fn(Extent, &mut Budget) -> Result<Option<TilePool>>,
    &Cutout { tiles, shape, .. }: &Cutout,
    budget: &mut Budget,
) -> Result<Option<Choice>> {
    let proportions = shape.proportions().map(|(x, y)| [x, y].map(i64::from));
    for spare in 0..=MOST_SPARE {
        let extent = match proportions {
            Some(proportions) => rectangle::extent(tiles, proportions, spare),
            None => round::extent(tiles, spare),
        };
        let Some(pool) = pool_within(extent, budget)? else {
            continue;
        };
        let found = match proportions {
            Some(proportions) => rectangle::cut(&pool, tiles, proportions, budget)?,
            None => round::cut(&pool, tiles, budget)?.map(|board| (0, board)),
        };
        if let Some((cost, board)) = found {
            return Ok(Some(Choice { pool, board, cost }));
        }
    }
    Ok(None)
}

pub fn numbered(choice: Option<Choice>, budget: &mut Budget) -> Result<Option<Numbered>> {
    let Some(Choice { pool, board, .. }) = choice else {
        return Ok(None);
    };
    let Some(center) = center_of(&pool, &board) else {
        return Ok(None);
    };
    let order = sorted(board, |tile| key_of(&pool, tile), budget)?;
    Numbered::select(&pool.mesh, &order, center, budget)
}

/// Sets the interior aside. `None` if the ring around it cannot settle the cut.
fn large_round<C: Construction>(
    construction: &C,
    tiles: usize,
    budget: &mut Budget,
) -> Result<Option<Numbered>> {
    let (extent, core) = (round::extent(tiles, 0), round::core_size(tiles));
    let (pool, Some(interior)) = TilePool::with_interior(construction, extent, core, budget)?
    else {
        return Ok(None);
    };
    let board = round::cut(&pool, tiles, budget)?.unwrap_or_default();
    let Some(center) = center_of(&pool, &board) else {
        return Ok(None);
    };
    drop(pool);
    let key = |anchor| {
        let (middle, height) = middle_of::<C>(anchor);
        reading_key(height, middle.x, 0)
    };
    let compare = |a, b| key(a).cmp(&key(b));
    large::build(&interior, &board, center, compare, budget).map(Some)
}

/// The tile that holds the origin, or else the nearest.
fn center_of(pool: &TilePool, board: &[Tile]) -> Option<Tile> {
    board.iter().copied().min_by_key(|&tile| {
        let distance = pool.middles[tile as usize].norm();
        (
            !pool.at_origin.contains(&tile),
            distance,
            key_of(pool, tile),
        )
    })
}

fn key_of(pool: &TilePool, tile: Tile) -> i128 {
    let index = tile as usize;
    reading_key(pool.heights[index], pool.middles[index].x, tile)
}
