//! Decides which of a drawing's subpaths are shapes, and which are only lines.

use penrose_mines::{Budget, Result, ensure};
use penrose_tilings::plane::{Point, median, signed_area};

use super::curves::{FLATNESS, Subpath};
use super::holes::group_rings;
use super::limits::{MAX_ELEMENTS, MAX_POINTS, at_most};
use super::line_art::line_art;
use super::marks::Mark;
use crate::figure::Figure;

pub fn figures(marks: &[Mark], budget: &mut Budget) -> Result<Vec<Figure>> {
    let all = || marks.iter().flat_map(|mark| &mark.subpaths);
    if all().next().is_none() {
        return Ok(Vec::new());
    }
    at_most(all().count(), MAX_ELEMENTS, "shapes and lines")?;
    let flatness = FLATNESS * median(all().map(Subpath::size).collect());
    let points = all().map(|subpath| subpath.count_points(flatness)).sum();
    at_most(points, MAX_POINTS, "points once its curves are flattened")?;
    let (mut shapes, mut lines, mut filled) = (Vec::new(), Vec::new(), Vec::new());
    for mark in marks {
        let mut rings = Vec::new();
        for subpath in &mark.subpaths {
            let mut points = subpath.flatten(flatness);
            budget.spend(points.len())?;
            ensure!(
                points.as_flattened().iter().all(|value| value.abs() < 1e30),
                "a transform takes a shape too far away"
            );
            let is_loop = subpath.ends_at_its_start();
            if (is_loop || subpath.is_closed || mark.fill.is_some()) && has_width(&points, flatness)
            {
                if misses_start(&points, flatness) {
                    points.pop();
                }
                rings.push(points);
            } else {
                lines.push(points);
            }
        }
        for part in group_rings(rings, mark.fill, budget)? {
            filled.extend(mark.fill.map(|_| shapes.len()));
            shapes.push(Figure {
                name: mark.name.clone(),
                parts: vec![part],
            });
        }
    }
    Ok(line_art(lines, &shapes, &filled, budget)?.unwrap_or(shapes))
}

fn has_width(points: &[Point], flatness: f64) -> bool {
    let fan = points
        .windows(2)
        .map(|ends| signed_area(&[points[0], ends[0], ends[1]]).abs());
    fan.sum::<f64>() > 1e-6 * flatness * flatness
}

/// Whether the last point is meant to be the first, as it is when relative steps were rounded.
fn misses_start(points: &[Point], flatness: f64) -> bool {
    let (first, last) = (points[0], points[points.len() - 1]);
    points.len() > 3 && (first[0] - last[0]).hypot(first[1] - last[1]) <= flatness
}
