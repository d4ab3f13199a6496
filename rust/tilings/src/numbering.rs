//! From a construction to the numbered tiles of one board.

use crate::cut::{cut, patch_size};
use crate::exact::Real;
use crate::mesh::Mesh;
use crate::patch::{Construction, Patch};
use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

/// A patch lists tiles from the inside out, so the middle one is among its first few.
const CENTRAL_TILES: Tile = 32;

pub struct Numbered {
    pub mesh: Mesh,
    pub center_tile: Tile,
}

/// Each constructor gives `None` if it finds no board of that size.
impl Numbered {
    pub fn of(
        construction: &impl Construction,
        tiles: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        Self::cut_from(
            &Patch::new(construction, patch_size(tiles), budget)?,
            tiles,
            budget,
        )
    }

    /// Takes the first of the centers that gives a round board, or else the one that comes closest.
    /// Around a single center, some counts can keep the mirror only by growing a stem along it.
    pub fn roundest_of(
        centers: &[impl Construction],
        tiles: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let mut boards = Vec::new();
        for construction in centers {
            let patch = Patch::new(construction, patch_size(tiles), budget)?;
            let Some(board) = cut(&patch, tiles, budget)? else {
                continue;
            };
            let farthest = board[tiles - 1] as usize;
            boards.push((farthest, patch, board));
            if farthest <= tiles + tiles / 8 {
                break;
            }
        }
        match boards.into_iter().min_by_key(|board| board.0) {
            Some((_, patch, board)) => Self::in_reading_order(&patch, board, budget),
            None => Ok(None),
        }
    }

    pub fn cut_from<R: Real>(
        patch: &Patch<R>,
        tiles: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        match cut(patch, tiles, budget)? {
            Some(board) => Self::in_reading_order(patch, board, budget),
            None => Ok(None),
        }
    }

    /// Reading order keeps neighbors close in memory.
    fn in_reading_order<R: Real>(
        patch: &Patch<R>,
        board: Vec<Tile>,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let anchor = |tile: Tile| patch.anchors[tile as usize];
        let mut order = roughly_sorted(patch, board, budget)?;
        order.sort_by(|&a, &b| anchor(a).reading_order(anchor(b)));
        let mesh = patch.mesh.select(order.iter().copied(), budget)?;
        let central = (0..).zip(&order).filter(|&(_, &tile)| tile < CENTRAL_TILES);
        let center = central.min_by_key(|&(_, &tile)| anchor(tile).norm());
        Ok(center.map(|(center_tile, _)| Self { mesh, center_tile }))
    }
}

/// Sorts by floats. That only saves time: it leaves the exact sort next to nothing to do.
fn roughly_sorted<R: Real>(
    patch: &Patch<R>,
    tiles: Vec<Tile>,
    budget: &mut Budget,
) -> Result<Vec<Tile>> {
    let key = |tile: Tile| {
        let anchor = patch.anchors[tile as usize];
        let down = (anchor.height().approximate() * -1e9) as i64;
        let right = -anchor.leftward().approximate() as i32;
        (i128::from(down) << 64) + (i128::from(right) << 32) + i128::from(tile)
    };
    let mut keys: Vec<i128> = tiles.into_iter().map(key).collect();
    budget.sort_by(&mut keys, Ord::cmp)?;
    Ok(keys.iter().map(|&key| key as Tile).collect())
}
