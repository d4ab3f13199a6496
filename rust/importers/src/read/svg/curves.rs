//! Paths as runs of cubic curves, and those as points.

use kurbo::{Affine, CubicBez, Line, ParamCurve, ParamCurveNearest, Point, QuadBez};
use penrose_tilings::{Polygon, bounds};
use usvg::tiny_skia_path::{self, PathSegment};

use crate::geometry::measures::diagonal;

/// How far a curve's straight pieces may stray from it, as a share of a typical shape's size. That
/// is less than the default tolerance, so a corner on a neighbor's curve still touches it.
pub const FLATNESS: f64 = 1e-3;
const MOST_PIECES: usize = 200;

#[derive(Default)]
pub struct Subpath {
    pub curves: Vec<CubicBez>,
    pub is_closed: bool,
}

pub fn subpaths(path: &tiny_skia_path::Path, transform: Affine) -> Vec<Subpath> {
    let place = |at: tiny_skia_path::Point| transform * Point::new(at.x.into(), at.y.into());
    let (mut found, mut pen) = (vec![Subpath::default()], Point::ZERO);
    for segment in path.segments() {
        let last = found.len() - 1;
        let curve = match segment {
            PathSegment::LineTo(to) => CubicBez::new(pen, pen, place(to), place(to)),
            PathSegment::QuadTo(by, to) => QuadBez::new(pen, place(by), place(to)).raise(),
            PathSegment::CubicTo(a, b, to) => CubicBez::new(pen, place(a), place(b), place(to)),
            PathSegment::MoveTo(at) => {
                pen = place(at);
                found.extend((!found[last].curves.is_empty()).then(Subpath::default));
                continue;
            }
            PathSegment::Close => {
                found[last].is_closed = !found[last].curves.is_empty();
                continue;
            }
        };
        pen = curve.p3;
        found[last].curves.push(curve);
    }
    found.retain(|subpath| !subpath.curves.is_empty());
    found
}

impl Subpath {
    /// The diagonal of the box around its points, those that steer curves too.
    pub fn size(&self) -> f64 {
        let points = self
            .curves
            .iter()
            .flat_map(|it| [it.p0, it.p1, it.p2, it.p3]);
        diagonal(bounds(points.map(|at| [at.x, at.y])))
    }

    pub fn count_points(&self, flatness: f64) -> usize {
        self.curves.iter().map(|it| pieces_of(it, flatness)).sum()
    }

    /// Kurbo's own flattening would give a curve and its reverse different points, and so leave
    /// gaps between the tiles that share it.
    pub fn flatten(&self, flatness: f64) -> Polygon {
        let mut points = vec![self.curves[0].p0];
        for curve in &self.curves {
            let count = pieces_of(curve, flatness);
            let backward = CubicBez::new(curve.p3, curve.p2, curve.p1, curve.p0);
            let is_forward = (curve.p0.x, curve.p0.y) <= (curve.p3.x, curve.p3.y);
            points.extend((1..count).map(|piece| match is_forward {
                true => curve.eval(piece as f64 / count as f64),
                false => backward.eval((count - piece) as f64 / count as f64),
            }));
            points.push(curve.p3);
        }
        points.into_iter().map(|at| [at.x, at.y]).collect()
    }
}

/// How many straight pieces stay within `flatness` of the curve, by Wang's formula, which is the
/// same in both directions.
fn pieces_of(curve: &CubicBez, flatness: f64) -> usize {
    let chord = Line::new(curve.p0, curve.p3);
    let is_on_chord = |at| chord.nearest(at, 0.0).distance_sq <= flatness * flatness;
    if is_on_chord(curve.p1) && is_on_chord(curve.p2) {
        return 1;
    }
    let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).hypot();
    let most = bend(curve.p0, curve.p1, curve.p2).max(bend(curve.p1, curve.p2, curve.p3));
    ((0.75 * most / flatness).sqrt().ceil() as usize).clamp(1, MOST_PIECES)
}
