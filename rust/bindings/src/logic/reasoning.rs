//! Probabilities and proofs.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use penrose_mines::board;
use penrose_mines::explain as proofs;
use penrose_mines::position::{self, Position};
use penrose_mines::{Budget, Error, Logic, Tile};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::totals::Totals;
use crate::arrays::{Floats, Indices, View, indices, read_only};
use crate::errors::raise;
use crate::gil::within_budget;
use crate::room::{Text, with_room};
use crate::tilings::tiling::Tiling;

/// What the wording of a step takes for each tile that it names.
const BYTES_PER_NAMED_TILE: usize = 256;

/// Each has safe tiles, mined tiles, clues, whether it uses the counter, text, the names of its
/// kinds, and the argument as JSON.
pub type Steps<'py> = Bound<'py, PyList>;

pub fn logic_named(name: Option<&str>) -> PyResult<Option<Logic>> {
    name.map(str::parse).transpose().map_err(raise)
}

pub fn steps(py: Python<'_>, steps: Vec<proofs::Step>) -> PyResult<Steps<'_>> {
    let list = PyList::empty(py);
    for step in steps {
        let named = [&step.safe, &step.mined, &step.clues];
        let count: usize = named.iter().map(|tiles| tiles.len()).sum();
        let (text, argument) = with_room(BYTES_PER_NAMED_TILE * count, || {
            let told = step.told();
            let text: Vec<&str> = told.iter().map(|line| line.text.as_str()).collect();
            let argument = serde_json::to_string(&told).expect("it holds only numbers and text");
            (Text(text.join(" ")), Text(argument))
        })?;
        let (text, argument) = (text.into_pyobject(py)?, argument.into_pyobject(py)?);
        let [safe, mined, clues] = named.map(|tiles| indices(py, tiles));
        let totals = PyTuple::new(py, &step.totals)?;
        list.append((
            safe?,
            mined?,
            clues?,
            step.uses_counter,
            text,
            totals,
            argument,
        ))?;
    }
    Ok(list)
}

/// Checks a view, and works on its position without the GIL.
pub fn at_position<T: Send>(
    py: Python<'_>,
    tiling: &Tiling,
    view: &View,
    totals: board::Totals,
    timeout: Option<f64>,
    work: impl FnOnce(Position, &mut Budget) -> penrose_mines::Result<T> + Send,
) -> PyResult<T> {
    within_budget(py, timeout, |budget| {
        tiling.0.graph().set_aside_working_memory()?;
        let position = Position::new(tiling.0.graph(), &view.0, totals)?;
        work(position, budget).map_err(Error::advising_patience)
    })
}

/// The hidden tiles that are safe, the mined tiles, the probabilities, and the logarithm of the
/// number of layouts. With no total, whatever takes a count is NaN.
#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    tiling: &Tiling,
    view: View,
    mines: Option<Totals>,
    timeout: Option<f64>,
) -> PyResult<(Indices<'py>, Indices<'py>, Floats<'py>, f64)> {
    let totals = Totals::on(mines, tiling)?;
    let (risks, log_layouts) = at_position(
        py,
        tiling,
        &view,
        totals,
        timeout,
        |position, budget| match position.mines() {
            Some(_) => position::analyze(&position, budget),
            None => Ok((position::certain_risks(position, budget)?, f64::NAN)),
        },
    )?;
    let View(view) = view;
    let certain = with_room(2 * size_of::<i32>() * view.len(), || {
        let safe = places(view.len(), |at| (risks[at] == 0.0) & view[at].is_hidden());
        [safe, places(view.len(), |at| risks[at] == 1.0)]
    })?;
    let [safe, mined] = certain.map(|tiles| read_only(py, tiles));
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
    mines: Option<Totals>,
    timeout: Option<f64>,
    tile: i64,
) -> PyResult<Floats<'py>> {
    let totals = Totals::on(mines, tiling)?;
    let found = at_position(py, tiling, &view, totals, timeout, |position, budget| {
        position::clue_probabilities(position, tiling.0.graph().tile(tile)?, budget)
    });
    Ok(found?.into_pyarray(py))
}

#[pyfunction]
pub fn fill_sample(
    py: Python<'_>,
    tiling: &Tiling,
    view: View,
    mines: Option<Totals>,
    timeout: Option<f64>,
    seed: u64,
    mut layouts: PyReadwriteArray2<bool>,
) -> PyResult<()> {
    let layouts = layouts.as_slice_mut()?;
    let totals = Totals::on(mines, tiling)?;
    at_position(py, tiling, &view, totals, timeout, |position, budget| {
        position::sample(&position, seed, layouts, budget)
    })
}

#[pyfunction]
pub fn soundness(
    py: Python<'_>,
    tiling: &Tiling,
    view: View,
    mines: Option<Totals>,
    tiles: Vec<Tile>,
    timeout: Option<f64>,
) -> PyResult<&'static str> {
    let totals = Totals::on(mines, tiling)?;
    at_position(py, tiling, &view, totals, timeout, |position, budget| {
        Ok(position::soundness(position, &tiles, budget)?.name())
    })
}

#[pyfunction]
pub fn counterexample<'py>(
    py: Python<'py>,
    tiling: &Tiling,
    view: View,
    mines: Option<Totals>,
    tiles: Vec<Tile>,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let totals = Totals::on(mines, tiling)?;
    let layout = at_position(py, tiling, &view, totals, timeout, |position, budget| {
        position::counterexample(position, &tiles, budget)
    })?;
    Ok(layout.into_pyarray(py))
}

#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    tiling: &Tiling,
    view: View,
    mines: Option<Totals>,
    tile: Option<u32>,
    flags: Option<PyReadonlyArray1<bool>>,
    timeout: Option<f64>,
) -> PyResult<Steps<'py>> {
    let flags = flags.as_ref().map(|it| it.as_slice()).transpose()?;
    let totals = Totals::on(mines, tiling)?;
    let found = at_position(py, tiling, &view, totals, timeout, |position, budget| {
        proofs::explain(&position, tile, flags, budget)
    });
    steps(py, found?)
}
