//! Puzzles for paper. Their arrays cross as bytes, which Python can hash and cannot change.

use penrose_mines::Seen;
use penrose_mines::puzzle::{self, PuzzleRequest};
use penrose_pictures::svg;
use pyo3::prelude::*;

use crate::gil::within_budget;
use crate::room::{Bytes, Text};
use crate::tilings::tiling::Tiling;

/// The view and the mines.
#[pyfunction]
pub fn make_puzzle(
    py: Python<'_>,
    tiling: &Tiling,
    mines: usize,
    logic: &str,
    counter: bool,
    seed: u64,
    timeout: Option<f64>,
) -> PyResult<(Bytes, Bytes)> {
    within_budget(py, timeout, |budget| {
        let request = PuzzleRequest {
            mines,
            logic: logic.parse()?,
            counter,
            seed,
        };
        let made = puzzle::make(tiling.0.graph(), &request, budget)?;
        let mines = made.minefield.mines().iter();
        Ok((
            Bytes(made.view.iter().map(|seen| seen.to_byte() as u8).collect()),
            Bytes(mines.map(|&mine| mine.into()).collect()),
        ))
    })
}

#[pyfunction]
pub fn puzzle_svg(
    py: Python<'_>,
    tiling: &Tiling,
    view: &[u8],
    mines: &[u8],
    counter: bool,
    solution: bool,
) -> PyResult<Text> {
    within_budget(py, None, |budget| {
        let bytes: Vec<i8> = view.iter().map(|&clue| clue as i8).collect();
        let mines: Vec<bool> = mines.iter().map(|&mine| mine != 0).collect();
        let total = counter.then(|| mines.iter().filter(|&&mine| mine).count());
        let answer = solution.then_some(&mines[..]);
        svg::of_puzzle(&tiling.0, &Seen::from_bytes(&bytes)?, answer, total, budget).map(Text)
    })
}
