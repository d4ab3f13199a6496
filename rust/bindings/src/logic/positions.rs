//! Positions from other games, which may lack a mine total or contradict themselves.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use penrose_formats::foreign::position;
use penrose_mines::Tile;
use penrose_mines::position::{self as positions, Position, PositionError};
use penrose_mines::work::memory;
use pyo3::prelude::*;

use super::totals::Totals;
use crate::arrays::{View, view_array};
use crate::gil::within_budget;
use crate::room::{BYTES_PER_CHARACTER, BYTES_PER_NUMBER, check_room_in_python};
use crate::tilings::tiling::Tiling;

/// The tiling, the view, the mine total and the flags.
type ParsedPosition<'py> = (
    Tiling,
    Bound<'py, PyArray1<i8>>,
    Option<usize>,
    Bound<'py, PyArray1<bool>>,
);
/// The safe tiles, the mined ones, and whether those are all.
type Certainties = (Vec<Tile>, Vec<Tile>, bool);
/// The clues, whether the total is to blame, and the least and the most that it could be.
type Clash = (Option<Vec<Tile>>, bool, Option<[usize; 2]>);

#[pyfunction]
pub fn read_position<'py>(
    py: Python<'py>,
    text: &str,
    mines: Option<usize>,
) -> PyResult<ParsedPosition<'py>> {
    let (tiling, found) = within_budget(py, None, |budget| {
        memory::set_aside(2 * BYTES_PER_CHARACTER * text.len().min(position::MAX_BYTES))?;
        let found = position::read(text, mines, budget)?;
        let tiling = penrose_tilings::Tiling::build(found.spec.clone(), budget)?;
        Ok((tiling, found))
    })?;
    Ok((
        Tiling(Arc::new(tiling)),
        view_array(py, found.view),
        found.mines,
        found.flags.into_pyarray(py),
    ))
}

#[pyfunction]
pub fn certainties(
    py: Python<'_>,
    tiling: &Tiling,
    view: View,
    mines: Option<Totals>,
    timeout: Option<f64>,
) -> PyResult<Option<Certainties>> {
    let (graph, view, mines) = (tiling.0.graph(), &view.0, Totals::on(mines, tiling)?);
    let found = within_budget(py, timeout, |budget| {
        graph.set_aside_working_memory()?;
        match Position::new(graph, view, mines) {
            Ok(position) => positions::certainties(position, budget),
            Err(PositionError::NoLayout { .. }) => Ok(None),
            Err(other) => Err(other.into()),
        }
    })?;
    let certain = found
        .as_ref()
        .map_or(0, |it| it.safe.len() + it.mined.len());
    check_room_in_python(BYTES_PER_NUMBER * certain)?;
    Ok(found.map(|found| (found.safe, found.mined, found.is_complete)))
}

#[pyfunction]
pub fn clash(
    py: Python<'_>,
    tiling: &Tiling,
    view: View,
    mines: Option<usize>,
    timeout: Option<f64>,
) -> PyResult<Clash> {
    let (graph, view) = (tiling.0.graph(), &view.0);
    let found = within_budget(py, timeout, |budget| {
        positions::clash(graph, view, mines, budget)
    })?;
    check_room_in_python(BYTES_PER_NUMBER * found.clues.as_ref().map_or(0, Vec::len))?;
    Ok((found.clues, found.blames_total, found.totals))
}
