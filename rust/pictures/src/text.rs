//! A view as text, for a terminal. Where a tile stands depends on the tiling alone, so no clue
//! moves its neighbors.

use penrose_mines::work::memory;
use penrose_mines::{Budget, Result, Seen, Tile, TileState};
use penrose_tilings::{Tiling, bounds};

/// How many characters wide a tile is: two digits and a space.
const TILE_COLUMNS: usize = 3;
/// Tiles lie in true rows if those are at most this many times as close as tiles are on average.
const MOST_CROWDED_ROWS: f64 = 2.5;
/// Heights that differ by less than this share of a tile are the same.
const SAME_HEIGHT: f64 = 1e-3;

/// A tile's line, and the column of its last character.
type Cell = (usize, usize, Tile);

/// Each tile near its true place: "#" if hidden, "?" if mute, "." for 0, "*" if exploded, else its clue.
pub fn draw(
    tiling: &Tiling,
    view: &[Seen],
    exploded: &[Tile],
    budget: &mut Budget,
) -> Result<String> {
    let graph = tiling.graph();
    graph.set_aside_working_memory()?;
    let places: Vec<Cell> = match tiling.spec().grid_size() {
        Some((width, _)) => {
            let place = |tile| ((tile / width) as usize, (tile % width) as usize, tile);
            let spaced = |(row, column, tile)| (row, TILE_COLUMNS * column, tile);
            graph.tiles().map(place).map(spaced).collect()
        }
        None => places(tiling, budget)?,
    };
    let margin = usize::from(graph.tiles().any(|tile| graph.neighbors(tile).len() > 9));
    let mut lines = vec![String::new(); places.last().map_or(0, |place| place.0 + 1)];
    for (row, column, tile) in places {
        budget.spend(1)?;
        let mark = match view[tile as usize].state() {
            _ if exploded.contains(&tile) => "*".into(),
            TileState::Hidden => "#".into(),
            TileState::Mute => "?".into(),
            TileState::Clue(0) => ".".into(),
            TileState::Clue(clue) => clue.to_string(),
        };
        let line = &mut lines[row];
        let gap = (margin + column + 1).saturating_sub(line.len() + mark.len());
        line.extend(std::iter::repeat_n(' ', gap));
        line.push_str(&mark);
    }
    memory::set_aside(3 * lines.iter().map(|line| line.len() + 1).sum::<usize>())?;
    Ok(lines.iter().flat_map(|line| [line, "\n"]).collect())
}

/// In reading order.
fn places(tiling: &Tiling, budget: &mut Budget) -> Result<Vec<Cell>> {
    let [low, high] = bounds(tiling.mesh()?.vertices.iter().copied());
    let centers = tiling.centers(budget)?;
    let spacing =
        (high[0] - low[0]).sqrt() * (high[1] - low[1]).sqrt() / (centers.len() as f64).sqrt();
    let left = centers.iter().map(|it| it[0]).fold(f64::INFINITY, f64::min);
    let depths: Vec<_> = centers
        .iter()
        .map(|it| (high[1] - it[1]) / spacing)
        .collect();
    let mut spots: Vec<_> = (rows(&depths, budget)?.into_iter().zip(centers).zip(0..))
        .map(|((row, center), tile)| (row, (center[0] - left) / spacing, tile))
        .collect();
    budget.sort_by(&mut spots, |a, b| {
        (a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).then(a.2.cmp(&b.2))
    })?;

    let scale = columns_per_spacing(&spots);
    let mut places: Vec<Cell> = Vec::with_capacity(spots.len());
    for (row, across, tile) in spots {
        // Lattices put tiles on whole and half columns, so rounding must not turn at either.
        let column = (scale * across + 0.3) as usize;
        // A tile whose place is taken moves to the right.
        let before = places.last().filter(|before| before.0 == row);
        let free = before.map_or(0, |before| before.1 + TILE_COLUMNS);
        places.push((row, column.max(free), tile));
    }
    Ok(places)
}

/// The line of each tile. If the tiles lie in rows, each row gets a line. Otherwise a line is a
/// band one tile high.
fn rows(depths: &[f64], budget: &mut Budget) -> Result<Vec<usize>> {
    let mut levels = depths.to_vec();
    budget.sort_by(&mut levels, f64::total_cmp)?;
    levels.dedup_by(|lower, upper| *lower - *upper < SAME_HEIGHT);
    let (top, bottom) = (levels[0], levels[levels.len() - 1]);
    let are_true = levels.len() as f64 <= MOST_CROWDED_ROWS * (bottom - top + 1.0);
    let row = |&depth: &f64| {
        if are_true {
            levels.partition_point(|&level| level <= depth) - 1
        } else {
            (depth - top + SAME_HEIGHT) as usize
        }
    };
    Ok(depths.iter().map(row).collect())
}

/// A scale at which the closest two tiles of any row are whole cells apart, which keeps a lattice's
/// columns straight, unless that would stretch the picture too far.
fn columns_per_spacing(spots: &[(usize, f64, Tile)]) -> f64 {
    let closest = (spots.windows(2).filter(|pair| pair[0].0 == pair[1].0))
        .map(|pair| pair[1].1 - pair[0].1)
        .fold(f64::INFINITY, f64::min);
    let stretch = closest.round().max(1.0) / closest;
    TILE_COLUMNS as f64 * if stretch <= 2.5 { stretch } else { 1.0 }
}
