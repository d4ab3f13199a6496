//! Probabilities and proofs.

use numpy::{IntoPyArray, PyReadwriteArray2};
use penrose_mines::explain::{self as proofs, Goal};
use penrose_mines::position as positions;
use penrose_mines::{HIDDEN, Logic};
use pyo3::prelude::*;

use crate::arrays::{Floats, Indices, View, indices, read_only};
use crate::errors::raise;
use crate::gil::within_budget;
use crate::tilings::tiling::Tiling;

/// Safe tiles, mined tiles, clues, whether it uses the counter, text, and the argument as JSON.
pub type Step<'py> = (
    Indices<'py>,
    Indices<'py>,
    Indices<'py>,
    bool,
    String,
    String,
);

pub fn logic_named(name: Option<&str>) -> PyResult<Option<Logic>> {
    name.map(str::parse).transpose().map_err(raise)
}

pub fn steps(py: Python<'_>, steps: Vec<proofs::Step>) -> Vec<Step<'_>> {
    let convert = |step: proofs::Step| {
        let told = step.told();
        let text: Vec<&str> = told.iter().map(|line| line.text.as_str()).collect();
        let argument = serde_json::to_string(&told).expect("it holds only numbers and text");
        let [safe, mined, clues] =
            [&step.safe, &step.mined, &step.clues].map(|tiles| indices(py, tiles));
        (
            safe,
            mined,
            clues,
            step.uses_counter,
            text.join(" "),
            argument,
        )
    };
    steps.into_iter().map(convert).collect()
}

/// The hidden tiles that are safe, the mined tiles, the probabilities, and the logarithm of the
/// number of layouts.
#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    tiling: &Tiling,
    view: View,
    mines: usize,
    timeout: Option<f64>,
) -> PyResult<(Indices<'py>, Indices<'py>, Floats<'py>, f64)> {
    let (graph, view) = (tiling.0.graph(), view.as_slice()?);
    let (risks, log_layouts) = within_budget(py, timeout, |budget| {
        positions::analyze_and_count(graph, view, mines, budget)
    })?;
    let safe = places(view.len(), |at| (risks[at] == 0.0) & (view[at] == HIDDEN));
    let mined = places(view.len(), |at| risks[at] == 1.0);
    let [safe, mined] = [safe, mined].map(|tiles| read_only(py, tiles));
    Ok((safe, mined, read_only(py, risks), log_layouts))
}

/// The numbers below `count` that pass a test, found without a branch for each.
fn places(count: usize, test: impl Fn(usize) -> bool) -> Vec<i32> {
    let (mut places, mut kept) = (vec![0; count], 0);
    for at in 0..count {
        places[kept] = at as i32;
        kept += usize::from(test(at));
    }
    places[..kept].to_vec()
}

#[pyfunction]
pub fn clue_probabilities<'py>(
    py: Python<'py>,
    tiling: &Tiling,
    view: View,
    mines: usize,
    timeout: Option<f64>,
    tile: i64,
) -> PyResult<Floats<'py>> {
    let (graph, view) = (tiling.0.graph(), view.as_slice()?);
    let found = within_budget(py, timeout, |budget| {
        positions::clue_probabilities(graph, view, mines, graph.tile(tile)?, budget)
    });
    Ok(found?.into_pyarray(py))
}

#[pyfunction]
pub fn fill_sample(
    py: Python<'_>,
    tiling: &Tiling,
    view: View,
    mines: usize,
    timeout: Option<f64>,
    seed: u64,
    mut layouts: PyReadwriteArray2<bool>,
) -> PyResult<()> {
    let (graph, view, layouts) = (tiling.0.graph(), view.as_slice()?, layouts.as_slice_mut()?);
    within_budget(py, timeout, |budget| {
        positions::sample(graph, view, mines, seed, layouts, budget)
    })
}

#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    tiling: &Tiling,
    view: View,
    mines: usize,
    tile: Option<u32>,
    timeout: Option<f64>,
) -> PyResult<Vec<Step<'py>>> {
    let (graph, view) = (tiling.0.graph(), view.as_slice()?);
    let goal = tile.map_or(Goal::AnySafeTile, Goal::Tile);
    let found = within_budget(py, timeout, |budget| {
        proofs::explain(graph, view, mines, goal, budget)
    });
    Ok(steps(py, found?))
}
