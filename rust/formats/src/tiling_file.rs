//! A file of tiles in any of the formats that are read, which are told apart by how they begin.

use penrose_mines::{Budget, Error, Result};
use penrose_tilings::{Medium, Tiling};

use crate::{geojson, json, polygons, svg};

/// The tiling, and a warning for each reason that something was left out of it.
pub type Read = (Tiling, Vec<String>);

pub fn read(text: &str, tolerance: Option<f64>, budget: &mut Budget) -> Result<Read> {
    let trimmed = text.trim_start();
    let (figures, medium) = match trimmed.as_bytes() {
        // XML allows nothing before its declaration, but pasting often leaves a blank line.
        [b'<', b'?', ..] => svg::read(trimmed, budget)?,
        [b'<', ..] => svg::read(text, budget)?,
        [b'{', ..] => (geojson::read(text, Medium::Map, budget)?, Medium::Map),
        [b'[', ..] => {
            let tiling = Tiling::from_polygons(polygons::read(text, budget)?, tolerance, budget)?;
            return Ok((tiling, Vec::new()));
        }
        _ => {
            let found = trimmed.lines().next().map_or("is empty".into(), |line| {
                format!("begins with {:?}", json::shown(line))
            });
            return Err(Error::Invalid(format!(
                "the file must hold an SVG, GeoJSON or a JSON list of polygons, but {found}"
            )));
        }
    };
    Tiling::from_figures(figures, medium, tolerance, budget)
}

/// From the GeoJSON of a program's own objects, which keep their coordinates.
pub fn of_geometries(text: &str, tolerance: Option<f64>, budget: &mut Budget) -> Result<Read> {
    let figures = geojson::read(text, Medium::Geometries, budget)?;
    Tiling::from_figures(figures, Medium::Geometries, tolerance, budget)
}
