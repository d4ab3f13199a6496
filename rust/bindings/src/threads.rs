//! Batches that several threads work on, without the GIL.

use penrose_mines::Error;
use penrose_mines::work::Workers;
use pyo3::prelude::*;

use crate::gil::{duration, without_gil};

/// `progress` is called now and then with the number of rows done. The timeout is for each row.
///
/// If several threads run out of memory, one begins again alone, since that may be enough.
pub fn with_workers(
    py: Python<'_>,
    threads: usize,
    timeout: Option<f64>,
    progress: Option<Py<PyAny>>,
    mut work: impl FnMut(Workers) -> penrose_mines::Result<()> + Send,
) -> PyResult<()> {
    without_gil(py, |caller| {
        let tell = |done: usize| match &progress {
            Some(tell) => caller.call(|py| tell.call1(py, (done,)).map(drop)),
            None => Some(()),
        };
        let workers = Workers {
            threads,
            timeout: duration(timeout),
            should_stop: &|done| caller.says_stop() || tell(done).is_none(),
        };
        match work(workers) {
            Err(Error::OutOfMemory) if threads > 1 => work(Workers {
                threads: 1,
                ..workers
            }),
            outcome => outcome,
        }
    })
}
