//! Lays a map in longitude and latitude flat.

use penrose_tilings::{Point, bounds};

use crate::figure::Figure;

/// Rounding takes some maps of the world a little past the poles.
const SLACK: f64 = 0.01;

/// Shrinks longitudes to their length at the middle latitude, unless the map is already projected.
/// `crs` is the JSON of that member.
pub fn project(figures: &mut [Figure], crs: Option<&str>) {
    let [low, high] = bounds(points(figures).map(|at| *at));
    let is_within = |axis: usize, most: f64| low[axis].abs().max(high[axis].abs()) <= most + SLACK;
    if !is_within(0, 360.0) || !is_within(1, 90.0) || crs.is_some_and(names_a_projection) {
        return;
    }
    let eastward = |[x, y]: Point| [if x < 0.0 { x + 360.0 } else { x }, y];
    let [west, east] = bounds(points(figures).map(|at| eastward(*at)));
    let spans_antimeridian = high[0] - low[0] > 270.0 && east[0] - west[0] <= 180.0;
    let scale = low[1].midpoint(high[1]).to_radians().cos().max(0.05);
    for at in points(figures) {
        if spans_antimeridian {
            *at = eastward(*at);
        }
        at[0] *= scale;
    }
}

fn points(figures: &mut [Figure]) -> impl Iterator<Item = &mut Point> {
    let parts = figures.iter_mut().flat_map(|figure| &mut figure.parts);
    parts.flatten().flatten()
}

/// EPSG numbers the systems in degrees from 4000 to 4999, but for a few recent ones.
fn names_a_projection(crs: &str) -> bool {
    const RECENT: [u32; 4] = [6318, 6668, 6706, 7844];
    let mut numbers = crs.rsplit(|letter: char| !letter.is_ascii_digit());
    let code = numbers.find_map(|digits| digits.parse::<u32>().ok());
    crs.to_ascii_uppercase().contains("EPSG")
        && code.is_some_and(|code| !(4000..5000).contains(&code) && !RECENT.contains(&code))
}
