//! A position from another game: a `.mine` file, or rows as people type them.

mod lines;
mod mine_file;
mod rows;
mod spacing;
mod symbol;
mod typed;

use penrose_mines::phrases::{counted, with_commas};
use penrose_mines::{Budget, Error, Result, Seen, ensure};
use penrose_tilings::TilingSpec;

use lines::Line;
use mine_file::Header;
use rows::Grid;
use symbol::Symbol;

pub const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, PartialEq)]
pub struct ParsedPosition {
    pub spec: TilingSpec,
    pub view: Vec<Seen>,
    pub mines: Option<usize>,
    pub flags: Vec<bool>,
}

/// `mines` takes the place of any total in the text. Whether the clues agree is not checked.
pub fn read(text: &str, mines: Option<usize>, budget: &mut Budget) -> Result<ParsedPosition> {
    ensure!(
        text.len() <= MAX_BYTES,
        "a position has at most {} bytes",
        with_commas(MAX_BYTES)
    );
    let (grid, stated) = grid_in(&lines::of_position(text, budget)?, budget)?;
    let mines = mines.or(stated);
    if let Some(mines) = mines {
        ensure!(
            mines <= grid.symbols.len(),
            "{} do not fit on a {} grid",
            counted(mines, "mine"),
            grid.size()
        );
    }
    Ok(ParsedPosition {
        spec: TilingSpec::grid(grid.width as u32, grid.height() as u32, false)?,
        view: grid.symbols.iter().map(|symbol| symbol.seen()).collect(),
        mines,
        flags: grid
            .symbols
            .iter()
            .map(|&symbol| symbol == Symbol::Flag)
            .collect(),
    })
}

/// With the mine total, if the text has one.
fn grid_in(lines: &[Line], budget: &mut Budget) -> Result<(Grid, Option<usize>)> {
    let Some(first) = lines.iter().position(|line| !line.is_blank()) else {
        return Err(Error::Invalid("there is no position in it".into()));
    };
    let Some(header) = Header::parse(&lines[first]) else {
        return Ok((typed::read(lines, budget)?, None));
    };
    let rest = &lines[first + 1..];
    let as_file = mine_file::read(&header, rest, budget);

    // A header such as `5x2x3` is also a row, for someone who writes a hidden tile as `x`.
    let symbols = || rest.iter().flat_map(|line| line.text.chars());
    let hidden = || symbols().filter(|&symbol| Symbol::typed(symbol) == Some(Symbol::Hidden));
    if hidden().all(|symbol| symbol.eq_ignore_ascii_case(&'x')) {
        match (&as_file, typed::read(lines, budget)) {
            (Err(_), Ok(grid)) => return Ok((grid, None)),
            (Ok(file), Ok(grid)) if hidden().next().is_some() => {
                return Err(Error::Invalid(format!(
                    "line {} may be the header of a {} board, or the first row of a {} one; \
                     write hidden tiles as H",
                    header.line,
                    file.size(),
                    grid.size()
                )));
            }
            _ => budget.check()?,
        }
    }
    Ok((as_file?, Some(header.mines)))
}
