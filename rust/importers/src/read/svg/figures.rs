//! Decides what a drawing's regions are: its paths, their parts, or the cells between its lines.

use penrose_mines::work::memory::set_aside;
use penrose_mines::{Budget, Result, ensure};
use penrose_tilings::custom::outline::radius;
use penrose_tilings::plane::{Point, bounds, distance, median, signed_area};

use super::curves::{FLATNESS, Subpath};
use super::holes::group_rings;
use super::limits::{MAX_ELEMENTS, MAX_POINTS, at_most};
use super::line_art::{Stroke, line_art};
use super::marks::Mark;
use crate::figure::Figure;
use crate::geometry::measures::{bounds_of, holds, typical_radius};

pub fn figures(
    marks: &[Mark],
    notes: &mut Vec<String>,
    budget: &mut Budget,
) -> Result<Vec<Figure>> {
    let all = || marks.iter().flat_map(|mark| &mark.subpaths);
    if all().next().is_none() {
        return Ok(Vec::new());
    }
    at_most(all().count(), MAX_ELEMENTS, "shapes and lines")?;
    let flatness = FLATNESS * median(all().map(Subpath::size).collect());
    let points = all().map(|subpath| subpath.count_points(flatness)).sum();
    at_most(points, MAX_POINTS, "points once its curves are flattened")?;
    set_aside(400 * all().count() + 100 * points)?;
    let (mut paths, mut strokes) = (Vec::new(), Vec::new());
    for mark in marks {
        let mut rings = Vec::new();
        for subpath in &mark.subpaths {
            let mut points = subpath.flatten(flatness);
            budget.spend(points.len())?;
            ensure!(
                points.as_flattened().iter().all(|value| value.abs() < 1e30),
                "a transform takes a shape too far away"
            );
            // Rounded relative steps often miss the start that they are meant to return to.
            let miss = distance(points[0], points[points.len() - 1]);
            let closes = subpath.is_closed || mark.fill.is_some() || miss <= subpath.size() / 500.0;
            let is_ring = closes && has_width(&points, flatness);
            if is_ring && points.len() > 3 && miss <= flatness {
                points.pop();
            }
            if !is_ring || mark.fill.is_none() {
                strokes.extend(Stroke::new(mark, &points, is_ring));
            }
            rings.extend(is_ring.then_some(points));
        }
        let parts = group_rings(rings, mark.fill.map(|(_, rule)| rule), budget)?;
        paths.extend((!parts.is_empty()).then(|| Figure {
            name: mark.name.clone(),
            parts,
            window: mark.window,
            fill: mark.fill.map(|(color, _)| color),
        }));
    }
    Ok(line_art(strokes, &paths, notes, budget)?.unwrap_or_else(|| split_batches(paths)))
}

fn has_width(points: &[Point], flatness: f64) -> bool {
    let fan = points.windows(2).map(|it| [points[0], it[0], it[1]]);
    fan.map(|it| signed_area(&it).abs()).sum::<f64>() > 1e-6 * flatness * flatness
}

/// A path is one region with its islands, unless it is a batch of tiles. It is one if its two
/// largest parts are equal, or if most of the drawing is not in the largest part of any path.
fn split_batches(paths: Vec<Figure>) -> Vec<Figure> {
    let areas = |path: &Figure| {
        let mut areas: Vec<_> = path
            .parts
            .iter()
            .map(|it| signed_area(&it[0]).abs())
            .collect();
        areas.sort_by(|a, b| b.total_cmp(a));
        areas
    };
    let several = paths.iter().filter(|path| path.parts.len() > 1);
    let around =
        bounds(several.flat_map(|path| path.parts.iter().flat_map(|it| bounds_of(&it[0]))));
    let is_background =
        |path: &&Figure| matches!(&path.parts[..], [it] if holds(bounds_of(&it[0]), around, 0.01));
    let regions: Vec<_> = paths
        .iter()
        .filter(|it| !is_background(it))
        .map(areas)
        .collect();
    let largest: f64 = regions.iter().map(|areas| areas[0]).sum();
    let are_batches = regions.len() == 1 || regions.iter().flatten().sum::<f64>() > 2.0 * largest;
    let mut figures = Vec::new();
    for mut path in paths {
        if matches!(areas(&path)[..], [a, b, ..] if are_batches || b > 0.995 * a) {
            let parts = std::mem::take(&mut path.parts);
            let speck = typical_radius(parts.iter().map(|it| &it[0])) / 30.0;
            let tiles = parts.into_iter().filter(|it| radius(&it[0]) >= speck);
            figures.extend(tiles.map(|part| Figure {
                parts: vec![part],
                ..path.clone()
            }));
        } else {
            figures.push(path);
        }
    }
    figures
}
