//! Rows of symbols, and the rectangle that they make.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use penrose_mines::phrases::counted;
use penrose_mines::{Error, Result, Seen};
use penrose_tilings::TilingSpec;

use super::symbol::Symbol;

pub struct Row {
    pub line: usize,
    pub symbols: Vec<Symbol>,
}

impl Row {
    /// From its first symbol to its last. `None` if it has only gaps.
    pub fn span(&self) -> Option<Range<usize>> {
        let is_written = |symbol: &Symbol| *symbol != Symbol::Gap;
        Some(
            self.symbols.iter().position(is_written)?
                ..self.symbols.iter().rposition(is_written)? + 1,
        )
    }

    pub fn written(&self) -> impl Iterator<Item = Symbol> {
        self.symbols
            .iter()
            .copied()
            .filter(|&symbol| symbol != Symbol::Gap)
    }

    pub fn has_inner_gap(&self) -> bool {
        self.span()
            .is_some_and(|span| self.symbols[span].contains(&Symbol::Gap))
    }

    /// Whether some two symbols have no gap between them.
    pub fn is_tight(&self) -> bool {
        self.symbols
            .windows(2)
            .any(|pair| !pair.contains(&Symbol::Gap))
    }

    pub fn is_covered_within(&self, columns: Range<usize>) -> bool {
        let within = self.symbols.iter().take(columns.end).skip(columns.start);
        within.copied().any(Symbol::is_covered)
    }
}

pub struct Grid {
    pub width: usize,
    pub symbols: Vec<Symbol>,
}

impl Grid {
    /// The grid that the rows make if their gaps are only spacing.
    pub fn without_gaps(rows: &[Row]) -> Result<Self> {
        let widths: Vec<(usize, usize)> = rows
            .iter()
            .map(|row| (row.line, row.written().count()))
            .filter(|&(_, width)| width > 0)
            .collect();
        // The error names a row whose width differs from the most common one.
        let mut alike: HashMap<usize, usize> = HashMap::new();
        for (_, width) in &widths {
            *alike.entry(*width).or_default() += 1;
        }
        let usual = widths.iter().min_by_key(|(_, width)| Reverse(alike[width]));
        let &(model, width) = usual.unwrap_or(&(0, 0));
        if let Some(&(line, tiles)) = widths.iter().find(|each| each.1 != width) {
            return Err(Error::Invalid(format!(
                "line {line} has {}, but line {model} has {width}",
                counted(tiles, "tile")
            )));
        }
        check_size(width, widths.len())?;
        let symbols = rows.iter().flat_map(Row::written).collect();
        Ok(Self { width, symbols })
    }

    pub fn height(&self) -> usize {
        self.symbols.len() / self.width
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        self.symbols.contains(&symbol)
    }

    /// Whether this symbol could be a zero in a game, which reveals all around one but the flags.
    pub fn is_spread(&self, zero: Symbol) -> bool {
        let rows: Vec<&[Symbol]> = self.symbols.chunks(self.width).collect();
        let around = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
        let is_hidden = |&it: &Symbol| it != zero && (it == Symbol::Hidden || it.is_blank());
        let mut zeros = (0..self.symbols.len()).filter(|&at| self.symbols[at] == zero);
        !zeros.any(|at| {
            let columns = around(at % self.width, self.width);
            let mut near = rows[around(at / self.width, rows.len())].iter();
            near.any(|row| row[columns.clone()].iter().any(is_hidden))
        })
    }

    pub fn spec(&self, wrap: bool) -> Result<TilingSpec> {
        TilingSpec::grid(self.width as u32, self.height() as u32, wrap)
    }

    pub fn view(&self) -> Vec<Seen> {
        self.symbols.iter().map(|symbol| symbol.seen()).collect()
    }

    /// "30×16".
    pub fn size(&self) -> String {
        format!("{}×{}", self.width, self.height())
    }
}

pub fn check_size(width: usize, height: usize) -> Result<()> {
    let [width, height] = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    TilingSpec::grid(width, height, false).map(drop)
}
