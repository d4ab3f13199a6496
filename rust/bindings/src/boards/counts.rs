//! The mine counts of guess-free games. A set of them is its step and its upper limit.

use penrose_mines::deal;
use pyo3::prelude::*;

use crate::gil::within_budget;
use crate::tilings::tiling::Tiling;

#[pyfunction]
pub fn mine_counts(py: Python<'_>, tiling: &Tiling, start: u32) -> (usize, usize) {
    let counts = py.detach(|| tiling.0.mine_counts(start));
    (counts.step, counts.most)
}

#[pyfunction]
pub fn mine_counts_ahead(py: Python<'_>, name: &str, tiles: usize) -> PyResult<(usize, usize)> {
    let counts = within_budget(py, None, |budget| {
        penrose_tilings::Tiling::mine_counts_ahead(name, tiles, budget)
    })?;
    Ok((counts.step, counts.most))
}

#[pyfunction]
pub fn check_some_click_fits(py: Python<'_>, tiling: &Tiling, mines: usize) -> PyResult<()> {
    within_budget(py, None, |_| {
        deal::check_some_click_fits(tiling.0.graph(), mines)
    })
}
