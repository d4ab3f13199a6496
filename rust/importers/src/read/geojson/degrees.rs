//! Lays a map in longitude and latitude flat.

use penrose_tilings::{Point, bounds};

use crate::figure::{Figure, PolygonWithHoles};

/// Rounding takes some maps of the world a little past the poles.
const SLACK: f64 = 0.01;

/// How long a degree of longitude is at the middle latitude of these bounds.
pub fn scale_within([low, high]: [Point; 2]) -> f64 {
    low[1].midpoint(high[1]).to_radians().cos().max(0.05)
}

/// Shrinks longitudes by `scale`, or else to suit the whole map, and returns by how much. `None` if
/// the map is already projected. `crs` is the JSON of that member.
pub fn project(figures: &mut [Figure], crs: Option<&str>, scale: Option<f64>) -> Option<f64> {
    let [low, high] = bounds(points(figures).map(|at| *at));
    let is_within = |axis: usize, most: f64| low[axis].abs().max(high[axis].abs()) <= most + SLACK;
    if !is_within(0, 360.0) || !is_within(1, 90.0) || crs.is_some_and(names_a_projection) {
        return None;
    }
    let eastward = |[x, y]: Point| [if x < 0.0 { x + 360.0 } else { x }, y];
    let [west, east] = bounds(points(figures).map(|at| eastward(*at)));
    if high[0] - low[0] > 270.0 && east[0] - west[0] <= 180.0 {
        points(figures).for_each(|at| *at = eastward(*at));
    }
    // On a wider map, only the features that were cut at the antimeridian are put together.
    let reaches = |part: &PolygonWithHoles, x| part.iter().flatten().any(|at| is_at(at, x));
    for parts in figures.iter_mut().map(|figure| &mut figure.parts) {
        if parts
            .iter()
            .any(|it| reaches(it, 180.0) && !reaches(it, -180.0))
        {
            let western = parts.iter_mut().filter(|it| reaches(it, -180.0));
            western.flatten().flatten().for_each(|at| at[0] += 360.0);
        }
    }
    let scale = scale.unwrap_or(scale_within([low, high]));
    points(figures).for_each(|at| at[0] = scale * if is_at(at, 180.0) { 180.0 } else { at[0] });
    Some(scale)
}

fn is_at(at: &Point, longitude: f64) -> bool {
    (at[0] - longitude).abs() < 2e-5
}

fn points(figures: &mut [Figure]) -> impl Iterator<Item = &mut Point> {
    let parts = figures.iter_mut().flat_map(|figure| &mut figure.parts);
    parts.flatten().flatten()
}

/// Only these of EPSG's codes are sure to be projections. With any other, the coordinates tell.
fn names_a_projection(crs: &str) -> bool {
    let mut numbers = crs.rsplit(|letter: char| !letter.is_ascii_digit());
    let code = numbers.find_map(|digits| digits.parse::<u32>().ok());
    crs.to_ascii_uppercase().contains("EPSG") && matches!(code, Some(2000..3800 | 3857 | 20_100..))
}
