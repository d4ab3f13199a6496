//! The NumPy arrays that cross the boundary.

use numpy::ndarray::ArrayView1;
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use penrose_mines::Seen;
use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;

use crate::errors::raise;

pub type Indices<'py> = Bound<'py, PyArray1<i32>>;
pub type Unsigned<'py> = Bound<'py, PyArray1<u32>>;
pub type Floats<'py> = Bound<'py, PyArray1<f64>>;
pub type FloatRows<'py> = Bound<'py, PyArray2<f64>>;

/// An `int8` array whose every byte stands for a tile's state.
pub struct View(pub Vec<Seen>);

impl FromPyObject<'_, '_> for View {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let bytes: PyReadonlyArray1<i8> = array.extract()?;
        Seen::from_bytes(bytes.as_slice()?).map(Self).map_err(raise)
    }
}

pub fn view_array(py: Python<'_>, view: Vec<Seen>) -> Bound<'_, PyArray1<i8>> {
    Vec::from_iter(view.into_iter().map(Seen::to_byte)).into_pyarray(py)
}

/// Signed, since that is what SciPy takes without a copy.
pub fn indices<'py>(py: Python<'py>, values: &[u32]) -> Indices<'py> {
    PyArray1::from_iter(py, values.iter().map(|&value| value as i32))
}

/// A read-only array that shares a list with its `owner`, and keeps that alive.
pub fn lent<'py, T: PyClass<Frozen = True> + Sync>(
    owner: &Bound<'py, T>,
    list: fn(&T) -> &[u32],
) -> Unsigned<'py> {
    let view = ArrayView1::from(list(owner.get()));
    // SAFETY: Any shared borrow of the owner can reach the list, and a frozen class gives no other
    // kind. So the list stays in place until the owner is dropped, which the array prevents.
    let array = unsafe { PyArray1::borrow_from_array(&view, owner.clone().into_any()) };
    array.readwrite().make_nonwriteable();
    array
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
