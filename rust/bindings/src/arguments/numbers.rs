//! Callers' arrays of numbers, checked and read where they lie, in any of the usual types.

use numpy::ndarray::{ArrayViewD, Axis};
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyUntypedArray};
use penrose_mines::Budget;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyRange, PySlice, PyType};

use crate::arguments::shown::{shown, tuple_of};
use crate::gil::within_budget;

pub type Array<'py> = Bound<'py, PyUntypedArray>;
/// A side that is `None` may have any length.
type Shape = Vec<Option<usize>>;

pub fn as_array<'py>(values: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    static ASARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let asarray = ASARRAY.import(values.py(), "numpy", "asarray")?;
    Ok(asarray.call1((values,))?.cast_into()?)
}

/// The entries in order, as another type.
pub fn entries<T: Element + Copy>(array: &Array) -> PyResult<Vec<T>> {
    let converted = array.call_method1("astype", (numpy::dtype::<T>(array.py()), "C"))?;
    Ok(converted.cast_into::<PyArrayDyn<T>>()?.to_vec()?)
}

pub fn is_real(value: &Bound<PyAny>) -> PyResult<bool> {
    static REAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    value.is_instance(REAL.import(value.py(), "numbers", "Real")?)
}

pub fn is_numpy_bool(value: &Bound<PyAny>) -> bool {
    static BOOL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = value.py();
    let kind = BOOL.get_or_init(py, || numpy::dtype::<bool>(py).typeobj().unbind());
    value.get_type().is(kind)
}

/// The values in any type, once it is sure that converting them will not round or wrap.
#[pyfunction]
#[pyo3(signature = (name, values, shape, low, high, or_shape=None))]
pub fn whole_array<'py>(
    name: &str,
    values: &Bound<'py, PyAny>,
    shape: Shape,
    low: i64,
    high: i64,
    or_shape: Option<Shape>,
) -> PyResult<Array<'py>> {
    let array = shaped(name, values, &shape, or_shape.as_ref())?;
    let (py, dtype) = (values.py(), array.dtype());
    let misfit = match dtype.kind() {
        b'b' if low <= 0 && 0 < high => None,
        // A long double may have a fraction that `f64` drops.
        kind if kind == b'O' || dtype.itemsize() > 8 => object_misfit(name, &array, low, high)?,
        _ => with_numbers::<f64, _>(&array, |numbers| {
            within_budget(py, None, |budget| numbers.misfit(low, high, budget))
        })?,
    };
    let Some(at) = misfit else {
        return Ok(array);
    };
    let entry = array.call_method1("item", (at,))?;
    let mut place = Vec::new();
    array.shape().iter().rfold(at, |rest, side| {
        place.insert(0, (rest % side).to_string());
        rest / side
    });
    let mut message = format!(
        "{name} must hold whole numbers from {low} to {high}, not {} (at index {})",
        shown(&entry)?,
        place.join(", ")
    );
    if low < 0 && dtype.kind() == b'u' && entry.eq(u64::MAX >> (64 - 8 * dtype.itemsize()))? {
        message += &format!("; -1 wraps to that in {dtype}, so use .astype(int) first");
    }
    Err(PyValueError::new_err(message))
}

