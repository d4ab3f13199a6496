//! `.npz` and `.jsonl` files. Python opens them.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use penrose_formats::batch::{Batch, Rows, jsonl, npz};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::boards::provenance::Provenance;
use crate::errors::raise;
use crate::files::python_io::{File, items};
use crate::gil::{calling_back, within_budget};
use crate::tilings::tiling::Tiling;

type Parts<'py> = (
    Tiling,
    Bound<'py, PyArray2<bool>>,
    Bound<'py, PyArray1<i64>>,
    Provenance,
);

fn parts(
    py: Python<'_>,
    Batch {
        tiling,
        rows,
        provenance,
    }: Batch,
) -> PyResult<Parts<'_>> {
    let shape = [rows.starts.len(), tiling.graph().len()];
    let mines = rows.mines.into_pyarray(py).reshape(shape)?;
    Ok((
        Tiling(tiling),
        mines,
        rows.starts.into_pyarray(py),
        Provenance(provenance),
    ))
}

/// From a pair of arrays: the mines and the starts.
fn rows(pair: Bound<'_, PyAny>) -> PyResult<Rows> {
    let (mines, starts): (PyReadonlyArray2<bool>, PyReadonlyArray1<i64>) = pair.extract()?;
    Ok(Rows {
        mines: mines
            .as_array()
            .as_standard_layout()
            .as_slice()
            .unwrap_or_default()
            .into(),
        starts: starts.as_array().to_vec(),
    })
}

#[pyfunction]
pub fn npz_bytes(tiling: &Tiling, count: u64) -> u64 {
    npz::least_bytes(tiling.0.graph().len(), count)
}

#[pyfunction]
pub fn write_npz(
    py: Python<'_>,
    file: Py<PyAny>,
    spool: Py<PyAny>,
    tiling: &Tiling,
    provenance: &Provenance,
    count: usize,
    chunks: Py<PyIterator>,
) -> PyResult<()> {
    let can_seek = file.call_method0(py, "seekable")?.is_truthy(py)?;
    calling_back(py, |caller, budget| {
        let contents = npz::Contents {
            tiling: &tiling.0,
            provenance: &provenance.0,
            count,
            chunks: items(caller, &chunks, rows),
            spool: File(caller, &spool),
        };
        if can_seek {
            npz::write(File(caller, &file), contents, budget)
        } else {
            npz::write_to_stream(File(caller, &file), contents, budget)
        }
    })
}

#[pyfunction]
pub fn read_npz(py: Python<'_>, file: Py<PyAny>, memory: usize) -> PyResult<Parts<'_>> {
    parts(
        py,
        calling_back(py, |caller, budget| {
            npz::read(File(caller, &file), memory, budget)
        })?,
    )
}

#[pyfunction]
pub fn jsonl_bytes(tiling: &Tiling, count: u64) -> PyResult<u64> {
    jsonl::least_bytes(tiling.0.spec(), count).map_err(raise)
}

#[pyfunction]
pub fn jsonl_of(
    py: Python<'_>,
    tiling: &Tiling,
    provenance: &Provenance,
    chunk: Bound<'_, PyAny>,
) -> PyResult<Vec<u8>> {
    let rows = rows(chunk)?;
    within_budget(py, None, |_| {
        jsonl::encode(tiling.0.spec(), &rows, &provenance.0)
    })
}

#[pyfunction]
pub fn read_jsonl(py: Python<'_>, lines: Py<PyIterator>, memory: usize) -> PyResult<Parts<'_>> {
    let batch = calling_back(py, |caller, budget| {
        jsonl::read(items(caller, &lines, |line| line.extract()), memory, budget)
    });
    parts(py, batch?)
}
