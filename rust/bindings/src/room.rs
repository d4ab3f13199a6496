//! Values that cross the boundary, with a `MemoryError` where there is no room for them.
//!
//! PyO3 and rust-numpy panic if Python cannot allocate a string, a list or an array.

use penrose_mines::Error;
use penrose_mines::work::memory;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::allocator::SMALL_OBJECTS;
use crate::errors::raise;

/// Python takes memory from the system in steps of up to this size.
const PYTHON_STEP: usize = 2 << 20;
/// A number in a list, and a tuple of a name and a number.
pub const BYTES_PER_NUMBER: usize = 48;
pub const BYTES_PER_PAIR: usize = 192;
/// What reading takes for each byte of a text, if the text is as wasteful as can be.
pub const BYTES_PER_CHARACTER: usize = 16;

/// Runs short work that allocates up to so many bytes.
#[inline]
pub fn with_room<T>(bytes: usize, work: impl FnOnce() -> T) -> PyResult<T> {
    memory::guarded(|| memory::set_aside(bytes).map(|()| work())).map_err(raise)
}

/// To be called just before a result becomes Python objects of up to so many bytes.
pub fn check_room_in_python(bytes: usize) -> PyResult<()> {
    let fits = memory::fits(bytes + SMALL_OBJECTS + PYTHON_STEP.min(bytes));
    fits.then_some(()).ok_or_else(|| raise(Error::OutOfMemory))
}

pub struct Text(pub String);

impl<'py> IntoPyObject<'py> for Text {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyString::from_bytes(py, self.0.as_bytes())
    }
}

pub struct Bytes(pub Vec<u8>);

impl<'py> IntoPyObject<'py> for Bytes {
    type Target = PyBytes;
    type Output = Bound<'py, PyBytes>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyBytes::new_with(py, self.0.len(), |bytes| {
            bytes.copy_from_slice(&self.0);
            Ok(())
        })
    }
}

/// An argument that may have very many items.
pub struct List<T>(pub Vec<T>);

impl<'py, T: FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for List<T> {
    type Error = PyErr;

    fn extract(list: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let count = list.len()?;
        with_room(count.saturating_mul(size_of::<T>()), || {
            let mut items = Vec::with_capacity(count);
            for item in list.try_iter()? {
                memory::check().map_err(raise)?;
                items.push(item?.extract().map_err(Into::<PyErr>::into)?);
            }
            Ok(Self(items))
        })?
    }
}
