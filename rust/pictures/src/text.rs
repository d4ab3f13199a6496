//! A view as text, for a terminal.

use penrose_mines::{Budget, Result, Tile};
use penrose_tilings::{Tiling, bounds};

/// How many characters wide a tile is.
const TILE_COLUMNS: f64 = 3.0;

/// Each tile near its true place: "#" if hidden, "." for 0, "*" if exploded, else its clue.
pub fn draw(
    tiling: &Tiling,
    view: &[i8],
    exploded: &[Tile],
    budget: &mut Budget,
) -> Result<String> {
    let [low, high] = bounds(tiling.mesh()?.vertices.iter().copied());
    let spacing =
        (high[0] - low[0]).sqrt() * (high[1] - low[1]).sqrt() / (view.len() as f64).sqrt();
    let mut places: Vec<_> = (0..)
        .zip(tiling.centers(budget)?)
        .map(|(tile, [x, y])| {
            (
                (x - low[0]) / spacing,
                ((high[1] - y) / spacing) as usize,
                tile,
            )
        })
        .collect();
    budget.sort_by(&mut places, |a, b| a.0.total_cmp(&b.0).then(a.2.cmp(&b.2)))?;
    let mut lines = vec![String::new(); places.iter().map(|place| place.1 + 1).max().unwrap_or(0)];
    for (across, row, tile) in places {
        let line = &mut lines[row];
        // A tile whose place is taken moves to the right.
        let gap = ((TILE_COLUMNS * across) as usize).saturating_sub(line.len() + 1);
        line.extend(std::iter::repeat_n(' ', gap));
        match view[tile as usize] {
            _ if exploded.contains(&tile) => line.push('*'),
            ..0 => line.push('#'),
            0 => line.push('.'),
            clue => line.push_str(&clue.to_string()),
        }
        line.push(' ');
    }
    Ok(lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect())
}
