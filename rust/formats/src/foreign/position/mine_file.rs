//! JSMinesweeper's `.mine`: a line `WxHxM`, then a row of characters a line.

use penrose_mines::phrases::counted;
use penrose_mines::{Budget, Result, ensure};

use super::lines::{Line, is_filler};
use super::rows::{Grid, check_size};
use super::symbol::Symbol;
use crate::text::number;

pub struct Header {
    pub line: usize,
    width: usize,
    height: usize,
    pub mines: usize,
}

impl Header {
    pub fn parse(line: &Line) -> Option<Self> {
        let parts = line.text.trim_matches(is_filler).split(['x', 'X', '×']);
        let numbers: Option<Vec<usize>> = parts.map(|part| number(part.trim())).collect();
        let [width, height, mines] = numbers?.try_into().ok()?;
        Some(Self {
            line: line.number,
            width,
            height,
            mines,
        })
    }
}

pub fn read(header: &Header, lines: &[Line], budget: &mut Budget) -> Result<Grid> {
    let Header {
        line: first,
        width,
        height,
        ..
    } = *header;
    check_size(width, height).map_err(|error| error.at(format_args!("line {first}")))?;
    // Even a space is a hidden tile here, so a row may look blank.
    let has_blank_rows = lines.iter().filter(|line| !line.is_blank()).count() < height;
    let is_row = |line: &&Line| !line.is_blank() || (has_blank_rows && line.text.len() == width);
    let mut symbols = Vec::new();
    for line in lines.iter().filter(is_row) {
        budget.spend(1 + line.text.len() / 16)?;
        let number = line.number;
        ensure!(
            symbols.len() < width * height,
            "line {number} is past the {height} rows that line {first} announces"
        );
        let mut row = line.text.replace(is_filler, "");
        let tiles = row.chars().count();
        if tiles < width && line.text.chars().count() == width {
            row.clone_from(&line.text);
        }
        ensure!(
            row.chars().count() == width,
            "line {number} has {}, but line {first} announces rows of {width}",
            counted(tiles, "tile")
        );
        symbols.extend(row.chars().map(Symbol::in_mine_file));
    }
    ensure!(
        symbols.len() == width * height,
        "line {first} announces {height} rows, but the text ends after {}",
        symbols.len() / width
    );
    Ok(Grid { width, symbols })
}
