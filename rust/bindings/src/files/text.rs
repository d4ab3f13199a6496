//! Decodes text, and finds the boards in it.

use penrose_formats::batch::jsonl;
use penrose_formats::code::{self, CodeList};
use penrose_formats::{Coded, TilingCache};
use penrose_mines::work::memory;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::boards::board::Board;
use crate::boards::puzzle::Puzzle;
use crate::errors::raise;
use crate::gil::{calling_back, within_budget};
use crate::room::{BYTES_PER_CHARACTER, Text, with_room};

/// Decodes one file, a piece at a time: as UTF-8, or as UTF-16 if it has that byte-order mark.
/// Any other byte becomes U+FFFD.
#[pyclass(module = "penrose._core")]
pub struct TextDecoder(encoding_rs::Decoder);

#[pymethods]
impl TextDecoder {
    #[new]
    fn new() -> Self {
        Self(encoding_rs::UTF_8.new_decoder())
    }

    fn decode(&mut self, data: &[u8], is_last: bool) -> PyResult<Text> {
        let room = self.0.max_utf8_buffer_length(data.len());
        let room = room.expect("a piece is small");
        let mut text = with_room(room, || String::with_capacity(room))?;
        // With that much room, it takes all of the data.
        let _ = self.0.decode_to_string(data, &mut text, is_last);
        Ok(Text(text))
    }
}

#[pyfunction]
pub fn check_version(what: &str, version: u64, newest: u64) -> PyResult<()> {
    penrose_formats::check_version(what, version, newest).map_err(raise)
}

#[pyfunction]
pub fn has_code(py: Python<'_>, text: &str) -> PyResult<bool> {
    within_budget(py, None, |budget| {
        memory::set_aside(BYTES_PER_CHARACTER * text.len())?;
        code::has_code(text, budget)
    })
}

#[derive(IntoPyObject)]
pub enum BoardOrPuzzle {
    Board(Board),
    Puzzle(Puzzle),
}

impl From<Coded> for BoardOrPuzzle {
    fn from(coded: Coded) -> Self {
        match coded {
            Coded::Board(board) => Self::Board(Board(board)),
            Coded::Puzzle(puzzle) => Self::Puzzle(puzzle.into()),
        }
    }
}

/// The one board or puzzle in a text.
#[pyfunction]
pub fn coded_in(py: Python<'_>, text: &str) -> PyResult<BoardOrPuzzle> {
    within_budget(py, None, |budget| {
        memory::set_aside(BYTES_PER_CHARACTER * text.len().min(code::MAX_LENGTH))?;
        code::coded_in(text, &mut TilingCache::default(), budget)
    })
    .map(BoardOrPuzzle::from)
}

/// The boards in JSON Lines, or the boards and puzzles in a list of codes, read as they are asked for.
#[pyclass(module = "penrose._core")]
pub struct BoardsInText {
    lines: Py<PyIterator>,
    codes: Option<CodeList>,
    cache: TilingCache,
}

#[pymethods]
impl BoardsInText {
    #[new]
    fn new(lines: Py<PyIterator>, is_jsonl: bool) -> Self {
        Self {
            lines,
            codes: (!is_jsonl).then(CodeList::default),
            cache: TilingCache::default(),
        }
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<BoardOrPuzzle>> {
        let Self {
            lines,
            codes,
            cache,
        } = self;
        let found = calling_back(py, |caller, budget| {
            let mut lines = caller.lines(lines);
            match codes {
                Some(codes) => codes.next(&mut lines, cache, budget),
                None => lines
                    .next()
                    .map(|line| Ok(Coded::Board(jsonl::decode(&line, cache, budget)?.0)))
                    .transpose(),
            }
        });
        Ok(found?.map(BoardOrPuzzle::from))
    }
}