fn shaped<'py>(
    name: &str,
    values: &Bound<'py, PyAny>,
    shape: &Shape,
    or_shape: Option<&Shape>,
) -> PyResult<Array<'py>> {
    let py = values.py();
    let spelled = |shape: &Shape| {
        let side = |side: &Option<usize>| side.map_or("count".into(), |side| side.to_string());
        tuple_of(shape.iter().map(side))
    };
    let refuse = |rest: String| {
        PyValueError::new_err(format!("{name} must have shape {}{rest}", spelled(shape)))
    };
    // NumPy would first spell out something lazy, such as a vast range.
    if values.is_instance_of::<PyRange>() {
        let most = shape.first().copied().flatten().unwrap_or(0);
        let beyond = PySlice::new(py, most as isize, isize::MAX, 1);
        if values.get_item(beyond)?.is_truthy()? {
            return Err(refuse(format!(", not that of {}", shown(values)?)));
        }
    }
    if !values.is_exact_instance_of::<PyUntypedArray>() && values.hasattr("_mask")? {
        let masked = py
            .import("numpy.ma")?
            .call_method1("is_masked", (values,))?;
        if masked.is_truthy()? {
            let message = format!("{name} must have no masked entries; fill them in first");
            return Err(PyValueError::new_err(message));
        }
    }
    let array = match as_array(values) {
        Err(error) if error.is_instance_of::<PyValueError>(py) => {
            return Err(refuse(", not a ragged one".into()));
        }
        other => other?,
    };
    let kind = array.dtype().kind();
    if !b"biufO".contains(&kind) || (kind == b'O' && array.ndim() == 0) {
        let message = format!("{name} must be an array of numbers, not {}", shown(values)?);
        return Err(PyTypeError::new_err(message));
    }
    let fits = |shape: &Shape| {
        let mut sides = shape.iter().zip(array.shape());
        shape.len() == array.ndim() && sides.all(|(wanted, &side)| wanted.unwrap_or(side) == side)
    };
    if fits(shape) || or_shape.is_some_and(fits) {
        return Ok(array);
    }
    if let ([None, Some(width)], [0]) = (&shape[..], array.shape()) {
        // An empty list cannot say how long its rows would be.
        return Ok(array.call_method1("reshape", (0, width))?.cast_into()?);
    }
    let other = or_shape.map_or(String::new(), |other| format!(" or {}", spelled(other)));
    Err(refuse(format!("{other}, not {}", tuple_of(array.shape()))))
}

/// Python compares these entries, so none is rounded.
fn object_misfit(name: &str, array: &Array, low: i64, high: i64) -> PyResult<Option<usize>> {
    let mut misfit = None;
    for (at, entry) in array.getattr("flat")?.try_iter()?.enumerate() {
        let entry = entry?;
        array.py().check_signals()?;
        if !is_numpy_bool(&entry) && !is_real(&entry)? {
            let message = format!("{name} must hold numbers, not {}", shown(&entry)?);
            return Err(PyTypeError::new_err(message));
        }
        if misfit.is_none() && !(entry.ge(low)? && entry.le(high)? && entry.rem(1)?.eq(0)?) {
            misfit = Some(at);
        }
    }
    Ok(misfit)
}

/// An array, whatever the type of its entries.
pub trait Numbers: Sync {
    /// The place of the first entry that is no whole number from `low` to `high`.
    fn misfit(&self, low: i64, high: i64, budget: &mut Budget) -> Misfit;
    fn read_row(&self, row: usize, into: &mut [i8]);
}

type Misfit = penrose_mines::Result<Option<usize>>;

macro_rules! read_in_place {
    ($($kind:ty),+) => {
        $(impl Numbers for ArrayViewD<'_, $kind> {
            fn misfit(&self, low: i64, high: i64, budget: &mut Budget) -> Misfit {
                let fits = |&entry: &$kind| {
                    let whole = entry as i64;
                    (low <= whole) & (whole <= high) & (whole as $kind == entry)
                };
                for (number, line) in self.rows().into_iter().enumerate() {
                    budget.spend(1 + line.len() / 64)?;
                    // With no early exit, this takes many entries at once.
                    if !line.fold(true, |all, entry| all & fits(entry)) {
                        let at = line.iter().position(|entry| !fits(entry));
                        return Ok(at.map(|at| number * line.len() + at));
                    }
                }
                Ok(None)
            }

            fn read_row(&self, row: usize, into: &mut [i8]) {
                let entries = self.index_axis(Axis(0), row);
                into.iter_mut().zip(&entries).for_each(|(slot, &entry)| *slot = entry as i8);
            }
        })+

        /// An array of a rarer type, or an unaligned one, is first copied as `Otherwise`.
        pub fn with_numbers<Otherwise: Element, T>(
            array: &Array,
            read: impl FnOnce(&dyn Numbers) -> PyResult<T>,
        ) -> PyResult<T> {
            $(if array.is_aligned() && let Ok(typed) = array.cast::<PyArrayDyn<$kind>>() {
                return read(&typed.try_readonly()?.as_array());
            })+
            let copy = array.call_method1("astype", (numpy::dtype::<Otherwise>(array.py()),))?;
            with_numbers::<Otherwise, T>(copy.cast()?, read)
        }
    };
}

read_in_place!(i8, i64, i32, i16, u8, f64, f32);
