//! Rows of signs, and the rectangle that they make.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use penrose_mines::phrases::counted;
use penrose_mines::{Error, Result};
use penrose_tilings::TilingSpec;

use super::sign::Sign;

pub struct Row {
    pub line: usize,
    pub signs: Vec<Sign>,
}

impl Row {
    /// From its first sign to its last. `None` if it has only gaps.
    pub fn span(&self) -> Option<Range<usize>> {
        let is_written = |sign: &Sign| *sign != Sign::Gap;
        Some(self.signs.iter().position(is_written)?..self.signs.iter().rposition(is_written)? + 1)
    }

    pub fn written(&self) -> impl Iterator<Item = Sign> {
        self.signs.iter().copied().filter(|&sign| sign != Sign::Gap)
    }

    pub fn has_inner_gap(&self) -> bool {
        self.span()
            .is_some_and(|span| self.signs[span].contains(&Sign::Gap))
    }

    /// Whether some two signs have no gap between them.
    pub fn is_tight(&self) -> bool {
        self.signs.windows(2).any(|pair| !pair.contains(&Sign::Gap))
    }

    pub fn is_covered_within(&self, columns: Range<usize>) -> bool {
        let within = self.signs.iter().take(columns.end).skip(columns.start);
        within.copied().any(Sign::is_covered)
    }
}

pub struct Grid {
    pub width: usize,
    pub signs: Vec<Sign>,
}

impl Grid {
    /// The reading in which no gap is a tile.
    pub fn without_gaps(rows: &[Row]) -> Result<Self> {
        let widths: Vec<(usize, usize)> = rows
            .iter()
            .map(|row| (row.line, row.written().count()))
            .filter(|&(_, width)| width > 0)
            .collect();
        // The odd one out is to blame, even if it is the first.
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
        let signs = rows.iter().flat_map(Row::written).collect();
        Ok(Self { width, signs })
    }

    pub fn height(&self) -> usize {
        self.signs.len() / self.width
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
