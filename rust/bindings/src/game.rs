//! A game in progress.

use std::sync::Arc;

use numpy::{PyArray1, ToPyArray};
use penrose_core::Tile;
use penrose_core::formats::save;
use penrose_core::game::{self, Action, Setup};
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::raise;
use crate::reasoning::logic_named;
use crate::tiling::{Indices, Tiling, indices};
use crate::waiting::{Cancel, within_budget};

#[pyclass(module = "penrose._core")]
pub struct Game(game::Game);

impl Game {
    fn tile(&self, index: i64) -> PyResult<Tile> {
        self.0.setup().tiling.graph().tile(index).map_err(raise)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        tiling: &Tiling,
        mines: usize,
        no_guess: bool,
        logic: Option<&str>,
        seed: u64,
    ) -> PyResult<Self> {
        let setup = Setup {
            tiling: tiling.0.clone(),
            mines,
            no_guess,
            logic: logic_named(logic)?,
            seed,
        };
        game::Game::new(setup).map(Self).map_err(raise)
    }

    fn awaits_deal(&self, tile: i64) -> PyResult<bool> {
        Ok(self.0.awaits_deal(self.tile(tile)?))
    }

    /// Leaves the game unborrowed while it searches, so that other threads can play on.
    fn deal(
        this: &Bound<'_, Self>,
        tile: i64,
        timeout: Option<f64>,
        cancel: Option<&Cancel>,
    ) -> PyResult<Board> {
        let (setup, start) = (this.borrow().0.setup().clone(), this.borrow().tile(tile)?);
        let board = within_budget(this.py(), timeout, cancel, |budget| {
            setup.deal(start, budget)
        })?;
        Ok(Board(Arc::new(board)))
    }

    fn begin<'py>(&mut self, py: Python<'py>, board: &Board) -> PyResult<Indices<'py>> {
        Ok(indices(py, &self.0.begin(board.0.clone()).map_err(raise)?))
    }

    fn reveal<'py>(&mut self, py: Python<'py>, tile: i64) -> PyResult<Indices<'py>> {
        Ok(indices(
            py,
            &self.0.play((Action::Reveal, self.tile(tile)?)),
        ))
    }

    fn chord<'py>(&mut self, py: Python<'py>, tile: i64) -> PyResult<Indices<'py>> {
        Ok(indices(py, &self.0.play((Action::Chord, self.tile(tile)?))))
    }

    fn flag(&mut self, tile: i64) -> PyResult<bool> {
        let before = self.0.moves().len();
        self.0.play((Action::Flag, self.tile(tile)?));
        Ok(self.0.moves().len() > before)
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    fn redo(&mut self) -> bool {
        self.0.redo()
    }

    fn can_undo(&self) -> bool {
        self.0.can_undo()
    }

    fn can_redo(&self) -> bool {
        !self.0.undone().is_empty()
    }

    fn snapshot(&self, timeout: Option<f64>) -> Snapshot {
        Snapshot(save::Snapshot::new(&self.0, timeout))
    }

    /// The game, its timeout and the window's JSON.
    #[staticmethod]
    fn from_json(py: Python<'_>, json: &str) -> PyResult<(Self, Option<f64>, Option<String>)> {
        let loaded = py.detach(|| save::load(json)).map_err(raise)?;
        Ok((Self(loaded.game), loaded.timeout, loaded.window))
    }

    fn tiling(&self) -> Tiling {
        Tiling(self.0.setup().tiling.clone())
    }

    fn board(&self) -> Option<Board> {
        self.0.board().cloned().map(Board)
    }

    #[getter]
    fn no_guess(&self) -> bool {
        self.0.setup().no_guess
    }

    #[getter]
    fn logic(&self) -> Option<&'static str> {
        self.0.setup().logic.map(|logic| logic.name())
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.0.setup().seed
    }

    fn seen(&self, tile: i64) -> PyResult<(i8, bool)> {
        let tile = self.tile(tile)? as usize;
        Ok((self.0.view()[tile], self.0.flags()[tile]))
    }

    fn view<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        self.0.view().to_pyarray(py)
    }

    fn flags<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        self.0.flags().to_pyarray(py)
    }

    fn exploded(&self) -> Vec<Tile> {
        self.0.exploded().to_vec()
    }

    fn moves(&self) -> Vec<(&'static str, Tile)> {
        self.0
            .moves()
            .iter()
            .map(|&(action, tile)| (action.name(), tile))
            .collect()
    }

    #[getter]
    fn mines(&self) -> usize {
        self.0.setup().mines
    }

    #[getter]
    fn mines_left(&self) -> i64 {
        self.0.mines_left()
    }

    #[getter]
    fn status(&self) -> &'static str {
        self.0.status().name()
    }
}

#[pyclass(frozen, module = "penrose._core")]
pub struct Snapshot(save::Snapshot);

#[pymethods]
impl Snapshot {
    fn to_json(&self, py: Python<'_>, window: Option<String>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.to_json(window)).map_err(raise)
    }
}
