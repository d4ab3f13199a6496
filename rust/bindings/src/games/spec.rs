//! A game's spec, and the mine counts that it can have.

use penrose_mines::deal::{self, MineCounts};
use penrose_mines::game::Difficulty;
use penrose_mines::solver::Stalls;
use penrose_tilings::Level;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::raise;
use crate::gil::within_budget;
use crate::tilings::tiling::Tiling;

/// The arguments of Python's `range`.
fn as_range(counts: MineCounts) -> (usize, usize, usize) {
    (counts.step, counts.most + 1, counts.step)
}

#[pyclass(frozen, module = "penrose._core")]
pub struct GameSpec(pub penrose_spec::GameSpec);

#[pymethods]
impl GameSpec {
    #[new]
    fn new() -> Self {
        Self(penrose_spec::GameSpec::default())
    }

    #[staticmethod]
    fn levels() -> [&'static str; 3] {
        Level::ALL.map(|level| level.name)
    }

    /// Each one's name and meaning.
    #[staticmethod]
    fn difficulties() -> Vec<(&'static str, &'static str)> {
        Difficulty::ALL.map(|it| (it.name(), it.meaning())).into()
    }

    fn fields(&self) -> String {
        self.0.fields().to_string()
    }

    fn changed(&self, json: &str) -> PyResult<Self> {
        let fields =
            serde_json::from_str(json).map_err(|error| PyValueError::new_err(error.to_string()))?;
        self.0.changed(fields).map(Self).map_err(raise)
    }

    fn in_effect(&self) -> Self {
        Self(self.0.in_effect())
    }

    #[getter]
    fn grid_size(&self) -> Option<(u32, u32)> {
        self.0.grid_size()
    }

    #[getter]
    fn tile_count(&self) -> usize {
        self.0.tile_count()
    }

    #[getter]
    fn mine_count(&self) -> usize {
        self.0.mine_count()
    }

    #[getter]
    fn preset(&self) -> Option<&'static str> {
        self.0.preset().map(|level| level.name)
    }

    #[getter]
    fn former_mines(&self) -> Option<usize> {
        self.0.former_mines()
    }

    #[getter]
    fn stalls(&self) -> (usize, usize) {
        self.0.stalls()
    }

    #[getter]
    fn puzzle_logic(&self) -> &'static str {
        self.0.puzzle_logic().name()
    }

    #[staticmethod]
    fn puzzle_mines(tiles: usize) -> usize {
        penrose_spec::GameSpec::puzzle_mines(tiles)
    }

    fn rated(&self, pair: usize, deep: usize) -> Self {
        Self(self.0.rated(Stalls { pair, deep }))
    }

    fn sizes(&self, name: &str) -> (usize, usize) {
        let (least, most) = self.0.sizes(name).into_inner();
        (least, most + 1)
    }

    fn mine_counts(&self, py: Python<'_>) -> PyResult<(usize, usize, usize)> {
        within_budget(py, None, |budget| self.0.mine_counts(budget)).map(as_range)
    }

    fn new_tiling(&self, py: Python<'_>, seed: u64) -> PyResult<Tiling> {
        Tiling::of(py, |_| self.0.tiling_spec(seed))
    }
}

#[pyfunction]
pub fn mine_counts(py: Python<'_>, tiling: &Tiling, start: i64) -> PyResult<(usize, usize, usize)> {
    let start = tiling.0.graph().tile(start).map_err(raise)?;
    within_budget(py, None, |_| Ok(as_range(tiling.0.mine_counts(start))))
}

#[pyfunction]
pub fn check_some_click_fits(py: Python<'_>, tiling: &Tiling, mines: usize) -> PyResult<()> {
    within_budget(py, None, |_| {
        deal::check_some_click_fits(tiling.0.graph(), mines)
    })
}
