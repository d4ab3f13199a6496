//! The NumPy arrays that cross the boundary.

use numpy::ndarray::ArrayView1;
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use penrose_mines::Seen;
use pyo3::PyClass;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;

use crate::allocator::make_room_for_small_objects;
use crate::errors::raise;
use crate::room::with_room;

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
        let bytes = bytes.as_slice()?;
        with_room(bytes.len(), || Seen::from_bytes(bytes))?
            .map(Self)
            .map_err(raise)
    }
}

pub fn collected<T: Element>(
    py: Python<'_>,
    values: impl ExactSizeIterator<Item = T>,
) -> PyResult<Bound<'_, PyArray1<T>>> {
    let values = with_room(values.len() * size_of::<T>(), || values.collect())?;
    Ok(array(py, values))
}

/// It cannot fail, so it suits the result of a move that has been made.
pub fn array<T: Element>(py: Python<'_>, values: Vec<T>) -> Bound<'_, PyArray1<T>> {
    make_room_for_small_objects();
    values.into_pyarray(py)
}

pub fn view_array(py: Python<'_>, view: Vec<Seen>) -> Bound<'_, PyArray1<i8>> {
    array(py, view.into_iter().map(Seen::to_byte).collect())
}

/// Signed, since that is what SciPy takes without a copy.
pub fn indices<'py>(py: Python<'py>, values: &[u32]) -> PyResult<Indices<'py>> {
    collected(py, values.iter().map(|&value| value as i32))
}

/// A read-only array that shares a list with its `owner`, and keeps that alive.
pub fn lent<'py, T: PyClass<Frozen = True> + Sync>(
    owner: &Bound<'py, T>,
    list: fn(&T) -> &[u32],
) -> Unsigned<'py> {
    make_room_for_small_objects();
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
    array(py, rows.into_flattened()).reshape(shape)
}
