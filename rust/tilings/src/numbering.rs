//! From a construction to the numbered tiles of one board.

use crate::cut::{cut, patch_size};
use crate::cutout::Cutout;
use crate::exact::Real;
use crate::mesh::Mesh;
use crate::patch::{Construction, Patch};
use crate::selection::Selection;
use crate::survey::Survey;
use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

/// A patch lists tiles from the inside out, so the middle one is among its first few.
const CENTRAL_TILES: Tile = 32;

/// On a larger rectangle, the rim is not worth a search of every center.
const MOST_WITH_RIVALS: usize = 5000;

pub struct Numbered {
    pub mesh: Mesh,
    pub center_tile: Tile,
}

/// Each constructor gives `None` if it finds no board of that size.
impl Numbered {
    pub fn of(
        construction: &impl Construction,
        cutout: &Cutout,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        if cutout.is_central_disk() {
            let patch = Patch::new(construction, patch_size(cutout.tiles), budget)?;
            return Self::cut_from(&patch, cutout.tiles, budget);
        }
        let rivals = if cutout.patch == 0 && cutout.tiles <= MOST_WITH_RIVALS {
            construction.rivals()
        } else {
            Vec::new()
        };
        let mut best = None;
        for center in [construction].into_iter().chain(&rivals) {
            let survey =
                |limits, budget: &mut Budget| Survey::new(center, limits, budget).map(Some);
            let found = Selection::find(survey, cutout, budget)?;
            best = best.into_iter().chain(found).min_by_key(|board| board.cost);
        }
        Self::selected(best, budget)
    }

    pub fn selected(selection: Option<Selection>, budget: &mut Budget) -> Result<Option<Self>> {
        let Some(Selection { survey, board, .. }) = selection else {
            return Ok(None);
        };
        let mut keys: Vec<i128> = (board.into_iter())
            .map(|tile| {
                reading_key(
                    survey.heights[tile as usize],
                    survey.middles[tile as usize].x,
                    tile,
                )
            })
            .collect();
        budget.sort_by(&mut keys, Ord::cmp)?;
        let order = keys.iter().map(|&key| key as Tile);
        let mesh = survey.mesh.select(order.clone(), budget)?;
        let center = (0..).zip(order).min_by_key(|&(_, tile)| {
            (
                !survey.at_origin.contains(&tile),
                survey.middles[tile as usize].norm(),
            )
        });
        Ok(center.map(|(center_tile, _)| Self { mesh, center_tile }))
    }

    /// Takes the first of the centers that gives a round board, or else the one that comes closest.
    /// Around a single center, some counts can keep the mirror only by growing a stem along it.
    pub fn roundest_of(
        centers: &[impl Construction],
        cutout: &Cutout,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        if !cutout.is_central_disk() {
            return Self::of(&centers[0], cutout, budget);
        }
        let tiles = cutout.tiles;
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

/// Rises from top to bottom, then from left to right. Its lowest bits are the tile.
fn reading_key(height: i64, x: i32, tile: Tile) -> i128 {
    (-i128::from(height) << 64) + (i128::from(x) << 32) + i128::from(tile)
}

/// Sorts by floats. That only saves time: it leaves the exact sort next to nothing to do.
fn roughly_sorted<R: Real>(
    patch: &Patch<R>,
    tiles: Vec<Tile>,
    budget: &mut Budget,
) -> Result<Vec<Tile>> {
    let key = |tile: Tile| {
        let anchor = patch.anchors[tile as usize];
        let height = (anchor.height().approximate() * 1e9) as i64;
        reading_key(height, -anchor.leftward().approximate() as i32, tile)
    };
    let mut keys: Vec<i128> = tiles.into_iter().map(key).collect();
    budget.sort_by(&mut keys, Ord::cmp)?;
    Ok(keys.iter().map(|&key| key as Tile).collect())
}
