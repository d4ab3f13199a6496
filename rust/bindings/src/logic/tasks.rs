//! Tasks for language models: their positions in bulk, and their texts.

use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use penrose_mines::Tile;
use penrose_mines::task::{self, TaskRequest, Wording};
use pyo3::prelude::*;

use crate::arrays::View;
use crate::errors::raise;
use crate::gil::within_budget;
use crate::room::{BYTES_PER_PAIR, List, Text, check_room_in_python, with_room};
use crate::threads::with_workers;
use crate::tilings::tiling::Tiling;

/// The views, the tiles of the answers, and whether each gives the total.
type Rows<'py> = (
    PyReadwriteArray2<'py, i8>,
    PyReadwriteArray2<'py, bool>,
    PyReadwriteArray1<'py, bool>,
);

#[pyfunction]
pub fn fill_tasks(
    tiling: &Tiling,
    request: (usize, String, String, u64),
    first: u64,
    threads: usize,
    timeout: Option<f64>,
    progress: Option<Py<PyAny>>,
    mut rows: Rows,
) -> PyResult<()> {
    let (mines, ask, logic, seed) = request;
    let (ask, logic) = (ask.parse().map_err(raise)?, logic.parse().map_err(raise)?);
    let (request, py) = (
        TaskRequest {
            mines,
            ask,
            logic,
            seed,
        },
        rows.0.py(),
    );
    let (views, answers, totals) = (
        rows.0.as_slice_mut()?,
        rows.1.as_slice_mut()?,
        rows.2.as_slice_mut()?,
    );
    with_workers(py, threads, timeout, progress, |workers| {
        let rows = (&mut *views, &mut *answers, &mut *totals);
        task::make_many(tiling.0.graph(), request, first, rows, workers)
    })
}

#[pyclass(frozen, module = "penrose._core")]
pub struct TaskWording {
    tiling: Py<Tiling>,
    ask: task::Ask,
}

impl TaskWording {
    fn wording(&self) -> Wording<'_> {
        let tiling = &self.tiling.get().0;
        Wording {
            graph: tiling.graph(),
            columns: tiling.spec().grid_size().map(|it| it.0 as usize),
            wraps: tiling.spec().wraps(),
            ask: self.ask,
        }
    }
}

#[pymethods]
impl TaskWording {
    #[new]
    fn new(tiling: Py<Tiling>, ask: &str) -> PyResult<Self> {
        Ok(Self {
            tiling,
            ask: ask.parse().map_err(raise)?,
        })
    }

    fn names(&self) -> PyResult<Vec<String>> {
        let wording = self.wording();
        let bytes = BYTES_PER_PAIR * wording.graph.len();
        let names = with_room(bytes, || {
            wording.graph.tiles().map(|it| wording.name(it)).collect()
        })?;
        check_room_in_python(bytes).map(|()| names)
    }

    fn answer(&self, tiles: List<Tile>) -> PyResult<Text> {
        with_room(BYTES_PER_PAIR * tiles.0.len(), || {
            Text(self.wording().answer(tiles.0.into_iter()))
        })
    }

    fn question(&self, py: Python<'_>, view: View, total: Option<usize>) -> PyResult<Text> {
        within_budget(py, None, |_| {
            self.wording().graph.set_aside_working_memory()?;
            Ok(Text(self.wording().question(&view.0, total)))
        })
    }

    /// Of each view and its total.
    fn solutions(
        &self,
        py: Python<'_>,
        tasks: List<(View, Option<usize>)>,
        threads: usize,
    ) -> PyResult<Vec<Text>> {
        let (wording, mut texts) = (self.wording(), vec![String::new(); tasks.0.len()]);
        with_workers(py, threads, None, None, |workers| {
            workers.share(texts.iter_mut(), wording.graph.len(), || {
                Ok(
                    |row: usize, text: &mut String, budget: &mut penrose_mines::Budget| {
                        let (view, total) = &tasks.0[row];
                        budget.check()?;
                        *text = wording.solution(&view.0, *total, budget)?;
                        Ok(())
                    },
                )
            })
        })?;
        Ok(texts.into_iter().map(Text).collect())
    }
}
