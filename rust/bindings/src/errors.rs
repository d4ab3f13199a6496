//! Core errors as Python exceptions.

use penrose_mines::Error;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::allocator::make_room_for_small_objects;

pyo3::create_exception!(
    penrose,
    Timeout,
    PyTimeoutError,
    "A search ran out of time before it had a proven answer."
);
pyo3::create_exception!(
    penrose,
    TooTangled,
    PyMemoryError,
    "A position cannot be worked out within the memory limit."
);
pyo3::create_exception!(
    penrose,
    Impossible,
    PyValueError,
    "It is proved that no board fits the request."
);
pyo3::create_exception!(
    penrose._core,
    NewerFormat,
    PyValueError,
    "Something stored was written by a later version."
);

pub fn export(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("Timeout", py.get_type::<Timeout>())?;
    module.add("TooTangled", py.get_type::<TooTangled>())?;
    module.add("NewerFormat", py.get_type::<NewerFormat>())?;
    module.add("Impossible", py.get_type::<Impossible>())
}

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    make_room_for_small_objects();
    match error {
        Error::Invalid(_) => PyValueError::new_err(message),
        Error::NewerFormat(_) => NewerFormat::new_err(message),
        Error::NoSuchTile(_) => PyIndexError::new_err(message),
        Error::TooLarge(_) | Error::OutOfMemory => PyMemoryError::new_err(message),
        Error::Timeout(_) | Error::Canceled => Timeout::new_err(message),
        Error::TooTangled | Error::TooTangledView(_) => TooTangled::new_err(message),
        Error::Impossible(_) => Impossible::new_err(message),
    }
}
