//! Tilings from lists of polygons, maps and drawings, each with its warnings.

use std::sync::Arc;

use penrose_importers::{Imported, from_file, from_geometries};
use pyo3::prelude::*;

use crate::arguments::polygons::Polygons;
use crate::gil::within_budget;
use crate::tilings::tiling::Tiling;

type WithWarnings = PyResult<(Tiling, Vec<String>)>;

#[pyfunction]
pub fn tiling_in_file(py: Python<'_>, text: &str, tolerance: Option<f64>) -> WithWarnings {
    within_budget(py, None, |budget| from_file(text, tolerance, budget)).map(wrapped)
}

#[pyfunction]
pub fn tiling_of_polygons(
    py: Python<'_>,
    polygons: &Bound<PyAny>,
    tolerance: Option<f64>,
) -> WithWarnings {
    let polygons = Polygons::of(polygons)?;
    within_budget(py, None, |budget| match polygons {
        Polygons::GeoJson(text) => from_geometries(&text, tolerance, budget),
        Polygons::Outlines(outlines) => {
            let tiling = penrose_tilings::Tiling::from_polygons(outlines, tolerance, budget)?;
            Ok((tiling, Vec::new()))
        }
    })
    .map(wrapped)
}

fn wrapped((tiling, warnings): Imported) -> (Tiling, Vec<String>) {
    (Tiling(Arc::new(tiling)), warnings)
}
