//! Probabilities and proofs.

use numpy::{IntoPyArray, PyReadwriteArray2};
use penrose_mines::explain as proofs;
use penrose_mines::position::{self, Position};
use penrose_mines::{Budget, Logic};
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

/// Checks a view, and works on its position without the GIL.
pub fn at_position<T: Send>(
    py: Python<'_>,
    tiling: &Tiling,
    view: &View,
    mines: usize,
    timeout: Option<f64>,
    work: impl FnOnce(Position, &mut Budget) -> penrose_mines::Result<T> + Send,
) -> PyResult<T> {
    within_budget(py, timeout, |budget| {
        work(
            Position::new(tiling.0.graph(), &view.0, Some(mines))?,
            budget,
        )
    })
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
    let (risks, log_layouts) =
        at_position(py, tiling, &view, mines, timeout, |position, budget| {
            position::analyze(&position, budget)
        })?;
    let View(view) = view;
    let safe = places(view.len(), |at| (risks[at] == 0.0) & view[at].is_hidden());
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
    let found = at_position(py, tiling, &view, mines, timeout, |position, budget| {
        position::clue_probabilities(position, tiling.0.graph().tile(tile)?, budget)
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
    let layouts = layouts.as_slice_mut()?;
    at_position(py, tiling, &view, mines, timeout, |position, budget| {
        position::sample(&position, seed, layouts, budget)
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
    let found = at_position(py, tiling, &view, mines, timeout, |position, budget| {
        proofs::explain(&position, tile, budget)
    });
    Ok(steps(py, found?))
}
