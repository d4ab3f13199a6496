//! A task's question and worked solution.

use std::fmt::Write;

use itertools::Itertools;

use super::maker::Ask;
use super::reader::Reader;
use crate::board::Seen;
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::work::Budget;

/// How the tasks on one graph are put.
pub struct Wording<'g> {
    pub graph: &'g Graph,
    /// The columns of a grid, which is shown as a table.
    pub columns: Option<usize>,
    pub wraps: bool,
    pub ask: Ask,
}

/// A to Z, then AA, as in a spreadsheet.
fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map_or(String::new(), letters);
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

impl Wording<'_> {
    pub fn name(&self, tile: Tile) -> String {
        match self.columns {
            Some(columns) => format!(
                "{}{}",
                letters(tile as usize % columns),
                tile as usize / columns + 1
            ),
            None => format!("T{tile}"),
        }
    }

    fn names(&self, tiles: impl Iterator<Item = Tile>) -> String {
        tiles.map(|tile| self.name(tile)).join(", ")
    }

    pub fn answer(&self, tiles: impl Iterator<Item = Tile>) -> String {
        format!("<answer>{}</answer>", self.names(tiles))
    }

    pub fn question(&self, view: &[Seen], total: Option<usize>) -> String {
        let (opening, request) = match self.ask {
            Ask::Position => (
                "This is a position from a game of minesweeper.",
                "Name every hidden tile that is certainly safe: one that has no mine in any \
                 arrangement of mines that fits all of the above. There is at least one. You \
                 cannot open tiles to learn more.",
            ),
            Ask::Puzzle => (
                "This is a minesweeper puzzle.",
                "Exactly one arrangement of mines fits all of the above. Name every tile that has \
                 a mine in it.",
            ),
        };
        let total = total.map_or(
            "The number of mines on the board is not given.".into(),
            |it| {
                format!(
                    "The counter, which is the exact number of mines on the whole board, is {it}."
                )
            },
        );
        let position = self
            .columns
            .map_or_else(|| self.list(view), |it| self.table(view, it));
        format!(
            "{opening} Each hidden tile either has one mine or is safe. An open tile is safe, and its \
             number, the clue, tells exactly how many of its neighbors have a mine.\n\n{position}\n\
             {total}\n\n{request}\n\nEnd with your final answer in this form, with the tiles in any \
             order: <answer>NAME, NAME, ...</answer>"
        )
    }

    fn table(&self, view: &[Seen], columns: usize) -> String {
        let rows = view.len() / columns;
        let wrapping = match self.wraps {
            true => {
                " The grid wraps around: the first and last columns are next to each other, and so are the first and last rows."
            }
            false => "",
        };
        let mut text = format!(
            "The board is a grid of {columns} columns and {rows} rows. Tiles are neighbors if they \
             share a side or a corner.{wrapping} A tile's name is its column and its row, so the \
             top left one is A1. A hidden tile is shown as #.\n\n"
        );
        let (margin, cell) = (rows.to_string().len(), letters(columns - 1).len() + 1);
        let mut put_row = |label: &str, cells: &mut dyn Iterator<Item = String>| {
            let _ = write!(text, "{label:>margin$} |");
            cells.for_each(|it| _ = write!(text, "{it:>cell$}"));
            text.push('\n');
        };
        put_row("", &mut (0..columns).map(letters));
        for (number, row) in (1..).zip(view.chunks(columns)) {
            let sign = |seen: &Seen| seen.clue().map_or("#".into(), |it| it.to_string());
            put_row(&number.to_string(), &mut row.iter().map(sign));
        }
        text
    }

    fn list(&self, view: &[Seen]) -> String {
        let is_hidden = |tile: &Tile| view[*tile as usize].is_hidden();
        let mut text = format!(
            "The board is not a square grid, so each clue is listed with all its hidden neighbors.\n\n\
             Hidden tiles: {}\n\n",
            self.names(self.graph.tiles().filter(is_hidden))
        );
        for (tile, seen) in self.graph.tiles().zip(view) {
            let mut hidden = self
                .graph
                .neighbors(tile)
                .iter()
                .copied()
                .filter(is_hidden)
                .peekable();
            if let Some(clue) = seen.clue().filter(|_| hidden.peek().is_some()) {
                let _ = writeln!(
                    text,
                    "{} shows {clue} and touches {}",
                    self.name(tile),
                    self.names(hidden)
                );
            }
        }
        text
    }

    pub fn solution(
        &self,
        view: &[Seen],
        total: Option<usize>,
        budget: &mut Budget,
    ) -> Result<String> {
        let (steps, ending) = match self.ask {
            Ask::Position => (
                Reader::steps_to_safe_tiles(self.graph, view, total, budget)?,
                "Each other hidden tile has a mine in some arrangement that fits.",
            ),
            Ask::Puzzle => (
                Reader::steps(self.graph, view, total, budget)?,
                "That decides every tile.",
            ),
        };
        let (mut text, mut named) = (String::new(), Vec::<Tile>::new());
        for (number, step) in (1..).zip(&steps) {
            let _ = writeln!(
                text,
                "{number}. {}",
                step.described(&|tile| self.name(tile))
            );
            named.extend(if self.ask == Ask::Position {
                &step.safe
            } else {
                &step.mined
            });
        }
        Ok(format!(
            "{text}{ending}\n{}",
            self.answer(named.into_iter().sorted())
        ))
    }
}
