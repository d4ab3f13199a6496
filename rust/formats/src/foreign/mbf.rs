//! MBF, the board file of Minesweeper Arbiter: a byte each for width and height, two for the mine
//! count, big-endian, and then a column and a row for each mine. It holds no first click.

use penrose_mines::{Budget, Error, Result, ensure};
use penrose_tilings::{Tiling, TilingSpec};

use crate::board::TiledBoard;
use crate::foreign::first_click;

const HEADER: usize = 4;

pub fn encode(TiledBoard { tiling, board }: &TiledBoard) -> Result<Vec<u8>> {
    let Some((width, height)) = tiling.spec().grid_size() else {
        return Err(Error::Invalid(format!(
            "MBF holds only boards on a rectangular grid, not on the {} tiling",
            tiling.spec().name()
        )));
    };
    ensure!(
        !tiling.spec().wraps(),
        "MBF cannot hold a grid that wraps, whose clues would change"
    );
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
    let tiling = Tiling::build(TilingSpec::grid(width, height, false)?, budget)?;
    let start = match start {
        Some(start) => start,
        None => first_click::choose(tiling.graph(), &mines, budget)?.into(),
    };
    TiledBoard::new(tiling.into(), &mines, start)
}
