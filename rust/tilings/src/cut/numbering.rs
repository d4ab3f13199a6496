//! From a construction to the numbered tiles of one board.

use std::cmp::Ordering;

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Graph, Result};

use super::anywhere::candidates::{Survey, middle_of};
use super::anywhere::round;
use super::anywhere::selection::Selection;
use super::centered::ranked_tiles::{Construction, Patch};
use super::centered::rim::{core_size, cut, patch_size};
use super::cutout::{Cutout, Shape};
use super::large;
use super::large::interior::{self, Hollow};
use crate::geometry::exact::{Point, Real};
use crate::geometry::mesh::Mesh;

/// A patch lists tiles from the inside out, so the middle one is among its first few.
const CENTRAL_TILES: Tile = 32;

/// On a larger rectangle, the rim is not worth a search of every center.
const MOST_WITH_RIVALS: usize = 5000;

pub struct Numbered {
    pub mesh: Mesh,
    /// If it came along with the mesh.
    pub graph: Option<Graph>,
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
            return Self::roundest_of(std::slice::from_ref(construction), cutout, budget);
        }
        if cutout.shape == Shape::Round
            && cutout.tiles >= interior::FEWEST_TILES
            && let Some(board) = Self::of_hollow_survey(construction, cutout.tiles, budget)?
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
            let survey =
                |limits, budget: &mut Budget| Survey::new(center, limits, budget).map(Some);
            let found = Selection::find(survey, cutout, budget)?;
            best = best.into_iter().chain(found).min_by_key(|board| board.cost);
        }
        Self::selected(best, budget)
    }

    /// `None` may only mean that it takes a whole survey to tell.
    fn of_hollow_survey<C: Construction>(
        construction: &C,
        tiles: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let (limits, core) = (round::limits(tiles, 0), round::core_size(tiles));
        let (survey, Some(hollow)) = Survey::hollowed(construction, limits, core, budget)? else {
            return Ok(None);
        };
        let Some(board) = round::cut(&survey, tiles, budget)? else {
            return Ok(None);
        };
        let center = center_of(&survey, &board);
        drop(survey);
        let key = |anchor| {
            let (middle, height) = middle_of::<C>(anchor);
            reading_key(height, middle.x, 0)
        };
        Self::swept(&hollow, &board, center, |a, b| key(a).cmp(&key(b)), budget)
    }

    /// The tiles of the hollow and the `others`, by the order of their anchors.
    fn swept<R: Real>(
        hollow: &Hollow<R>,
        others: &[Tile],
        center: Option<Tile>,
        compare: impl Fn(Point<R>, Point<R>) -> Ordering,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let Some(center) = center else {
            return Ok(None);
        };
        let (mesh, graph, center_tile) = large::build(hollow, others, center, compare, budget)?;
        Ok(Some(Self {
            mesh,
            graph: Some(graph),
            center_tile,
        }))
    }

    pub fn selected(selection: Option<Selection>, budget: &mut Budget) -> Result<Option<Self>> {
        let Some(Selection { survey, board, .. }) = selection else {
            return Ok(None);
        };
        let center = center_of(&survey, &board);
        let mut keys: Vec<i128> = board
            .into_iter()
            .map(|tile| surveyed_key(&survey, tile))
            .collect();
        budget.sort_by(&mut keys, Ord::cmp)?;
        let order = keys.iter().map(|&key| key as Tile);
        let mesh = survey.mesh.select(order.clone(), budget)?;
        Ok(Self::unlinked(mesh, order, center))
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
            let Some((patch, board)) = central(construction, tiles, budget)? else {
                continue;
            };
            let farthest = board[board.len() - 1] as usize + patch.set_aside();
            boards.push((farthest, patch, board));
            if farthest <= tiles + tiles / 8 {
                break;
            }
        }
        match boards.into_iter().min_by_key(|board| board.0) {
            Some((_, patch, board)) => Self::in_reading_order(patch, board, budget),
            None => Ok(None),
        }
    }

    pub fn cut_from<R: Real>(
        patch: Patch<R>,
        tiles: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        match cut(&patch, tiles, budget)? {
            Some(board) => Self::in_reading_order(patch, board, budget),
            None => Ok(None),
        }
    }

    /// Reading order keeps neighbors close in memory.
    fn in_reading_order<R: Real>(
        mut patch: Patch<R>,
        board: Vec<Tile>,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let anchor = |tile: Tile| patch.anchors[tile as usize];
        let central = board
            .iter()
            .copied()
            .take_while(|&tile| tile < CENTRAL_TILES);
        let center = central.min_by(|&a, &b| {
            let [a, b] = [a, b].map(anchor);
            a.norm().cmp(&b.norm()).then_with(|| a.reading_order(b))
        });
        if let Some(hollow) = patch.hollow.take() {
            drop(patch);
            return Self::swept(&hollow, &board, center, Point::reading_order, budget);
        }
        let mut order = roughly_sorted(&patch, board, budget)?;
        order.sort_by(|&a, &b| anchor(a).reading_order(anchor(b)));
        let mesh = patch.mesh.select(order.iter().copied(), budget)?;
        Ok(Self::unlinked(mesh, order.into_iter(), center))
    }

    /// The mesh has its tiles in the given order.
    fn unlinked(
        mesh: Mesh,
        mut order: impl Iterator<Item = Tile>,
        center: Option<Tile>,
    ) -> Option<Self> {
        let center_tile = order.position(|tile| Some(tile) == center)? as Tile;
        Some(Self {
            mesh,
            graph: None,
            center_tile,
        })
    }
}

/// A patch, and the tiles of its mesh that are on the board.
type Cut<R> = (Patch<R>, Vec<Tile>);

/// Cuts from a hollow patch if that will do, or else from a whole one.
fn central<C: Construction>(
    construction: &C,
    tiles: usize,
    budget: &mut Budget,
) -> Result<Option<Cut<C::Ring>>> {
    let hollow = (tiles >= interior::FEWEST_TILES).then(|| core_size(tiles));
    for core in hollow.into_iter().chain([0]) {
        let patch = Patch::new(construction, patch_size(tiles), core, budget)?;
        if let Some(board) = cut(&patch, tiles, budget)? {
            return Ok(Some((patch, board)));
        }
    }
    Ok(None)
}

fn center_of(survey: &Survey, board: &[Tile]) -> Option<Tile> {
    board.iter().copied().min_by_key(|&tile| {
        (
            !survey.at_origin.contains(&tile),
            survey.middles[tile as usize].norm(),
            surveyed_key(survey, tile),
        )
    })
}

fn surveyed_key(survey: &Survey, tile: Tile) -> i128 {
    let index = tile as usize;
    reading_key(survey.heights[index], survey.middles[index].x, tile)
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
