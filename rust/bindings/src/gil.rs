//! Runs long work without the GIL, while Ctrl-C and cancellation still get through.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use penrose_mines::Budget;
use penrose_mines::work::memory;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyIterator;

use crate::allocator::make_room_for_small_objects;
use crate::errors::raise;
use crate::room::BYTES_PER_CHARACTER;

/// Lets one thread stop the work of another.
#[pyclass(frozen, module = "penrose._core")]
#[derive(Default)]
pub struct Cancel(Arc<AtomicBool>);

thread_local! {
    /// The flag of the `Cancel.run` that this thread is in. Every long call reads it from here.
    static CANCELED: RefCell<Arc<AtomicBool>> = RefCell::default();
}

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn run<'py>(&self, job: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let outer = CANCELED.replace(self.0.clone());
        let outcome = job.call0();
        CANCELED.set(outer);
        outcome
    }

    fn set(&self) {
        self.0.store(true, Relaxed);
    }

    fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A time too long to represent is no limit.
pub fn duration(seconds: Option<f64>) -> Option<Duration> {
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
}

/// The way back to Python from work that runs without the GIL. It keeps the first exception, to be
/// raised when the work has ended.
#[derive(Default)]
pub struct Caller(OnceCell<PyErr>);

impl Caller {
    /// `None` if this or an earlier call raised, or if Python is shutting down.
    pub fn call<T>(&self, action: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.0.get().is_some() {
            return None;
        }
        Python::try_attach(action)?
            .map_err(|error| self.0.set(error))
            .ok()
    }

    /// The numbered lines of a Python iterator, each with room to read it. They end early if it
    /// raises or there is no room, and the exception is kept.
    pub fn lines(&self, iterator: &Py<PyIterator>) -> impl Iterator<Item = (usize, String)> {
        std::iter::from_fn(move || {
            self.call(|py| {
                let Some(item) = iterator.bind(py).clone().next() else {
                    return Ok(None);
                };
                let (number, text): (usize, PyBackedStr) = item?.extract()?;
                memory::set_aside(BYTES_PER_CHARACTER * text.len()).map_err(raise)?;
                Ok(Some((number, String::from(&*text))))
            })?
        })
    }

    /// Also runs Python's signal handlers.
    pub fn says_stop(&self) -> bool {
        CANCELED.with_borrow(|flag| flag.load(Relaxed))
            || self.call(|py| py.check_signals()).is_none()
    }
}

pub fn without_gil<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Caller) -> penrose_mines::Result<T> + Send,
) -> PyResult<T> {
    let (outcome, raised) = py.detach(|| {
        let caller = Caller::default();
        (memory::guarded(|| work(&caller)), caller.0.into_inner())
    });
    make_room_for_small_objects();
    raised.map_or_else(|| outcome.map_err(raise), Err)
}

pub fn within_budget<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(&mut Budget) -> penrose_mines::Result<T> + Send,
) -> PyResult<T> {
    without_gil(py, |caller| {
        work(&mut Budget::new(duration(timeout), &|| caller.says_stop()))
    })
}

/// For work with no time limit that reads or writes Python's objects.
pub fn calling_back<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Caller, &mut Budget) -> penrose_mines::Result<T> + Send,
) -> PyResult<T> {
    without_gil(py, |caller| {
        work(caller, &mut Budget::new(None, &|| caller.says_stop()))
    })
}
