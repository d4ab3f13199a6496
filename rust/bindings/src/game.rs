//! A game in progress.

use std::sync::Arc;

use numpy::{PyArray1, ToPyArray};
use penrose_core::Tile;
use penrose_core::game::{self, Setup};
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::raise;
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
    fn new(tiling: &Tiling, mines: usize, no_guess: bool, seed: u64) -> PyResult<Self> {
        let setup = Setup {
            tiling: tiling.0.clone(),
            mines,
            no_guess,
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
        Ok(indices(py, &self.0.reveal(self.tile(tile)?)))
    }

    fn chord<'py>(&mut self, py: Python<'py>, tile: i64) -> PyResult<Indices<'py>> {
        Ok(indices(py, &self.0.chord(self.tile(tile)?)))
    }

    fn flag(&mut self, tile: i64) -> PyResult<bool> {
        Ok(self.0.flag(self.tile(tile)?))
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
