//! MBF, the board file of Minesweeper Arbiter: a byte each for width and height, two for the mine
//! count, big-endian, and then a column and a row for each mine. It holds no first click.

use std::cmp::Reverse;

use penrose_mines::solver::solve;
use penrose_mines::{Budget, Error, Graph, HIDDEN, Minefield, Result, Tile, ensure};
use penrose_tilings::{Tiling, TilingSpec};

use crate::tiled::TiledBoard;

const HEADER: usize = 4;

pub fn encode(TiledBoard { tiling, board }: &TiledBoard) -> Result<Vec<u8>> {
    let Some((width, height)) = tiling.spec().grid_size() else {
        return Err(Error::Invalid(format!(
            "MBF holds only boards on a rectangular grid, not on the {} tiling",
            tiling.spec().name()
        )));
    };
    ensure!(
        width.max(height) <= u8::MAX.into(),
        "MBF holds grids of up to 255x255, not {width}x{height}"
    );
    let mut bytes = vec![width as u8, height as u8];
    bytes.extend((board.minefield().mine_count() as u16).to_be_bytes());
    for tile in board.mined_tiles() {
        bytes.extend([(tile % width) as u8, (tile / width) as u8]);
    }
    Ok(bytes)
}

/// Without a `start`, chooses the first click from which logic gets furthest.
pub fn decode(bytes: &[u8], start: Option<i64>, budget: &mut Budget) -> Result<TiledBoard> {
    let Some((&[width, height, high, low], places)) = bytes.split_first_chunk::<HEADER>() else {
        return Err(Error::Invalid(format!(
            "this MBF is cut short: its header alone takes {HEADER} bytes, not {}",
            bytes.len()
        )));
    };
    let (width, height) = (u32::from(width), u32::from(height));
    ensure!(
        width.min(height) >= 2,
        "an MBF grid must be from 2x2 to 255x255, not {width}x{height}"
    );
    let tiles = (width * height) as usize;
    let count = usize::from(u16::from_be_bytes([high, low]));
    ensure!(
        count < tiles,
        "a {width}x{height} MBF has room for at most {} mines, not {count}",
        tiles - 1
    );
    ensure!(
        places.len() == 2 * count,
        "this MBF is {}: with a mine count of {count} it takes {} bytes, not {}",
        if places.len() < 2 * count {
            "cut short"
        } else {
            "too long"
        },
        HEADER + 2 * count,
        bytes.len()
    );

    let mut mines = vec![false; tiles];
    for place in places.chunks(2) {
        let (x, y) = (u32::from(place[0]), u32::from(place[1]));
        ensure!(
            x < width && y < height,
            "this MBF has a mine at {x},{y}, which is outside {width}x{height}"
        );
        ensure!(
            !std::mem::replace(&mut mines[(y * width + x) as usize], true),
            "this MBF lists the mine at {x},{y} twice"
        );
    }
    let tiling = Tiling::build(TilingSpec::grid(width, height)?, budget)?;
    let graph = tiling.graph();
    let start = match start {
        Some(start) => start,
        None => best_start(graph, &Minefield::new(graph, &mines), budget)
            .map_err(advise_a_start)?
            .into(),
    };
    TiledBoard::new(tiling.into(), &mines, start)
}

fn advise_a_start(error: Error) -> Error {
    match error {
        Error::Timeout(why) => Error::Timeout(format!(
            "no first click was chosen for this MBF, since {why}; give one as start"
        )),
        other => other,
    }
}

fn best_start(graph: &Graph, minefield: &Minefield, budget: &mut Budget) -> Result<Tile> {
    let candidates = first_clicks(graph, minefield);
    let mut best = (0, candidates[0]);
    // A tile that logic revealed on its way to a dead end leads no further than that dead end.
    let mut futile = vec![false; graph.len()];
    for start in candidates {
        if futile[start as usize] {
            continue;
        }
        let solution = solve(graph, minefield, start, budget)?;
        if solution.logic.is_some() {
            return Ok(start);
        }
        let mut revealed = 0;
        for (futile, &seen) in futile.iter_mut().zip(&solution.view) {
            *futile |= seen != HIDDEN;
            revealed += usize::from(seen != HIDDEN);
        }
        if revealed > best.0 {
            best = (revealed, start);
        }
    }
    Ok(best.1)
}

/// The clicks that are worth a try: at least one, if any tile is safe.
fn first_clicks(graph: &Graph, minefield: &Minefield) -> Vec<Tile> {
    let (zeros, _) = minefield.openings(graph);
    if !zeros.is_empty() {
        return zeros;
    }
    // A lone number proves other tiles safe only if it accounts for every mine. Failing that, the
    // lowest one leaves the best odds.
    let clue = |tile: Tile| usize::from(minefield.clues()[tile as usize]);
    let safe = || graph.tiles().filter(|&tile| !minefield.is_mine(tile));
    let lowest = safe().min_by_key(|&tile| (clue(tile), Reverse(graph.neighbors(tile).len())));
    lowest
        .into_iter()
        .chain(safe().filter(|&tile| clue(tile) == minefield.mine_count()))
        .collect()
}
