//! A position from another game: a `.mine` file, or rows as people type and paste them.
//!
//! `layout` takes off whatever stands around the tiles, in each way that is well formed, and `choice`
//! demands that exactly one of those readings is possible.

mod chat;
mod choice;
mod frame;
mod labels;
mod layout;
mod lines;
mod list;
mod mine_file;
mod numbers;
mod rows;
mod spacing;
mod symbol;
mod typed;

use penrose_mines::phrases::{counted, with_commas};
use penrose_mines::{Budget, Error, Result, Seen, ensure};
use penrose_tilings::TilingSpec;

use lines::{Line, is_filler};
use mine_file::Header;
use rows::Grid;
use symbol::{MUTE_SIGN, Symbol};

pub use lines::MAX_BYTES;

/// What `penrose analyze` prints beside a board that wraps, and one with mute tiles.
const NOTES: [&str; 2] = ["(opposite sides are joined)", "(? is mute)"];

#[derive(Debug, PartialEq)]
pub struct ParsedPosition {
    pub spec: TilingSpec,
    pub view: Vec<Seen>,
    pub mines: Option<usize>,
    pub flags: Vec<bool>,
}

/// `mines` takes the place of any total in the text. The clues may contradict each other.
pub fn read(text: &str, mines: Option<usize>, budget: &mut Budget) -> Result<ParsedPosition> {
    ensure!(
        text.len() <= MAX_BYTES,
        "a position has at most {} bytes",
        with_commas(MAX_BYTES)
    );
    let mut lines = lines::of_position(text, budget)?;
    let [wrap, has_mute] = NOTES.map(|note| lines.iter().any(|line| line.text.contains(note)));
    for line in &mut lines {
        for note in NOTES {
            (line.text).truncate(line.text.find(note).unwrap_or(line.text.len()));
        }
        if has_mute {
            line.text = line.text.replace('?', &MUTE_SIGN.to_string());
        }
    }
    let (grid, stated) = match in_mine_file(&lines, budget)? {
        Some((grid, total)) => (grid, Some(total)),
        None => {
            chat::simplify(&mut lines, budget)?;
            let readings = layout::readings(&lines, budget)?;
            (choice::only_one(&readings, wrap, budget)?, None)
        }
    };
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
        spec: grid.spec(wrap)?,
        view: grid.view(),
        mines,
        flags: grid
            .symbols
            .iter()
            .map(|&symbol| symbol == Symbol::Flag)
            .collect(),
    })
}

/// With its mine total. `None` if the text is no `.mine` file.
fn in_mine_file(lines: &[Line], budget: &mut Budget) -> Result<Option<(Grid, usize)>> {
    let lines: &[Line] = &lines.iter().map(Line::unquoted).collect::<Vec<_>>();
    let Some(first) = lines.iter().position(|line| !line.is_blank()) else {
        return Err(Error::Invalid("there is no position in it".into()));
    };
    let Some(header) = Header::parse(&lines[first]) else {
        return Ok(None);
    };
    let rest = &lines[first + 1..];
    let as_file = mine_file::read(&header, rest, budget);

    // A header such as `5x2x3` is also a row, for someone who writes a hidden tile as `x`.
    let symbols = || rest.iter().flat_map(|line| line.text.chars());
    if symbols().all(|symbol| is_filler(symbol) || "012345678xXfF*.".contains(symbol)) {
        match (&as_file, typed::read(lines, budget)) {
            (Err(_), Ok(_)) => return Ok(None),
            (Ok(file), Ok(grid)) if symbols().any(|it| it.eq_ignore_ascii_case(&'x')) => {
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
    Ok(Some((as_file?, header.mines)))
}
