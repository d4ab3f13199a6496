//! Batches of boards, written straight into NumPy's arrays.

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use penrose_core::deal::{self, Batch};
use penrose_core::layout::Layout;
use pyo3::prelude::*;

use crate::errors::raise;
use crate::reasoning::logic_named;
use crate::tiling::Tiling;
use crate::waiting::{Interruption, duration};

/// An endless stream of boards, of which any stretch can be dealt.
#[pyclass(frozen, module = "penrose._core")]
pub struct Stream {
    tiling: Py<Tiling>,
    request: deal::Request,
    timeout: Option<f64>,
}

#[pymethods]
impl Stream {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are those of `deal`")]
    fn new(
        tiling: Py<Tiling>,
        mines: usize,
        start: Option<i64>,
        seed: u64,
        no_guess: bool,
        opening: bool,
        logic: Option<&str>,
        method: &str,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let graph = tiling.get().0.graph();
        let start = start
            .map(|start| graph.tile(start))
            .transpose()
            .map_err(raise)?;
        let request = deal::Request {
            mines,
            start,
            seed,
            no_guess,
            logic: logic_named(logic)?,
            method: method.parse().map_err(raise)?,
            opening,
        };
        request.starts(graph).map_err(raise)?;
        Ok(Self {
            tiling,
            request,
            timeout,
        })
    }

    fn fill(
        &self,
        py: Python<'_>,
        mut mines: PyReadwriteArray2<bool>,
        mut starts: PyReadwriteArray1<i64>,
        first: u64,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let (mines, starts) = (mines.as_slice_mut()?, starts.as_slice_mut()?);
        let batch = Batch {
            first,
            threads,
            timeout: duration(self.timeout),
            mines,
            starts,
        };
        py.detach(|| {
            let interruption = Interruption::default();
            let should_stop = |done: usize| {
                interruption.poll(|py| {
                    progress
                        .iter()
                        .try_for_each(|tell| tell.call1(py, (done,)).map(drop))
                })
            };
            let graph = self.tiling.get().0.graph();
            let outcome = deal::deal_many(graph, self.request, batch, &should_stop);
            interruption.or_outcome(outcome)
        })
    }
}

#[pyfunction]
pub fn fill_clues(
    py: Python<'_>,
    tiling: &Tiling,
    mines: PyReadonlyArray2<bool>,
    mut clues: PyReadwriteArray2<u8>,
) -> PyResult<()> {
    let (graph, mines, clues) = (tiling.0.graph(), mines.as_slice()?, clues.as_slice_mut()?);
    py.detach(|| {
        for (mines, clues) in mines.chunks(graph.len()).zip(clues.chunks_mut(graph.len())) {
            clues.copy_from_slice(Layout::new(graph, mines).clues());
        }
    });
    Ok(())
}
