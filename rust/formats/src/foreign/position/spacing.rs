//! Takes out what stands between the tiles of a typed position, and leaves a symbol for each column.

use penrose_mines::{Budget, Error, Result};

use super::lines::{Line, SEPARATORS};
use super::rows::Row;
use super::symbol::Symbol;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Each tile has a cell, and a gap is an empty one.
    Cells,
    /// The tiles stand in columns, and a gap is a space in one.
    Columns,
    /// The gaps follow no pattern, so none is a tile.
    Uneven,
}

pub fn rows(lines: &[Line], budget: &mut Budget) -> Result<(Vec<Row>, Spacing)> {
    let has = |symbols: &[char]| lines.iter().any(|line| line.text.contains(symbols));
    let is_cell = |cell: &str| cell.trim().chars().nth(1).is_none();
    let in_cells =
        has(&SEPARATORS) && (lines.iter()).all(|line| line.text.split(SEPARATORS).all(is_cell));
    let mut rows = Vec::new();
    for line in lines {
        budget.spend(1 + line.text.len() / 16)?;
        let symbol = |symbol| Symbol::typed(symbol).ok_or_else(|| unknown(line, symbol));
        let symbols: Result<_> = if in_cells && !line.text.is_empty() {
            let cells = line.text.split(SEPARATORS);
            cells
                .map(|cell| symbol(cell.trim().chars().next().unwrap_or(' ')))
                .collect()
        } else {
            let text = line.text.trim_matches('\t').replace(SEPARATORS, " ");
            text.chars().map(symbol).collect()
        };
        rows.push(Row {
            line: line.number,
            symbols: symbols?,
        });
    }
    let is_separated = |line: &Line| line.text.trim().contains(SEPARATORS);
    let spacing = if in_cells {
        Spacing::Cells
    } else if lines.iter().any(is_separated) {
        if let Some(Row { line, .. }) = rows.iter().find(|row| row.is_tight()) {
            return Err(Error::Invalid(format!(
                "line {line} has several signs in one cell; give each tile a cell of its own"
            )));
        }
        Spacing::Uneven
    } else if rows.iter().any(Row::is_tight) {
        Spacing::Columns
    } else {
        // If these spaces were zeros, every tile would touch one, and there could be no mine.
        close_up(&mut rows)
    };
    Ok((rows, spacing))
}

/// Drops the spaces between the columns, if the symbols stand at even distances.
fn close_up(rows: &mut [Row]) -> Spacing {
    let places = || {
        let columns = rows.iter().flat_map(|row| row.symbols.iter().enumerate());
        columns.filter_map(|(at, &symbol)| (symbol != Symbol::Gap).then_some(at))
    };
    let first = places().min().unwrap_or(0);
    let stride = places().fold(0, |stride, at| common_divisor(stride, at - first));
    if stride < 2 {
        return Spacing::Uneven;
    }
    for row in rows {
        let columns = row.symbols.iter().skip(first % stride).step_by(stride);
        row.symbols = columns.copied().collect();
    }
    Spacing::Columns
}

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

fn unknown(line: &Line, symbol: char) -> Error {
    Error::Invalid(format!(
        "line {}: unknown sign {symbol:?}; a tile is 0 to 8, one of ? # H x . - if hidden, \
         or F or * if flagged",
        line.number
    ))
}
