//! Core errors as Python exceptions.

use penrose_mines::Error;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyType};

pyo3::create_exception!(
    penrose,
    Timeout,
    PyTimeoutError,
    "A search ran out of time before it had a proven answer."
);
pyo3::create_exception!(
    penrose,
    TooTangled,
    Timeout,
    "A position cannot be worked out within the memory limit."
);
pyo3::create_exception!(
    penrose._core,
    NewerFormat,
    PyValueError,
    "Something stored was written by a later version."
);

/// Whether an `Impossible` is so only for the level of logic, which commands tell apart.
const FOR_LOGIC: &str = "_for_logic";

/// `create_exception!` takes only one base.
fn impossible(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let class = CLASS.get_or_try_init(py, || {
        let bases = (py.get_type::<Timeout>(), py.get_type::<PyValueError>());
        let members = [
            ("__module__", "penrose"),
            ("__doc__", "It is proved that no board fits the request."),
        ]
        .into_py_dict(py)?;
        members.set_item(FOR_LOGIC, false)?;
        py.get_type::<PyType>()
            .call1(("Impossible", bases, members))
            .map(Bound::unbind)
    })?;
    Ok(class.bind(py))
}

pub fn export(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("Timeout", py.get_type::<Timeout>())?;
    module.add("TooTangled", py.get_type::<TooTangled>())?;
    module.add("NewerFormat", py.get_type::<NewerFormat>())?;
    module.add("Impossible", impossible(py)?)
}

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Invalid(_) => PyValueError::new_err(message),
        Error::NewerFormat(_) => NewerFormat::new_err(message),
        Error::NoSuchTile(_) => PyIndexError::new_err(message),
        Error::TooLarge(_) => PyMemoryError::new_err(message),
        Error::Timeout(_) | Error::Canceled => Timeout::new_err(message),
        Error::TooTangled | Error::TooTangledView(_) => TooTangled::new_err(message),
        Error::Impossible(_) | Error::ImpossibleLogic(_) => Python::attach(|py| {
            let raised = impossible(py)?.call1((message,))?;
            raised.setattr(FOR_LOGIC, matches!(error, Error::ImpossibleLogic(_)))?;
            Ok(PyErr::from_value(raised))
        })
        .unwrap_or_else(|failure| failure),
    }
}
