//! A file of tiles in any of the formats that are read, which are told apart by how they begin.

use penrose_mines::{Budget, Result};
use penrose_tilings::{Medium, Tiling};

use crate::{geojson, polygons, svg};

/// The tiling, and a warning for each reason that something was left out of it.
pub type Read = (Tiling, Vec<String>);

pub fn read(text: &str, tolerance: Option<f64>, budget: &mut Budget) -> Result<Read> {
    let text_proper = text.trim_start();
    let (figures, medium) = match text_proper.bytes().next() {
        // XML allows nothing before its declaration, but pasting often leaves a blank line.
        Some(b'<') => svg::read(
            if text_proper.starts_with("<?") {
                text_proper
            } else {
                text
            },
            budget,
        )?,
        Some(b'{') => (geojson::read(text, Medium::Map, budget)?, Medium::Map),
        _ => {
            let tiling = Tiling::from_polygons(polygons::read(text, budget)?, tolerance, budget)?;
            return Ok((tiling, Vec::new()));
        }
    };
    Tiling::from_figures(figures, medium, tolerance, budget)
}

/// From the GeoJSON of a program's own objects, which keep their coordinates.
pub fn of_geometries(text: &str, tolerance: Option<f64>, budget: &mut Budget) -> Result<Read> {
    let figures = geojson::read(text, Medium::Geometries, budget)?;
    Tiling::from_figures(figures, Medium::Geometries, tolerance, budget)
}
