//! Decides what in a drawing's paths is a shape, what a hole in one, and what a mere line.

use penrose_mines::{Budget, Result, ensure};
use penrose_tilings::plane::{Point, Polygon, bounds, edges, encloses, median, signed_area};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use usvg::FillRule;

use super::curves::Subpath;
use super::limits::{MAX_ELEMENTS, MAX_MATCHES, MAX_POINTS, at_most};
use super::line_art::cells_between;
use super::marks::Mark;
use crate::figure::Figure;

/// How far a curve's straight pieces may stray from it, as a share of a typical shape's size. That
/// is less than the default tolerance, so a corner on a neighbor's curve still touches it.
const FLATNESS: f64 = 1e-3;
const SAMPLES: usize = 5;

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
        for part in parts(rings, mark.fill, budget)? {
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

/// Each ring is a shape's outline, unless the fill leaves it a hole in another's.
fn parts(
    rings: Vec<Polygon>,
    fill: Option<FillRule>,
    budget: &mut Budget,
) -> Result<Vec<Vec<Polygon>>> {
    let Some(rule) = fill.filter(|_| rings.len() > 1) else {
        return Ok(rings.into_iter().map(|ring| vec![ring]).collect());
    };
    let areas: Vec<f64> = rings.iter().map(|ring| signed_area(ring)).collect();
    let boxes: Vec<[Point; 2]> = rings
        .iter()
        .map(|ring| bounds(ring.iter().copied()))
        .collect();
    let numbered = boxes.iter().zip(0..);
    let numbered = numbered
        .map(|(&[low, high], ring)| GeomWithData::new(Rectangle::from_corners(low, high), ring));
    let index = RTree::<GeomWithData<_, usize>>::bulk_load(numbered.collect());
    // For each ring, the winding number just inside it and the smallest ring around it.
    let mut nests: Vec<(i32, Option<usize>)> = areas
        .iter()
        .map(|area| (area.signum() as i32, None))
        .collect();
    let mut steps = 0;
    for (outer, &[low, high]) in boxes.iter().enumerate() {
        for inner in index
            .locate_in_envelope(AABB::from_corners(low, high))
            .map(|it| it.data)
        {
            steps += rings[outer].len() * SAMPLES;
            at_most(
                steps,
                4 * MAX_MATCHES,
                "steps of telling its holes from its shapes",
            )?;
            budget.spend(rings[outer].len())?;
            if areas[inner].abs() < 0.999 * areas[outer].abs()
                && is_within(&rings[inner], &rings[outer])
            {
                let (winding, host) = &mut nests[inner];
                *winding += areas[outer].signum() as i32;
                if host.is_none_or(|host| areas[outer].abs() < areas[host].abs()) {
                    *host = Some(outer);
                }
            }
        }
    }
    let is_painted = |winding: i32| {
        if rule == FillRule::EvenOdd {
            winding % 2 != 0
        } else {
            winding != 0
        }
    };
    let mut parts: Vec<Vec<Polygon>> = vec![Vec::new(); rings.len()];
    for (ring, (points, &(winding, host))) in rings.into_iter().zip(&nests).enumerate() {
        match host.filter(|&host| !is_painted(winding) && is_painted(nests[host].0)) {
            Some(host) => parts[host].push(points),
            None => parts[ring].insert(0, points),
        }
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts)
}

/// Judged by a few points just inside the ring, since its corners may relation on the other.
fn is_within(inner: &[Point], outer: &[Point]) -> bool {
    let inward = 1e-3 * signed_area(inner).signum();
    let is_inside = |sample: &usize| {
        let at = sample * inner.len() / SAMPLES;
        let (a, b) = (inner[at], inner[(at + 1) % inner.len()]);
        let point = [
            a[0].midpoint(b[0]) - inward * (b[1] - a[1]),
            a[1].midpoint(b[1]) + inward * (b[0] - a[0]),
        ];
        encloses(edges(outer), point)
    };
    (0..SAMPLES).filter(is_inside).count() > SAMPLES / 2
}

/// The cells between the lines, if those and not the shapes are what the drawing is made of.
fn line_art(
    mut lines: Vec<Polygon>,
    shapes: &[Figure],
    filled: &[usize],
    budget: &mut Budget,
) -> Result<Option<Vec<Figure>>> {
    let drawn = bounds(lines.iter().flatten().copied());
    let outline = |shape: usize| &shapes[shape].parts[0][0];
    let holds_all = |&shape: &usize| {
        let [low, high] = bounds(outline(shape).iter().copied());
        let slack = FLATNESS * (high[0] - low[0]);
        (0..2)
            .all(|axis| low[axis] - slack <= drawn[0][axis] && drawn[1][axis] <= high[axis] + slack)
    };
    if lines.len() <= shapes.len() || !filled.iter().all(holds_all) {
        return Ok(None);
    }
    let borders = (0..shapes.len()).filter(holds_all).map(outline);
    lines.extend(borders.map(|ring| [&ring[..], &ring[..1]].concat()));
    let cells = cells_between(lines, budget)?;
    at_most(cells.len(), MAX_ELEMENTS, "shapes")?;
    let figure = |cell| Figure {
        name: String::new(),
        parts: vec![cell],
    };
    Ok((cells.len() > 2 * shapes.len()).then(|| cells.into_iter().map(figure).collect()))
}
