//! Bare rows of signs, in which a `.` and a space each have two meanings.
//!
//! A game reveals every tile around a zero. So where a gap may be a zero or nothing, it is nothing
//! beside a covered tile. Elsewhere a zero proves nothing, and only moves the numbers of the tiles.

use std::collections::BTreeSet;
use std::ops::Range;

use penrose_mines::{Budget, Error, Result};

use super::lines::Line;
use super::rows::{Grid, Row, check_size};
use super::spacing::{self, Spacing};
use super::symbol::Symbol;

pub fn read(lines: &[Line], budget: &mut Budget) -> Result<Grid> {
    let (mut rows, spacing) = spacing::rows(lines, budget)?;
    let mut hidden_signs = BTreeSet::new();
    let symbols = rows.iter().flat_map(|row| &row.symbols).copied();
    hidden_signs.extend(symbols.filter(|symbol| symbol.may_be_hidden()));
    let has_hidden = !hidden_signs.is_empty();
    let blanks = hidden_signs.iter().filter(|symbol| symbol.is_blank());
    let has_doubtful_zero = hidden_signs.len() > 1 && blanks.clone().next().is_some();
    if blanks.eq(&[Symbol::DOT]) && hidden_signs.contains(&Symbol::Hidden) {
        replace_dots(&mut rows, Symbol::ZERO);
    } else if hidden_signs.iter().eq(&[Symbol::DOT]) {
        replace_dots(&mut rows, Symbol::Hidden);
    }
    budget.check()?;

    let has_zero = has(&rows, Symbol::ZERO) || has_doubtful_zero;
    // If no symbol marks a hidden tile, an empty cell could be one. The exception is a finished
    // game, which has flags and leaves all its zeros empty.
    if spacing == Spacing::Cells && !has_hidden && (has_zero || !has(&rows, Symbol::Flag)) {
        let is_suspect = |row: &&Row| row.symbols.len() > 1 && row.symbols.contains(&Symbol::Gap);
        if let Some(Row { line, .. }) = rows.iter().find(is_suspect) {
            return Err(Error::Invalid(format!(
                "line {line}: an empty cell may be a zero or a hidden tile; write 0 or ? in it"
            )));
        }
    }
    let plain = Grid::without_gaps(&rows);
    let has_empty_cell = spacing == Spacing::Cells && rows.iter().any(Row::has_inner_gap);
    if spacing == Spacing::Uneven || (has_zero && plain.is_ok() && !has_empty_cell) {
        return plain;
    }
    let is_plain = |row: &Row| !row.has_inner_gap() || !(row.is_tight() || has_empty_cell);
    let may_be_plain = rows.iter().all(is_plain);
    let block = Block::new(rows);
    budget.check()?;

    if !block.has_gap() {
        let grid = plain?;
        return block.check_blank_lines().map(|()| grid);
    }
    // An editor trims trailing spaces, so a short row is allowed only if zeros are spaces.
    if let Some(line) = block.short_row(!has_zero) {
        return match may_be_plain {
            true => plain,
            false => Err(Error::Invalid(format!(
                "line {line} is shorter than the other rows, which have {} tiles",
                block.columns.len()
            ))),
        };
    }
    let grid = block.grid()?;
    match (plain, block.gap_beside_covered()) {
        (Ok(other), Some(line)) if may_be_plain => Err(Error::Invalid(format!(
            "line {line}: the spaces may be zeros of a {} board, or only spacing in a {} one; \
             write zeros as 0",
            grid.size(),
            other.size()
        ))),
        _ => Ok(grid),
    }
}

fn replace_dots(rows: &mut [Row], meaning: Symbol) {
    let symbols = rows.iter_mut().flat_map(|row| &mut row.symbols);
    symbols
        .filter(|symbol| **symbol == Symbol::DOT)
        .for_each(|symbol| *symbol = meaning);
}

fn has(rows: &[Row], symbol: Symbol) -> bool {
    rows.iter().any(|row| row.symbols.contains(&symbol))
}

/// The rows and columns that are the board, if gaps are zeros.
struct Block {
    rows: Vec<Row>,
    columns: Range<usize>,
}

