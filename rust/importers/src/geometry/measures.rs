//! Sizes and forms of rings.

use penrose_tilings::custom::outline::{perimeter, radius};
use penrose_tilings::plane::{Point, Polygon, bounds, distance, midpoint, signed_area};

/// The area within the rings. Those of holes must run clockwise.
pub fn area<'a>(rings: impl IntoIterator<Item = &'a Polygon>) -> f64 {
    rings.into_iter().map(|ring| signed_area(ring)).sum()
}

pub fn bounds_of(ring: &[Point]) -> [Point; 2] {
    bounds(ring.iter().copied())
}

pub fn diagonal([low, high]: [Point; 2]) -> f64 {
    distance(low, high)
}

/// Whether the outer bounds hold the inner ones, give or take a share of their size.
pub fn holds(outer: [Point; 2], inner: [Point; 2], share: f64) -> bool {
    let slack = share * diagonal(inner);
    (0..2).all(|i| outer[0][i] - slack <= inner[0][i] && inner[1][i] <= outer[1][i] + slack)
}

pub fn is_circle(ring: &[Point]) -> bool {
    let (center, radius) = (midpoint(bounds_of(ring)), radius(ring));
    let is_on_it = |&at: &Point| (0.98..1.1).contains(&(distance(at, center) / radius));
    ring.len() >= 8 && ring.iter().all(is_on_it)
}

/// The median of values that each come with a weight, or 0 if there are none.
pub fn weighted_median(mut values: Vec<(f64, f64)>) -> f64 {
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = values.iter().map(|it| it.1).sum::<f64>() / 2.0;
    let middle = values.iter().find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    middle.map_or(0.0, |it| it.0)
}

/// The radius of the ring along a typical stretch of outline. Neither a crowd of specks nor a few
/// backgrounds change it much.
pub fn typical_radius<'a>(rings: impl Iterator<Item = &'a Polygon>) -> f64 {
    weighted_median(rings.map(|it| (radius(it), perimeter(it))).collect())
}
