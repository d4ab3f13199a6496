//! Batches as JSON Lines. Python opens the files.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use penrose_formats::batch::{Rows, jsonl};
use penrose_mines::work::memory;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::boards::provenance::Provenance;
use crate::errors::raise;
use crate::gil::{calling_back, within_budget};
use crate::room::{Bytes, with_room};
use crate::tilings::tiling::Tiling;

/// What writing one board's line takes at most.
const LINE_BYTES_PER_TILE: usize = 32;

/// The tiling, the mines, the starts and the provenance.
type Batch<'py> = (
    Tiling,
    Bound<'py, PyArray2<bool>>,
    Bound<'py, PyArray1<i64>>,
    Provenance,
);

#[pyfunction]
pub fn jsonl_bytes(tiling: &Tiling, count: u64) -> PyResult<u64> {
    jsonl::least_bytes(tiling.0.spec(), count).map_err(raise)
}

#[pyfunction]
pub fn jsonl_of(
    py: Python<'_>,
    tiling: &Tiling,
    provenance: &Provenance,
    chunk: (PyReadonlyArray2<bool>, PyReadonlyArray1<i64>),
) -> PyResult<Bytes> {
    let (mines, starts) = (chunk.0.as_array(), chunk.1.as_array());
    let rows = with_room(mines.len() + size_of::<i64>() * starts.len(), || Rows {
        mines: mines.iter().copied().collect(),
        starts: starts.to_vec(),
    })?;
    within_budget(py, None, |_| {
        memory::set_aside(LINE_BYTES_PER_TILE * tiling.0.graph().len())?;
        jsonl::encode(tiling.0.spec(), &rows, &provenance.0).map(Bytes)
    })
}

#[pyfunction]
pub fn read_jsonl(py: Python<'_>, lines: Py<PyIterator>, memory: usize) -> PyResult<Batch<'_>> {
    let batch = calling_back(py, |caller, budget| {
        jsonl::read(caller.lines(&lines), memory, budget)
    })?;
    let Rows { mines, starts } = batch.rows;
    let shape = [starts.len(), batch.tiling.graph().len()];
    Ok((
        Tiling(batch.tiling),
        mines.into_pyarray(py).reshape(shape)?,
        starts.into_pyarray(py),
        Provenance(batch.provenance),
    ))
}
