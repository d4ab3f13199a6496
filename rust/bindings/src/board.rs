//! Boards, and the solver's verdict on them.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, ToPyArray};
use penrose_core::board;
use penrose_core::formats::{code, mbf};
use penrose_core::reasoning::walkthrough;
use pyo3::prelude::*;

use crate::errors::raise;
use crate::reasoning::{Step, steps};
use crate::tiling::Tiling;
use crate::waiting::{Cancel, within_budget};

type Solution<'py> = (Option<&'static str>, Bound<'py, PyArray1<i8>>);

#[pyclass(frozen, module = "penrose._core")]
pub struct Board(pub Arc<board::Board>);

#[pymethods]
impl Board {
    #[new]
    fn new(tiling: &Tiling, mines: PyReadonlyArray1<bool>, start: i64) -> PyResult<Self> {
        let board = board::Board::new(tiling.0.clone(), mines.as_slice()?, start);
        Ok(Self(Arc::new(board.map_err(raise)?)))
    }

    #[staticmethod]
    fn from_code(py: Python<'_>, text: &str, known: Option<&Tiling>) -> PyResult<Self> {
        let board = py.detach(|| code::decode(text, known.map(|tiling| &tiling.0)));
        Ok(Self(Arc::new(board.map_err(raise)?)))
    }

    fn code(&self) -> PyResult<String> {
        code::encode(&self.0).map_err(raise)
    }

    #[staticmethod]
    fn from_mbf(
        py: Python<'_>,
        data: &[u8],
        start: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let board = within_budget(py, timeout, None, |budget| mbf::decode(data, start, budget));
        Ok(Self(Arc::new(board?)))
    }

    fn to_mbf(&self) -> PyResult<Vec<u8>> {
        mbf::encode(&self.0).map_err(raise)
    }

    fn tiling(&self) -> Tiling {
        Tiling(self.0.tiling().clone())
    }

    #[getter]
    fn start(&self) -> u32 {
        self.0.start()
    }

    #[getter]
    fn mine_count(&self) -> usize {
        self.0.layout().mine_count()
    }

    fn mines<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        self.0.layout().mines().to_pyarray(py)
    }

    fn clues<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        self.0.layout().clues().to_pyarray(py)
    }

    fn bbbv(&self) -> usize {
        self.0.layout().bbbv(self.0.graph())
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        timeout: Option<f64>,
        cancel: Option<&Cancel>,
    ) -> PyResult<Solution<'py>> {
        let solution = within_budget(py, timeout, cancel, |budget| self.0.solve(budget))?;
        let logic = solution.logic.map(|logic| logic.name());
        Ok((logic, solution.view.into_pyarray(py)))
    }

    fn walkthrough<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Vec<Step<'py>>> {
        let (graph, layout, start) = (self.0.graph(), self.0.layout(), self.0.start());
        let found = within_budget(py, timeout, None, |budget| {
            walkthrough(graph, layout, start, budget)
        });
        Ok(steps(py, found?))
    }
}
