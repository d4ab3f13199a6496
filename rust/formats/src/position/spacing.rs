//! Takes out what stands between the tiles of a typed position, and leaves a sign for each column.

use penrose_mines::{Budget, Error, Result};

use super::lines::{Line, SEPARATORS};
use super::rows::Row;
use super::sign::Sign;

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
    let has = |signs: &[char]| lines.iter().any(|line| line.text.contains(signs));
    // A data frame writes a 2 as 2.0.
    let is_cell = |cell: &str| match cell.trim().as_bytes() {
        [b'0'..=b'9', b'.', b'0'] => true,
        _ => cell.trim().chars().nth(1).is_none(),
    };
    let in_cells =
        has(&SEPARATORS) && (lines.iter()).all(|line| line.text.split(SEPARATORS).all(is_cell));
    let mut rows = Vec::new();
    for line in lines {
        budget.spend(1 + line.text.len() / 16)?;
        let sign = |sign| Sign::typed(sign).ok_or_else(|| unknown(line, sign));
        let signs: Result<_> = if in_cells && !line.text.is_empty() {
            let cells = line.text.split(SEPARATORS);
            cells
                .map(|cell| sign(cell.trim().chars().next().unwrap_or(' ')))
                .collect()
        } else {
            let text = line.text.trim_matches('\t').replace(SEPARATORS, " ");
            text.chars().map(sign).collect()
        };
        rows.push(Row {
            line: line.number,
            signs: signs?,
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

/// Drops the spaces between the columns, if the signs stand at even distances.
fn close_up(rows: &mut [Row]) -> Spacing {
    let places = || {
        let columns = rows.iter().flat_map(|row| row.signs.iter().enumerate());
        columns.filter_map(|(at, &sign)| (sign != Sign::Gap).then_some(at))
    };
    let first = places().min().unwrap_or(0);
    let stride = places().fold(0, |stride, at| common_divisor(stride, at - first));
    if stride < 2 {
        return Spacing::Uneven;
    }
    for row in rows {
        let columns = row.signs.iter().skip(first % stride).step_by(stride);
        row.signs = columns.copied().collect();
    }
    Spacing::Columns
}

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

fn unknown(line: &Line, sign: char) -> Error {
    Error::Invalid(format!(
        "line {}: unknown sign {sign:?}; a tile is 0 to 8, one of ? # H x . if hidden, \
         or F or * if flagged",
        line.number
    ))
}