impl Block {
    fn new(mut rows: Vec<Row>) -> Self {
        let is_written = |row: &Row| row.span().is_some();
        let written = || rows.iter().filter(|row| is_written(row));
        let spans = || rows.iter().filter_map(Row::span);
        let start = spans().map(|span| span.start).min().unwrap_or(0);
        let end = spans().map(|span| span.end).max().unwrap_or(0);
        let shortest = written().map(|row| row.symbols.len()).min().unwrap_or(0);
        let is_open = |at: usize| !written().any(|row| row.is_covered_within(at..at + 1));
        let columns = Range {
            start: if is_open(start) { 0 } else { start },
            end: match is_open(end.saturating_sub(1)) {
                true => end.max(shortest),
                false => end,
            },
        };

        // Some chats put an empty line after every line.
        let is_double_spaced = written().count() > 2
            && (rows.windows(2)).all(|pair| !(is_written(&pair[0]) && is_written(&pair[1])));
        let is_covered = |row: &Row| row.is_covered_within(columns.clone());
        let mut kept = Vec::with_capacity(rows.len());
        let runs = || rows.chunk_by(|a, b| is_written(a) == is_written(b));
        for run in runs() {
            let before = kept.len().checked_sub(1).map(|at| &rows[at]);
            let beside = [before, rows.get(kept.len() + run.len())];
            let may_be_zeros = !beside.into_iter().flatten().any(is_covered);
            let may_be_trimmed = !is_double_spaced && beside.iter().all(Option::is_some);
            kept.extend(run.iter().map(|row| {
                is_written(row) || (may_be_zeros && (may_be_trimmed || row.symbols.len() >= end))
            }));
        }
        let mut kept = kept.into_iter();
        rows.retain(|_| kept.next() == Some(true));
        Self { rows, columns }
    }

    fn within<'r>(&self, row: &'r Row) -> &'r [Symbol] {
        let end = self.columns.end.min(row.symbols.len());
        &row.symbols[self.columns.start.min(end)..end]
    }

    fn has_gap(&self) -> bool {
        (self.rows.iter()).any(|row| self.within(row).contains(&Symbol::Gap))
    }

    /// Refuses a blank line between revealed rows, which could be a row of zeros or nothing.
    fn check_blank_lines(&self) -> Result<()> {
        match self.rows.iter().find(|row| row.span().is_none()) {
            Some(row) if !has(&self.rows, Symbol::ZERO) => Err(Error::Invalid(format!(
                "line {} may be a row of zeros, or only a blank line; write zeros as 0, or remove it",
                row.line
            ))),
            _ => Ok(()),
        }
    }

    fn is_beside_covered(&self, row: usize, columns: Range<usize>) -> bool {
        let mut near = self.rows.iter().take(row + 2).skip(row.saturating_sub(1));
        near.any(|row| row.is_covered_within(columns.start.saturating_sub(1)..columns.end + 1))
    }

    /// The first line that lacks tiles, other than zeros that an editor may have trimmed off.
    fn short_row(&self, may_be_trimmed: bool) -> Option<usize> {
        let is_short = |(at, row): &(usize, &Row)| {
            let lacking = row.symbols.len()..self.columns.end;
            !lacking.is_empty() && (!may_be_trimmed || self.is_beside_covered(*at, lacking))
        };
        let found = self.rows.iter().enumerate().find(is_short);
        found.map(|(_, row)| row.line)
    }

    fn gap_beside_covered(&self) -> Option<usize> {
        let found = self.rows.iter().enumerate().find(|&(at, row)| {
            let mut symbols = (self.columns.start..).zip(self.within(row));
            symbols
                .any(|(x, &symbol)| symbol == Symbol::Gap && self.is_beside_covered(at, x..x + 1))
        });
        found.map(|(_, row)| row.line)
    }

    fn grid(&self) -> Result<Grid> {
        let width = self.columns.len();
        check_size(width, self.rows.len())?;
        let padded = |row| {
            let symbols = self.within(row).iter().copied();
            symbols.chain(std::iter::repeat(Symbol::Gap)).take(width)
        };
        let symbols = self.rows.iter().flat_map(padded).collect();
        Ok(Grid { width, symbols })
    }
}
