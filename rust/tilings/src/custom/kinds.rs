//! Users' tiles are told apart by their number of corners.

use crate::geometry::plane::{Point, cross, dot, edges, minus};

pub const KIND_NAMES: [&str; 7] = [
    "triangle",
    "quadrilateral",
    "pentagon",
    "hexagon",
    "heptagon",
    "octagon",
    "other",
];

/// Counts only the corners that are not straight, to within a few degrees.
pub fn kind(outline: &[Point]) -> u8 {
    let directions: Vec<Point> = edges(outline).map(|(a, b)| minus(b, a)).collect();
    let bends = edges(&directions)
        .filter(|&(a, b)| cross(a, b).abs() > 0.05 * dot(a, b))
        .count();
    bends
        .checked_sub(3)
        .unwrap_or(usize::MAX)
        .min(KIND_NAMES.len() - 1) as u8
}
