//! Boards, and the solver's verdict on them.

use numpy::{PyArray1, PyReadonlyArray1};
use penrose_formats::foreign::mbf;
use penrose_formats::{TiledBoard, code};
use penrose_mines::Error;
use penrose_mines::explain::walkthrough;
use penrose_mines::solver;
use penrose_pictures::svg;
use pyo3::prelude::*;

use crate::arrays::{View, collected, view_array};
use crate::errors::raise;
use crate::gil::within_budget;
use crate::logic::reasoning::{Steps, steps};
use crate::room::{Bytes, Text, with_room};
use crate::tilings::tiling::Tiling;

/// What making a board takes, or its code or its 3BV.
const BYTES_PER_TILE: usize = 12;

type Solution<'py> = (Option<&'static str>, Bound<'py, PyArray1<i8>>);

#[pyclass(frozen, module = "penrose._core")]
pub struct Board(pub TiledBoard);

#[pymethods]
impl Board {
    #[new]
    fn new(tiling: &Tiling, mines: PyReadonlyArray1<bool>, start: i64) -> PyResult<Self> {
        let mines = mines.as_slice()?;
        with_room(BYTES_PER_TILE * mines.len(), || {
            TiledBoard::new(tiling.0.clone(), mines, start)
        })?
        .map(Self)
        .map_err(raise)
    }

    fn code(&self) -> PyResult<Text> {
        let TiledBoard { tiling, board } = &self.0;
        let mines = board.minefield().mines();
        let code = || code::encode(tiling.spec(), mines, board.start());
        with_room(BYTES_PER_TILE * mines.len(), code)?
            .map(Text)
            .map_err(raise)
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

    fn to_mbf(&self) -> PyResult<Bytes> {
        with_room(0, || mbf::encode(&self.0))?
            .map(Bytes)
            .map_err(raise)
    }

    fn to_svg(&self, py: Python<'_>, solution: bool, view: Option<View>) -> PyResult<Text> {
        let TiledBoard { tiling, board } = &self.0;
        within_budget(py, None, |budget| match view {
            Some(View(view)) => svg::of_view(tiling, board, &view, budget),
            None if solution => svg::of_solution(tiling, board, budget),
            None => svg::of_view(tiling, board, &board.first_view(), budget),
        })
        .map(Text)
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

    fn mines<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        collected(py, self.0.board.minefield().mines().iter().copied())
    }

    fn clues<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<u8>>> {
        collected(py, self.0.board.minefield().clues().iter().copied())
    }

    fn bbbv(&self) -> PyResult<usize> {
        let board = &self.0.board;
        with_room(BYTES_PER_TILE * board.graph().len(), || board.bbbv())
    }

    fn solve<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Solution<'py>> {
        let board = &self.0.board;
        let solution = within_budget(py, timeout, |budget| {
            solver::solve(board.graph(), board.minefield(), board.start(), budget)
                .map_err(Error::advising_patience)
        })?;
        let logic = solution.logic.map(|logic| logic.name());
        Ok((logic, view_array(py, solution.view)))
    }

    /// Of `pair` logic, and of `deep`.
    fn stalls(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<(usize, usize)> {
        let board = &self.0.board;
        let stalls = within_budget(py, timeout, |budget| {
            solver::stalls(board.graph(), board.minefield(), board.start(), budget)
                .map_err(Error::advising_patience)
        })?;
        Ok((stalls.pair, stalls.deep))
    }

    fn walkthrough<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Steps<'py>> {
        let board = &self.0.board;
        let found = within_budget(py, timeout, |budget| {
            walkthrough(board.graph(), board.minefield(), board.start(), budget)
                .map_err(Error::advising_patience)
        });
        steps(py, found?)
    }
}
