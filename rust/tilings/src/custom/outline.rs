//! Each polygon on its own: whether it is a simple shape, and how large.

use crate::plane::{Point, Polygon, approach, edges, edges_cross, length, minus, signed_area};
use penrose_mines::phrases::counted;
use penrose_mines::{Result, ensure};

const MAX_CORNERS: usize = 1000;
/// Within these, products of three lengths neither overflow nor vanish.
const MAX_COORDINATE: f64 = 1e60;
const MIN_RADIUS: f64 = 1e-60;
/// Distances below this share of a tile's size are put down to arithmetic.
const NOISE: f64 = 1e-9;

/// Makes the polygon counter-clockwise and unclosed, and fails unless it is a simple shape.
pub fn tidy(index: usize, polygon: &mut Polygon, tolerance: Option<f64>) -> Result<()> {
    for value in polygon.as_flattened_mut() {
        ensure!(
            value.abs() <= MAX_COORDINATE,
            "polygon {index} has the coordinate {value:e}; each must be finite and at most {MAX_COORDINATE:e} in size"
        );
        // Zero has two signs, and corners are matched by their bits.
        *value += 0.0;
    }
    let size = perimeter(polygon);
    let near = tolerance
        .unwrap_or(0.0)
        .clamp(NOISE * size, size / MAX_CORNERS as f64);
    drop_repeats(polygon, |a, b| length(minus(a, b)) <= near);
    check_simple(index, polygon, "")?;
    if signed_area(polygon) < 0.0 {
        polygon[1..].reverse();
    }
    Ok(())
}

/// Keeps one of each run of equal corners, a run that wraps around too.
pub fn drop_repeats<T: Copy>(corners: &mut Vec<T>, same: impl Fn(T, T) -> bool) {
    corners.dedup_by(|a, b| same(*a, *b));
    while corners.len() > 1 && same(corners[0], corners[corners.len() - 1]) {
        corners.pop();
    }
}

/// `when` ends the message.
pub fn check_simple(index: usize, outline: &[Point], when: &str) -> Result<()> {
    let count = outline.len();
    ensure!(
        count >= 3,
        "polygon {index} is degenerate: it has only {}{when}",
        counted(count, "distinct corner")
    );
    ensure!(
        count <= MAX_CORNERS,
        "polygon {index} has {count} corners{when}, and at most {MAX_CORNERS} are allowed"
    );
    let crosses = |edge| edges(outline).any(|other| edges_cross(edge, other));
    ensure!(
        !edges(outline).any(crosses),
        "polygon {index} crosses itself{when}"
    );
    let noise = NOISE * perimeter(outline);
    ensure!(
        radius(outline) > noise.max(MIN_RADIUS),
        "polygon {index} is degenerate: it has no area{when}"
    );
    let touches = |(at, edge)| {
        (2..count).any(|on| approach(edge, outline[(at + on) % count]).1 <= noise / 2.0)
    };
    ensure!(
        !edges(outline).enumerate().any(touches),
        "polygon {index} touches or crosses itself{when}"
    );
    Ok(())
}

fn perimeter(outline: &[Point]) -> f64 {
    edges(outline).map(|(a, b)| length(minus(a, b))).sum()
}

/// For a triangle or a regular polygon, that of the largest circle inside it.
fn radius(outline: &[Point]) -> f64 {
    2.0 * signed_area(outline).abs() / perimeter(outline)
}

/// The tolerance to work with: the one asked for or the default, and never less than floats blur.
pub fn tolerance(polygons: &[Polygon], asked: Option<f64>) -> Result<f64> {
    let mut radii: Vec<(f64, usize)> = polygons
        .iter()
        .map(|polygon| radius(polygon))
        .zip(0..)
        .collect();
    radii.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ((smallest, its_index), (median, _)) = (radii[0], radii[radii.len() / 2]);
    let lengths = polygons
        .iter()
        .flat_map(|polygon| edges(polygon))
        .map(|(a, b)| length(minus(a, b)));
    let default = || (median / 100.0).min(lengths.fold(smallest, f64::min) / 4.0);
    let farthest = polygons
        .iter()
        .flatten()
        .flatten()
        .fold(0.0, |most, value| value.abs().max(most));
    let tolerance = asked
        .unwrap_or_else(default)
        .max(NOISE * smallest)
        .max(4.0 * f64::EPSILON * farthest);
    ensure!(
        tolerance < smallest,
        "polygon {its_index} is too thin for a tolerance of {tolerance:.3e}: its radius is {smallest:.3e}"
    );
    Ok(tolerance)
}
