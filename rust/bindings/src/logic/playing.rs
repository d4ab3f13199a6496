//! The best move, and whole games played by it.

use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray1};
use penrose_mines::best_move as player;
use penrose_mines::board::Totals::Mines;
use pyo3::prelude::*;

use super::reasoning::at_position;
use crate::arrays::View;
use crate::threads::with_workers;
use crate::tilings::tiling::Tiling;

/// The tile, its safety, the text and the chance of a win.
type Advice = (u32, f64, String, Option<f64>);

fn fields(advice: player::Advice) -> Advice {
    (advice.tile, advice.safety, advice.text, advice.win_chance)
}

#[pyfunction]
pub fn best_move(
    py: Python<'_>,
    tiling: &Tiling,
    view: View,
    mines: usize,
    timeout: Option<f64>,
) -> PyResult<Advice> {
    at_position(
        py,
        tiling,
        &view,
        Mines(mines),
        timeout,
        |position, budget| player::best_move(&position, budget).map(fields),
    )
}

#[pyfunction]
pub fn rate_guess(
    py: Python<'_>,
    tiling: &Tiling,
    view: View,
    mines: usize,
    tile: i64,
    timeout: Option<f64>,
) -> PyResult<Option<(Advice, bool, Option<f64>)>> {
    let rating = at_position(
        py,
        tiling,
        &view,
        Mines(mines),
        timeout,
        |position, budget| player::rate_guess(&position, tiling.0.graph().tile(tile)?, budget),
    );
    Ok(rating?.map(|it| (fields(it.best), it.is_as_good, it.win_chance)))
}

#[pyfunction]
pub fn autoplay(
    py: Python<'_>,
    tiling: &Tiling,
    mines: PyReadonlyArray2<bool>,
    starts: PyReadonlyArray1<i64>,
    mut won: PyReadwriteArray1<bool>,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<()> {
    let (mines, starts, won) = (mines.as_slice()?, starts.as_slice()?, won.as_slice_mut()?);
    with_workers(py, threads, None, progress, |workers| {
        player::autoplay(tiling.0.graph(), mines, starts, won, workers)
    })
}
