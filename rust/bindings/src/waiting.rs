//! Runs long work without the GIL, while Ctrl-C and cancellation still get through.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use penrose_core::budget::{Budget, POLL_INTERVAL};
use pyo3::prelude::*;

use crate::errors::raise;

/// Lets one thread stop a search that runs on another.
#[pyclass(frozen, module = "penrose._core")]
#[derive(Default)]
pub struct Cancel(Arc<AtomicBool>);

thread_local! {
    static IN_FORCE: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn set(&self) {
        self.0.store(true, Relaxed);
    }

    fn run<'py>(&self, job: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let outer = IN_FORCE.replace(Some(self.0.clone()));
        let outcome = job.call0();
        IN_FORCE.set(outer);
        outcome
    }

    fn is_set(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A time too long to represent is no limit.
pub fn duration(seconds: Option<f64>) -> Option<Duration> {
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
}

/// Holds the exception that stopped some work, until the work has wound down.
#[derive(Default)]
pub struct Interruption(Cell<Option<PyErr>>);

impl Interruption {
    /// Runs signal handlers and then `also`; tells whether either raised.
    pub fn poll(&self, also: impl FnOnce(Python<'_>) -> PyResult<()>) -> bool {
        // There is no Python to attach to once it is shutting down, and no point in going on.
        let outcome = Python::try_attach(|py| py.check_signals().and_then(|()| also(py)));
        outcome.is_none_or(|outcome| outcome.map_err(|error| self.0.set(Some(error))).is_err())
    }

    pub fn or_outcome<T>(self, outcome: penrose_core::Result<T>) -> PyResult<T> {
        self.0
            .into_inner()
            .map_or_else(|| outcome.map_err(raise), Err)
    }
}

pub fn within_budget<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    cancel: Option<&Cancel>,
    work: impl FnOnce(&mut Budget) -> penrose_core::Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let interruption = Interruption::default();
        let should_stop = || {
            cancel.is_some_and(Cancel::is_set)
                || IN_FORCE.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Relaxed)))
                || interruption.poll(|_| Ok(()))
        };
        let outcome = work(&mut Budget::new(duration(timeout), &should_stop));
        interruption.or_outcome(outcome)
    })
}

/// For work that has no way to stop early: it runs on a thread of its own, which Ctrl-C leaves to
/// finish unheeded.
pub fn abandonably<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> penrose_core::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (report, reports) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(report.send(work())))?;
    within_budget(py, None, None, move |budget| {
        loop {
            match reports.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => budget.check()?,
                received => return received.expect("the work reports unless it panics"),
            }
        }
    })
}
