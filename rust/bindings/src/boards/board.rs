//! Boards, and the solver's verdict on them.

use numpy::{PyArray1, PyReadonlyArray1, ToPyArray};
use penrose_formats::foreign::mbf;
use penrose_formats::{TiledBoard, TilingCache, code};
use penrose_mines::explain::walkthrough;
use penrose_mines::solver;
use penrose_pictures::svg;
use pyo3::prelude::*;

use crate::arrays::{View, view_array};
use crate::errors::raise;
use crate::gil::within_budget;
use crate::logic::reasoning::{Step, steps};
use crate::tilings::tiling::Tiling;

type Solution<'py> = (Option<&'static str>, Bound<'py, PyArray1<i8>>);

#[pyclass(frozen, module = "penrose._core")]
pub struct Board(pub TiledBoard);

#[pymethods]
impl Board {
    #[new]
    fn new(tiling: &Tiling, mines: PyReadonlyArray1<bool>, start: i64) -> PyResult<Self> {
        TiledBoard::new(tiling.0.clone(), mines.as_slice()?, start)
            .map(Self)
            .map_err(raise)
    }

    #[staticmethod]
    fn from_code(py: Python<'_>, text: &str) -> PyResult<Self> {
        within_budget(py, None, |budget| {
            code::board_in(text, &mut TilingCache::default(), budget)
        })
        .map(Self)
    }

    fn code(&self) -> PyResult<String> {
        let TiledBoard { tiling, board } = &self.0;
        code::encode(tiling.spec(), board.minefield().mines(), board.start()).map_err(raise)
    }

    #[staticmethod]
    fn from_mbf(
        py: Python<'_>,
        data: &[u8],
        start: Option<i64>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        within_budget(py, timeout, |budget| mbf::decode(data, start, budget)).map(Self)
    }

    fn to_mbf(&self) -> PyResult<Vec<u8>> {
        mbf::encode(&self.0).map_err(raise)
    }

    fn to_svg(&self, py: Python<'_>, solution: bool, view: Option<View>) -> PyResult<String> {
        let TiledBoard { tiling, board } = &self.0;
        within_budget(py, None, |budget| match view {
            Some(View(view)) => svg::of_view(tiling, board, &view, budget),
            None if solution => svg::of_solution(tiling, board, budget),
            None => svg::of_view(tiling, board, &board.first_view(), budget),
        })
    }

    fn tiling(&self) -> Tiling {
        Tiling(self.0.tiling.clone())
    }

    #[getter]
    fn start(&self) -> u32 {
        self.0.board.start()
    }

    #[getter]
    fn mine_count(&self) -> usize {
        self.0.board.minefield().mine_count()
    }

    fn mines<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        self.0.board.minefield().mines().to_pyarray(py)
    }

    fn clues<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        self.0.board.minefield().clues().to_pyarray(py)
    }

    fn bbbv(&self) -> usize {
        self.0.board.bbbv()
    }

    fn solve<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Solution<'py>> {
        let board = &self.0.board;
        let solution = within_budget(py, timeout, |budget| {
            solver::solve(board.graph(), board.minefield(), board.start(), budget)
        })?;
        let logic = solution.logic.map(|logic| logic.name());
        Ok((logic, view_array(py, solution.view)))
    }

    /// Of `pair` logic, and of `deep`.
    fn stalls(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<(usize, usize)> {
        let board = &self.0.board;
        let stalls = within_budget(py, timeout, |budget| {
            solver::stalls(board.graph(), board.minefield(), board.start(), budget)
        })?;
        Ok((stalls.pair, stalls.deep))
    }

    fn walkthrough<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Vec<Step<'py>>> {
        let board = &self.0.board;
        let found = within_budget(py, timeout, |budget| {
            walkthrough(board.graph(), board.minefield(), board.start(), budget)
        });
        Ok(steps(py, found?))
    }
}
