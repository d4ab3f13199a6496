//! Tilings from lists of polygons, maps (GeoJSON) and drawings (SVG).
//!
//! 1. `read` turns a file into `Figure`s: named shapes, which may overlap or have holes.
//! 2. `tidy` mends them, and leaves out frames, dots, duplicates and islands.
//! 3. [`penrose_tilings::custom`] welds the rest into a mesh. If they cannot be welded, they stay
//!    as drawn and their neighbors are listed.
//!
//! A plain list of polygons goes straight to the weld. A stored tiling never passes through this
//! crate, so reading and tidying are free to change.

#![forbid(unsafe_code)]

mod figure;
mod geometry;
mod read;
mod tidy;

use figure::Medium;
use penrose_mines::phrases::excerpt;
use penrose_mines::{Budget, Error, Result};
use penrose_tilings::{Tiling, bounds};
use read::geojson::{self, degrees};
use read::{polygon_list, svg};

/// The tiling, and warnings about what was left out of it or had to be chosen.
pub type Imported = (Tiling, Vec<String>);

/// The kind of file is told by its first character.
pub fn from_file(text: &str, tolerance: Option<f64>, budget: &mut Budget) -> Result<Imported> {
    let trimmed = text.trim_start();
    let mut notes = Vec::new();
    let (figures, medium) = match trimmed.as_bytes() {
        // XML allows nothing before its declaration, but pasting often leaves a blank line.
        [b'<', b'?', ..] => svg::read(trimmed, &mut notes, budget)?,
        [b'<', ..] => svg::read(text, &mut notes, budget)?,
        [b'{', ..] => return from_map(text, None, tolerance, budget),
        [b'[', ..] => {
            let tiling =
                Tiling::from_polygons(polygon_list::read(text, budget)?, tolerance, budget)?;
            return Ok((tiling, Vec::new()));
        }
        _ => {
            let found = trimmed.lines().next().map_or("is empty".into(), |line| {
                format!("begins with {:?}", excerpt(line))
            });
            return Err(Error::Invalid(format!(
                "the file must hold an SVG, GeoJSON or a JSON list of polygons, but {found}"
            )));
        }
    };
    tidy::tiling(figures, medium, notes, tolerance, budget)
}

/// Reads the map again if the features that were left out made its longitudes' scale wrong.
fn from_map(
    text: &str,
    scale: Option<f64>,
    tolerance: Option<f64>,
    budget: &mut Budget,
) -> Result<Imported> {
    let (mut figures, crs) = geojson::read(text, Medium::Map, budget)?;
    let used = degrees::project(&mut figures, crs.as_deref(), scale);
    let imported = tidy::tiling(figures, Medium::Map, Vec::new(), tolerance, budget)?;
    let right = degrees::scale_within(bounds(imported.0.mesh()?.vertices.iter().copied()));
    if scale.is_none() && used.is_some_and(|used| (used / right - 1.0).abs() > 0.005) {
        drop(imported);
        return from_map(text, Some(right), tolerance, budget);
    }
    Ok(imported)
}

/// From the GeoJSON of a program's own objects, which keep their coordinates.
pub fn from_geometries(
    text: &str,
    tolerance: Option<f64>,
    budget: &mut Budget,
) -> Result<Imported> {
    let (figures, _) = geojson::read(text, Medium::Geometries, budget)?;
    tidy::tiling(figures, Medium::Geometries, Vec::new(), tolerance, budget)
}
