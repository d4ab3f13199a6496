//! Each polygon on its own: whether it is a simple shape, and how large.

use std::borrow::Cow;

use penrose_mines::{Budget, Result, Tile, ensure};

use super::faults::{Fault, FaultKind, MAX_CORNERS};
use super::predicates::{edges_clash, edges_cross};
use super::sweep_line::conflicts;
use crate::geometry::plane::{Point, Polygon, distance, edges, signed_area};

/// Within these, products of three lengths neither overflow nor vanish.
pub const MAX_COORDINATE: f64 = 1e60;
const MIN_RADIUS: f64 = 1e-60;
/// Distances below this share of a tile's size are put down to arithmetic.
pub const NOISE: f64 = 1e-9;
/// Up to so many corners, comparing every pair of edges is quicker than a sweep.
const FEW_CORNERS: usize = 10;

/// A simple shape, counter-clockwise and unclosed.
pub type Outline<'a> = Cow<'a, [Point]>;

/// Which of a polygon's points count as repeating the one before.
#[derive(Clone, Copy)]
pub enum Repeats {
    Equal,
    /// Those within noise or this tolerance, but no more than a thousandth of the perimeter.
    Within(Option<f64>),
}

pub fn clean_all<'a>(
    polygons: &'a [Polygon],
    repeats: Repeats,
    budget: &mut Budget,
) -> Result<Vec<Outline<'a>>> {
    let cleaned = |(tile, polygon): (Tile, &'a Polygon)| clean(tile, polygon, repeats, budget);
    (0..).zip(polygons).map(cleaned).collect()
}

/// Drops repeated points and turns the polygon counter-clockwise. Refuses one that is not simple.
pub fn clean<'a>(
    tile: Tile,
    given: &'a [Point],
    repeats: Repeats,
    budget: &mut Budget,
) -> Result<Outline<'a>> {
    budget.spend(given.len())?;
    let mut polygon = given.to_vec();
    for value in polygon.as_flattened_mut() {
        ensure!(
            value.abs() <= MAX_COORDINATE,
            "polygon {tile} has the coordinate {value:e}; each must be finite and at most {MAX_COORDINATE:e} in size"
        );
        // Zero has two signs, and corners are matched by their bits.
        *value += 0.0;
    }
    match repeats {
        Repeats::Equal => drop_repeats(&mut polygon, |a, b| a == b),
        Repeats::Within(tolerance) => {
            let size = perimeter(&polygon);
            let near = tolerance
                .unwrap_or(0.0)
                .clamp(NOISE * size, size / MAX_CORNERS as f64);
            drop_repeats(&mut polygon, |a, b| distance(a, b) <= near);
        }
    }
    if let Some(fault) = faults(tile, &polygon, budget)?.first() {
        return Err(fault.error(None));
    }
    if signed_area(&polygon) < 0.0 {
        polygon[1..].reverse();
    }
    let bits = |point: &Point| point.map(f64::to_bits);
    Ok(if polygon.iter().map(bits).eq(given.iter().map(bits)) {
        Cow::Borrowed(given)
    } else {
        Cow::Owned(polygon)
    })
}

/// Keeps one of each run of equal corners, a run that wraps around too.
pub fn drop_repeats<T: Copy>(corners: &mut Vec<T>, same: impl Fn(T, T) -> bool) {
    corners.dedup_by(|a, b| same(*a, *b));
    while corners.len() > 1 && same(corners[0], corners[corners.len() - 1]) {
        corners.pop();
    }
}

/// What keeps this from being a simple shape, the plainest cause first. Ends index the outline.
pub fn faults(tile: Tile, outline: &[Point], budget: &mut Budget) -> Result<Vec<Fault>> {
    let count = outline.len();
    let clashes = match count {
        ..3 => return Ok(vec![Fault::of_whole(tile, FaultKind::FewCorners(count))]),
        3..=MAX_CORNERS => clashes(outline, budget)?,
        _ => return Ok(vec![Fault::of_whole(tile, FaultKind::ManyCorners(count))]),
    };
    let fault = |ends: [[u32; 2]; 2]| {
        let [first, second] = ends.map(|edge| edge.map(|end| outline[end as usize]).into());
        let kind = if edges_cross(first, second) {
            FaultKind::Crosses
        } else {
            FaultKind::Touches
        };
        let ends = Some(ends);
        Fault { tile, kind, ends }
    };
    let mut faults: Vec<Fault> = clashes.into_iter().map(fault).collect();
    if !has_area(outline) {
        faults.push(Fault::of_whole(tile, FaultKind::Flat));
    }
    faults.sort_by_key(|fault| fault.kind);
    Ok(faults)
}

pub fn has_area(outline: &[Point]) -> bool {
    radius(outline) > (NOISE * perimeter(outline)).max(MIN_RADIUS)
}

/// Whether it never crosses or touches itself, however many corners it has.
pub fn is_simple(outline: &[Point], budget: &mut Budget) -> Result<bool> {
    Ok(clashes(outline, budget)?.is_empty())
}

fn clashes(outline: &[Point], budget: &mut Budget) -> Result<Vec<[[u32; 2]; 2]>> {
    if outline.len() <= FEW_CORNERS {
        return Ok(clashes_among_few(outline));
    }
    let corners: Vec<u32> = (0..outline.len() as u32).collect();
    let found = conflicts(outline, [(0, &corners[..])].into_iter(), budget)?;
    Ok(found.iter().map(|conflict| conflict.ends).collect())
}

fn clashes_among_few(outline: &[Point]) -> Vec<[[u32; 2]; 2]> {
    let (count, mut found) = (outline.len() as u32, Vec::new());
    for (first, a) in edges(outline).zip(0..) {
        for (second, b) in edges(outline).zip(0..a) {
            if first.0 == second.0 || edges_clash(first, second) {
                found.push([a, b].map(|start| [start, (start + 1) % count]));
            }
        }
    }
    found
}

pub fn perimeter(outline: &[Point]) -> f64 {
    edges(outline).map(|(a, b)| distance(a, b)).sum()
}

/// Twice the area over the perimeter. For a triangle or a regular polygon, this is the radius of
/// the inscribed circle.
pub fn radius(outline: &[Point]) -> f64 {
    2.0 * signed_area(outline).abs() / perimeter(outline)
}
