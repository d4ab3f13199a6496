//! Batches of boards, written straight into NumPy's arrays.

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use penrose_formats::{TiledBoard, batch};
use penrose_mines::{Tile, board, deal};
use pyo3::prelude::*;

use crate::boards::board::Board;
use crate::boards::provenance::Provenance;
use crate::errors::raise;
use crate::gil::within_budget;
use crate::logic::reasoning::logic_named;
use crate::room::with_room;
use crate::threads::with_workers;
use crate::tilings::tiling::Tiling;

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
        stalls: Option<usize>,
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
            stalls,
            method: method.parse().map_err(raise)?,
            opening,
        };
        with_room(2 * size_of::<Tile>() * graph.len(), || {
            request.starts(graph)
        })?
        .map_err(raise)?;
        Ok(Self {
            tiling,
            request,
            timeout,
        })
    }

    fn provenance(&self, first: u64) -> Provenance {
        Provenance(batch::Provenance::of(&self.request, first))
    }

    fn first_board(&self, py: Python<'_>) -> PyResult<Board> {
        let tiling = &self.tiling.get().0;
        let mut dealt = None;
        with_workers(py, 1, self.timeout, None, |workers| {
            tiling.graph().set_aside_working_memory()?;
            let (mut mines, mut start) = (vec![false; tiling.graph().len()], [0]);
            deal::deal_many(
                tiling.graph(),
                self.request,
                0,
                (&mut mines, &mut start),
                workers,
            )?;
            dealt = Some(TiledBoard::new(tiling.clone(), &mines, start[0])?);
            Ok(())
        })?;
        Ok(Board(dealt.expect("the work ended well")))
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
        let graph = self.tiling.get().0.graph();
        with_workers(py, threads, self.timeout, progress, |workers| {
            deal::deal_many(
                graph,
                self.request,
                first,
                (&mut *mines, &mut *starts),
                workers,
            )
        })
    }
}

#[pyfunction]
pub fn useful_threads(wanted: Option<usize>, tiles: usize, memory: usize) -> usize {
    deal::useful_threads(wanted, tiles, memory)
}

#[pyfunction]
pub fn fill_clues(
    py: Python<'_>,
    tiling: &Tiling,
    mines: PyReadonlyArray2<bool>,
    mut clues: PyReadwriteArray2<u8>,
) -> PyResult<()> {
    let (mines, clues) = (mines.as_array(), clues.as_slice_mut()?);
    within_budget(py, None, |budget| match mines.as_slice() {
        Some(mines) => board::fill_clues(tiling.0.graph(), mines, clues, budget),
        None => (mines.outer_iter().zip(clues.chunks_mut(mines.ncols()))).try_for_each(
            |(mines, clues)| board::fill_clues(tiling.0.graph(), &mines.to_vec(), clues, budget),
        ),
    })
}
