//! Positions in bulk, written straight into NumPy's arrays.

use numpy::ndarray::ArrayViewMut1;
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2};
use penrose_mines::Tile;
use penrose_mines::position::data_sets::{self, ViewChoice};
use pyo3::prelude::*;

use crate::threads::with_workers;
use crate::tilings::tiling::Tiling;

#[pyfunction]
pub fn fill_views(
    py: Python<'_>,
    tiling: &Tiling,
    boards: (PyReadonlyArray2<bool>, PyReadonlyArray1<i64>, u64),
    seed: u64,
    stalled: bool,
    threads: usize,
    mut views: PyReadwriteArray2<i8>,
) -> PyResult<()> {
    let (graph, views) = (tiling.0.graph(), views.as_slice_mut()?);
    let (mines, starts, first) = (boards.0.as_array(), boards.1.as_array(), boards.2);
    let board = |row, mined: &mut Vec<Tile>| {
        let tiles = (0..).zip(mines.row(row));
        mined.extend(tiles.filter_map(|(tile, &mine)| mine.then_some(tile)));
        starts[row] as Tile
    };
    let draw = ViewChoice {
        seed,
        first,
        stalled,
    };
    with_workers(py, threads, None, None, |workers| {
        data_sets::views(graph, board, draw, views, workers)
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
