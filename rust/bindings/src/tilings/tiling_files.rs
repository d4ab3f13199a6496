//! Tilings from lists of polygons, maps and drawings, each with its warnings.

use std::sync::Arc;

use numpy::PyReadonlyArray1;
use penrose_importers::{Imported, from_file, from_geometries};
use pyo3::prelude::*;

use crate::gil::within_budget;
use crate::room::List;
use crate::tilings::tiling::Tiling;

type WithWarnings = PyResult<(Tiling, Vec<String>)>;

#[pyfunction]
pub fn tiling_in_file(py: Python<'_>, text: &str, tolerance: Option<f64>) -> WithWarnings {
    within_budget(py, None, |budget| from_file(text, tolerance, budget)).map(wrapped)
}

#[pyfunction]
pub fn tiling_of_geometries(py: Python<'_>, geojson: &str, tolerance: Option<f64>) -> WithWarnings {
    within_budget(py, None, |budget| {
        from_geometries(geojson, tolerance, budget)
    })
    .map(wrapped)
}

/// `points` has every polygon's coordinates end to end, and `sizes` how many points each has.
#[pyfunction]
pub fn tiling_of_polygons(
    py: Python<'_>,
    points: PyReadonlyArray1<f64>,
    sizes: List<usize>,
    tolerance: Option<f64>,
) -> PyResult<Tiling> {
    let mut points = points.as_slice()?.as_chunks().0.iter().copied();
    let tiling = within_budget(py, None, |budget| {
        penrose_tilings::Tiling::check_memory_for(sizes.0.len(), points.len())?;
        let outlines = sizes
            .0
            .iter()
            .map(|&size| points.by_ref().take(size).collect());
        penrose_tilings::Tiling::from_polygons(outlines.collect(), tolerance, budget)
    })?;
    Ok(Tiling(Arc::new(tiling)))
}

fn wrapped((tiling, warnings): Imported) -> (Tiling, Vec<String>) {
    (Tiling(Arc::new(tiling)), warnings)
}
