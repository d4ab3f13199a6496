//! The NumPy arrays that cross the boundary.

use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

pub type Indices<'py> = Bound<'py, PyArray1<i32>>;
pub type Floats<'py> = Bound<'py, PyArray1<f64>>;
pub type FloatRows<'py> = Bound<'py, PyArray2<f64>>;
pub type View<'py> = PyReadonlyArray1<'py, i8>;

/// Signed, since that is what SciPy takes without a copy.
pub fn indices<'py>(py: Python<'py>, values: &[u32]) -> Indices<'py> {
    PyArray1::from_iter(py, values.iter().map(|&value| value as i32))
}

/// NumPy does not own the memory, so it will not let the array be made writeable again.
pub fn read_only<T: Element>(py: Python<'_>, values: Vec<T>) -> Bound<'_, PyArray1<T>> {
    let array = values.into_pyarray(py);
    array.readwrite().make_nonwriteable();
    array
}

pub fn float_rows<const WIDTH: usize>(
    py: Python<'_>,
    rows: Vec<[f64; WIDTH]>,
) -> PyResult<FloatRows<'_>> {
    let shape = [rows.len(), WIDTH];
    rows.into_flattened().into_pyarray(py).reshape(shape)
}
