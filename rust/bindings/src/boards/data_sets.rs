//! Positions in bulk, written straight into NumPy's arrays, and the rows that an index picks.

use numpy::prelude::*;
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2};
use penrose_mines::Tile;
use penrose_mines::phrases::with_commas;
use penrose_mines::position::data_sets::{self, ViewChoice};
use penrose_mines::work::threads::Workers;
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyRange, PySlice};

use crate::arguments::numbers::{Array, as_array, entries, with_numbers};
use crate::arguments::shown::{shown, tuple_of};
use crate::gil::{duration, without_gil};
use crate::tilings::tiling::Tiling;

fn with_workers(
    py: Python<'_>,
    threads: usize,
    timeout: Option<f64>,
    work: impl FnOnce(Workers) -> penrose_mines::Result<()> + Send,
) -> PyResult<()> {
    without_gil(py, |caller| {
        work(Workers {
            threads,
            timeout: duration(timeout),
            should_stop: &|_| caller.says_stop(),
        })
    })
}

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
    with_workers(py, threads, None, |workers| {
        data_sets::views(graph, board, draw, views, workers)
    })
}

/// `views` and `mines` must have been checked.
#[pyfunction]
pub fn fill_probabilities(
    tiling: &Tiling,
    views: Array,
    mines: Array,
    threads: usize,
    timeout: Option<f64>,
    mut probabilities: PyReadwriteArray2<f64>,
) -> PyResult<()> {
    let (graph, probabilities) = (tiling.0.graph(), probabilities.as_slice_mut()?);
    // There is one count, or one for each view.
    let mines = entries::<u32>(&mines)?;
    with_numbers::<i8, _>(&views, |numbers| {
        let position = |row, view: &mut [i8]| {
            numbers.read_row(row, view);
            mines[row % mines.len()] as usize
        };
        with_workers(views.py(), threads, timeout, |workers| {
            data_sets::analyze_many(graph, position, probabilities, workers)
        })
    })
}

/// The rows that a list of indices or a mask picks from so many, and whether they follow each
/// other without a gap.
#[pyfunction]
pub fn picked_rows<'py>(
    index: &Bound<'py, PyAny>,
    count: usize,
) -> PyResult<(Bound<'py, PyArray1<i64>>, bool)> {
    let (py, array, batch) = (index.py(), index_array(index, count)?, with_commas(count));
    let rows: Vec<i64> = if array.dtype().kind() == b'b' {
        if array.len() != count {
            let given = with_commas(array.len());
            return Err(PyIndexError::new_err(format!(
                "a mask as an index must have an entry for each board: {batch}, not {given}"
            )));
        }
        let mask = (0..).zip(entries::<bool>(&array)?);
        mask.filter_map(|(row, is_in)| is_in.then_some(row))
            .collect()
    } else {
        // As floats, numbers that would wrap stay out of range.
        let (given, count) = (entries::<f64>(&array)?, count as f64);
        if let Some(at) = given.iter().position(|row| !(-count..count).contains(row)) {
            let row = shown(&array.call_method1("item", (at,))?)?;
            let message = format!("there is no board {row} in a batch of {batch}");
            return Err(PyIndexError::new_err(message));
        }
        let from_front = |row: f64| row.rem_euclid(count) as i64;
        given.into_iter().map(from_front).collect()
    };
    let is_unbroken = !rows.is_empty() && rows.is_sorted_by(|&row, &next| next == row + 1);
    Ok((rows.into_pyarray(py), is_unbroken))
}

fn index_array<'py>(index: &Bound<'py, PyAny>, count: usize) -> PyResult<Array<'py>> {
    let py = index.py();
    let array = if index.is_instance_of::<PyRange>() {
        // So much of a vast range is enough to run out of the batch.
        as_array(&index.get_item(PySlice::new(py, 0, 2 * count as isize + 1, 1))?)
    } else {
        as_array(index)
    };
    match array {
        Ok(array) if array.ndim() > 1 => Err(PyIndexError::new_err(format!(
            "an index must have one dimension, not shape {}",
            tuple_of(array.shape())
        ))),
        Ok(array) if array.is_empty() || b"biu".contains(&array.dtype().kind()) => Ok(array),
        Err(error) if !error.is_instance_of::<PyValueError>(py) => Err(error),
        _ => Err(PyTypeError::new_err(format!(
            "an index must hold whole numbers or be a mask of bools, not {}",
            shown(index)?
        ))),
    }
}
