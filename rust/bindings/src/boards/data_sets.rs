//! Solutions and positions in bulk, written straight into NumPy's arrays.

use numpy::ndarray::ArrayViewMut1;
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use penrose_mines::graph::tile_set::TileSet;
use penrose_mines::position::data_sets::{self, Among, ViewChoice};
use penrose_mines::{Error, Tile};
use pyo3::prelude::*;

use crate::errors::raise;
use crate::threads::with_workers;
use crate::tilings::tiling::Tiling;

/// The mines and the first clicks.
pub type Boards<'py> = (PyReadonlyArray2<'py, bool>, PyReadonlyArray1<'py, i64>);

/// Writes the mines of a row, and returns its first click.
pub fn board_reader<'b>(
    boards: &'b Boards<'_>,
) -> impl Fn(usize, &mut TileSet) -> Tile + Send + Sync + use<'b> {
    let (mines, starts) = (boards.0.as_array(), boards.1.as_array());
    move |row, mined| {
        mined.read_mask(
            mines
                .row(row)
                .as_standard_layout()
                .as_slice()
                .expect("it is in order"),
        );
        starts[row] as Tile
    }
}

#[pyfunction]
pub fn fill_solutions(
    py: Python<'_>,
    tiling: &Tiling,
    boards: Boards,
    threads: usize,
    mut solved: PyReadwriteArray1<bool>,
    mut pair: PyReadwriteArray1<i64>,
    mut deep: PyReadwriteArray1<i64>,
) -> PyResult<()> {
    let (graph, board) = (tiling.0.graph(), board_reader(&boards));
    let (solved, pair, deep) = (
        solved.as_slice_mut()?,
        pair.as_slice_mut()?,
        deep.as_slice_mut()?,
    );
    with_workers(py, threads, None, None, |workers| {
        data_sets::solve_many(
            graph,
            &board,
            (&mut *solved, &mut *pair, &mut *deep),
            workers,
        )
    })
}

#[derive(FromPyObject)]
pub enum Stalled {
    Any(bool),
    Level(String),
}

#[pyfunction]
pub fn fill_views(
    tiling: &Tiling,
    boards: Boards,
    first: u64,
    seed: u64,
    stalled: Stalled,
    threads: usize,
    mut views: PyReadwriteArray2<i8>,
) -> PyResult<()> {
    let (graph, views) = (tiling.0.graph(), views.as_slice_mut()?);
    let among = match &stalled {
        Stalled::Any(false) => Among::Clicks,
        Stalled::Any(true) => Among::Stalls,
        Stalled::Level(level) => level.parse().map_err(raise)?,
    };
    let mask = match stalled {
        Stalled::Any(_) => r#"~s.solved | (s.stalls["pair"] + s.stalls["deep"] > 0)"#.into(),
        Stalled::Level(level) => format!("s.stalls[{level:?}] > 0"),
    };
    let (board, draw) = (board_reader(&boards), ViewChoice { seed, first, among });
    with_workers(boards.0.py(), threads, None, None, |workers| {
        data_sets::views(graph, &board, draw, views, workers).map_err(|error| match error {
            Error::Invalid(cause) => Error::Invalid(format!(
                "{cause}; keep those that do with: s = boards.solve(); boards = boards[{mask}]"
            )),
            other => other,
        })
    })
}

/// `views` and `mines` must have been checked.
#[pyfunction]
pub fn fill_probabilities(
    tiling: &Tiling,
    views: PyReadonlyArray2<i8>,
    mines: PyReadonlyArray1<u32>,
    threads: usize,
    timeout: Option<f64>,
    mut probabilities: PyReadwriteArray2<f64>,
) -> PyResult<()> {
    let (graph, probabilities) = (tiling.0.graph(), probabilities.as_slice_mut()?);
    let (py, views, mines) = (views.py(), views.as_array(), mines.as_slice()?);
    let position = |row, view: &mut [i8]| {
        ArrayViewMut1::from(view).assign(&views.row(row));
        // There is one count, or one for each view.
        mines[row % mines.len()] as usize
    };
    with_workers(py, threads, timeout, None, |workers| {
        data_sets::analyze_many(graph, position, probabilities, workers)
    })
}
