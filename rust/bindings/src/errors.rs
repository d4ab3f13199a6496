//! Core errors as Python exceptions.

use penrose_core::Error;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    penrose,
    Timeout,
    PyTimeoutError,
    "A search ran out of time before it had a proven answer."
);

pyo3::create_exception!(
    penrose._core,
    NewerFormat,
    PyValueError,
    "Something stored was written by a later version."
);

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Invalid(_) => PyValueError::new_err(message),
        Error::NewerFormat(_) => NewerFormat::new_err(message),
        Error::NoSuchTile(_) => PyIndexError::new_err(message),
        Error::TooLarge(_) => PyMemoryError::new_err(message),
        Error::Timeout(_) | Error::Canceled => Timeout::new_err(message),
    }
}
