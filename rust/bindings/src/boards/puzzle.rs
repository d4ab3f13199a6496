//! Puzzles, and the solver's verdict on them.

use std::sync::{Arc, OnceLock};

use numpy::{PyArray1, PyReadonlyArray1};
use penrose_formats::{TiledPuzzle, code, told_by_number};
use penrose_mines::puzzle::{self, PuzzleRequest, Rating};
use penrose_mines::{Error, Logic};
use penrose_pictures::svg;
use pyo3::prelude::*;

use crate::arrays::{View, collected};
use crate::errors::raise;
use crate::gil::within_budget;
use crate::logic::reasoning::{Steps, steps};
use crate::logic::totals::Totals;
use crate::room::{Text, with_room};
use crate::tilings::tiling::Tiling;

/// What making a puzzle from its arrays takes, or its code.
const BYTES_PER_TILE: usize = 16;

type Entries<'py, T> = PyResult<Bound<'py, PyArray1<T>>>;

#[pyclass(frozen, module = "penrose._core")]
pub struct Puzzle {
    pub tiled: TiledPuzzle,
    rating: OnceLock<Rating>,
}

impl From<TiledPuzzle> for Puzzle {
    fn from(tiled: TiledPuzzle) -> Self {
        let rating = OnceLock::new();
        Self { tiled, rating }
    }
}

impl Puzzle {
    fn on(tiling: &Tiling, puzzle: puzzle::Puzzle) -> Self {
        let (tiling, puzzle) = (tiling.0.clone(), Arc::new(puzzle));
        TiledPuzzle { tiling, puzzle }.into()
    }

    fn rating(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<&Rating> {
        if let Some(known) = self.rating.get() {
            return Ok(known);
        }
        let found = within_budget(py, timeout, |budget| {
            let rating = self.tiled.puzzle.rate(Logic::Deep, budget);
            rating.map_err(Error::advising_patience)
        })?;
        Ok(self.rating.get_or_init(|| found))
    }
}

/// `told` is a number of `Told`.
#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        tiling: &Tiling,
        mines: PyReadonlyArray1<bool>,
        view: View,
        mute: Option<PyReadonlyArray1<bool>>,
        told: u8,
    ) -> PyResult<Self> {
        let (graph, mines) = (tiling.0.graph().clone(), mines.as_slice()?);
        let mute = mute.as_ref().map(|it| it.as_slice()).transpose()?;
        let puzzle = with_room(BYTES_PER_TILE * mines.len(), || {
            let told = told_by_number(told, &tiling.0)?;
            puzzle::Puzzle::from_view(graph, mines, &view.0, mute, told)
        })?;
        Ok(Self::on(tiling, puzzle.map_err(raise)?))
    }

    #[staticmethod]
    #[expect(clippy::too_many_arguments, reason = "they are those of `puzzle`")]
    fn make(
        py: Python<'_>,
        tiling: &Tiling,
        mines: usize,
        logic: &str,
        told: u8,
        reveals: bool,
        stalls: Option<usize>,
        seed: u64,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        within_budget(py, timeout, |budget| {
            let request = PuzzleRequest {
                mines,
                logic: logic.parse()?,
                told: told_by_number(told, &tiling.0)?,
                reveals,
                stalls,
                seed,
            };
            let made = puzzle::make(tiling.0.graph(), &request, budget)?;
            Ok(Self::on(tiling, made))
        })
    }

    fn code(&self) -> PyResult<Text> {
        let bytes = BYTES_PER_TILE * self.tiled.puzzle.graph().len();
        let code = with_room(bytes, || code::encode_puzzle(&self.tiled))?;
        code.map(Text).map_err(raise)
    }

    fn to_svg(&self, py: Python<'_>, solution: bool) -> PyResult<Text> {
        let TiledPuzzle { tiling, puzzle } = &self.tiled;
        within_budget(py, None, |budget| {
            svg::of_puzzle(tiling, puzzle, solution, budget).map(Text)
        })
    }

    fn tiling(&self) -> Tiling {
        Tiling(self.tiled.tiling.clone())
    }

    #[getter]
    fn is_paper(&self) -> bool {
        self.tiled.puzzle.is_paper()
    }

    fn totals(&self) -> Option<Totals> {
        Totals::of(self.tiled.puzzle.totals())
    }

    fn mines<'py>(&self, py: Python<'py>) -> Entries<'py, bool> {
        collected(py, self.tiled.puzzle.minefield().mines().iter().copied())
    }

    fn mute<'py>(&self, py: Python<'py>) -> Entries<'py, bool> {
        collected(py, self.tiled.puzzle.mute().iter().copied())
    }

    fn view<'py>(&self, py: Python<'py>) -> Entries<'py, i8> {
        collected(py, self.tiled.puzzle.view().iter().map(|it| it.to_byte()))
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        timeout: Option<f64>,
    ) -> PyResult<(Option<&'static str>, Bound<'py, PyArray1<i8>>)> {
        let rating = self.rating(py, timeout)?;
        let view = collected(py, rating.view.iter().map(|it| it.to_byte()))?;
        Ok((rating.logic.map(Logic::name), view))
    }

    /// Of `pair` logic, and of `deep`.
    fn stalls(&self, py: Python<'_>, timeout: Option<f64>) -> PyResult<(usize, usize)> {
        let stalls = self.rating(py, timeout)?.stalls;
        Ok((stalls.pair, stalls.deep))
    }

    fn walkthrough<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Steps<'py>> {
        let found = within_budget(py, timeout, |budget| {
            (self.tiled.puzzle.walkthrough(budget)).map_err(Error::advising_patience)
        });
        steps(py, found?)
    }
}
