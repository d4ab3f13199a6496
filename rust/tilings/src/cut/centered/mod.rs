//! The round board at a tiling's center, which keeps as much of its symmetry as the count allows.

mod corner_matching;
pub mod ranked_tiles;
pub mod rim;

use penrose_mines::{Budget, Result, Tile};
use ranked_tiles::RankedTiles;

use super::large::{self, interior};
use super::numbering::{Numbered, reading_key, sorted};
use crate::construct::Construction;
use crate::geometry::exact::{Point, Real};

/// Tiles are ranked from the inside out, so the center tile is among the first so many.
const CENTRAL_TILES: Tile = 32;

/// Takes the first of the centers that gives a round board, or else the one that comes closest.
/// Around a single center, some counts can keep the mirror only by growing a stem along it.
pub fn cut_out(
    centers: &[impl Construction],
    tiles: usize,
    budget: &mut Budget,
) -> Result<Option<Numbered>> {
    let core = (tiles >= interior::FEWEST_TILES).then(|| rim::core_size(tiles));
    let mut boards = Vec::new();
    'centers: for construction in centers {
        // If the ring around the interior cannot settle the cut, nothing is set aside.
        for core in core.into_iter().chain([0]) {
            let ranked = RankedTiles::new(construction, rim::tiles_needed(tiles), core, budget)?;
            if let Some(board) = rim::cut(&ranked, tiles, budget)? {
                let farthest = board[board.len() - 1] as usize + ranked.set_aside();
                boards.push((farthest, ranked, board));
                if farthest <= tiles + tiles / 8 {
                    break 'centers;
                }
                break;
            }
        }
    }
    match boards.into_iter().min_by_key(|board| board.0) {
        Some((_, ranked, board)) => numbered(ranked, board, budget),
        None => Ok(None),
    }
}

/// Cuts a board from tiles that are already ranked.
pub fn cut_ranked<R: Real>(
    ranked: RankedTiles<R>,
    tiles: usize,
    budget: &mut Budget,
) -> Result<Option<Numbered>> {
    match rim::cut(&ranked, tiles, budget)? {
        Some(board) => numbered(ranked, board, budget),
        None => Ok(None),
    }
}

fn numbered<R: Real>(
    mut ranked: RankedTiles<R>,
    board: Vec<Tile>,
    budget: &mut Budget,
) -> Result<Option<Numbered>> {
    let anchor = |tile: Tile| ranked.anchors[tile as usize];
    let central = board.iter().take_while(|&&tile| tile < CENTRAL_TILES);
    let Some(&center) = central.min_by(|&&a, &&b| {
        let [a, b] = [a, b].map(anchor);
        a.norm().cmp(&b.norm()).then_with(|| a.reading_order(b))
    }) else {
        return Ok(None);
    };
    if let Some(interior) = ranked.interior.take() {
        drop(ranked);
        return large::build(&interior, &board, center, Point::reading_order, budget).map(Some);
    }
    // Sorting by floats first only saves time: it leaves the exact sort next to nothing to do.
    let rough_key = |tile| {
        let height = (anchor(tile).height().approximate() * 1e9) as i64;
        reading_key(height, -anchor(tile).leftward().approximate() as i32, tile)
    };
    let mut order = sorted(board, rough_key, budget)?;
    order.sort_by(|&a, &b| anchor(a).reading_order(anchor(b)));
    Numbered::select(&ranked.mesh, &order, center, budget)
}
