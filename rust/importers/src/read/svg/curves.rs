//! Paths as runs of cubic curves, and those as points.

use kurbo::{Affine, CubicBez, Line, ParamCurve, ParamCurveNearest, Point, QuadBez, Rect};
use penrose_tilings::Polygon;
use usvg::tiny_skia_path::{self, PathSegment};

/// How far a curve's straight pieces may stray from it, as a share of a typical shape's size. That
/// is less than the default tolerance, so a corner on a neighbor's curve still touches it.
pub const FLATNESS: f64 = 1e-3;
const MOST_PIECES: usize = 200;

#[derive(Clone, Copy)]
pub enum Segment {
    Line(Point),
    Curve(Point, Point, Point),
}

impl Segment {
    fn end(self) -> Point {
        match self {
            Self::Line(end) | Self::Curve(_, _, end) => end,
        }
    }
}

pub struct Subpath {
    start: Point,
    pub steps: Vec<Segment>,
    pub is_closed: bool,
}

pub fn subpaths(path: &tiny_skia_path::Path, transform: Affine) -> Vec<Subpath> {
    let place = |at: tiny_skia_path::Point| transform * Point::new(at.x.into(), at.y.into());
    let mut found: Vec<Subpath> = Vec::new();
    for segment in path.segments() {
        match (segment, found.last_mut()) {
            (PathSegment::MoveTo(at), _) => found.push(Subpath {
                start: place(at),
                steps: Vec::new(),
                is_closed: false,
            }),
            (PathSegment::LineTo(to), Some(last)) => last.steps.push(Segment::Line(place(to))),
            (PathSegment::QuadTo(by, to), Some(last)) => {
                let raised = QuadBez::new(last.end(), place(by), place(to)).raise();
                last.steps
                    .push(Segment::Curve(raised.p1, raised.p2, raised.p3));
            }
            (PathSegment::CubicTo(a, b, to), Some(last)) => {
                last.steps
                    .push(Segment::Curve(place(a), place(b), place(to)));
            }
            (PathSegment::Close, Some(last)) => last.is_closed = true,
            (_, None) => {}
        }
    }
    found.retain(|subpath| !subpath.steps.is_empty());
    found
}

impl Subpath {
    fn end(&self) -> Point {
        self.steps.last().map_or(self.start, |step| step.end())
    }

    /// The diagonal of the box around its points, those that steer curves too.
    pub fn size(&self) -> f64 {
        let points = self.steps.iter().flat_map(|&step| match step {
            Segment::Line(end) => [end; 3],
            Segment::Curve(a, b, end) => [a, b, end],
        });
        let around = points.fold(Rect::from_points(self.start, self.start), |it, at| {
            it.union_pt(at)
        });
        around.width().hypot(around.height())
    }

    pub fn ends_at_its_start(&self) -> bool {
        self.start.distance(self.end()) <= self.size() / 500.0
    }

    /// Each step from its own start, with the number of straight pieces that stay within
    /// `flatness` of it.
    fn pieces(&self, flatness: f64) -> impl Iterator<Item = (CubicBez, usize)> {
        let starts = [self.start]
            .into_iter()
            .chain(self.steps.iter().map(|step| step.end()));
        starts
            .zip(&self.steps)
            .map(move |(from, &step)| match step {
                Segment::Line(to) => (CubicBez::new(from, from, to, to), 1),
                Segment::Curve(a, b, to) => {
                    let curve = CubicBez::new(from, a, b, to);
                    (curve, pieces_of(curve, flatness))
                }
            })
    }

    pub fn count_points(&self, flatness: f64) -> usize {
        self.pieces(flatness).map(|(_, count)| count).sum()
    }

    /// Kurbo's own flattening would give a curve and its reverse different points, and so leave
    /// gaps between the tiles that share it.
    pub fn flatten(&self, flatness: f64) -> Polygon {
        let mut points = vec![self.start];
        for (curve, count) in self.pieces(flatness) {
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

/// By Wang's formula, which is the same in both directions.
fn pieces_of(curve: CubicBez, flatness: f64) -> usize {
    let chord = Line::new(curve.p0, curve.p3);
    let is_on_chord = |at| chord.nearest(at, 0.0).distance_sq <= flatness * flatness;
    if is_on_chord(curve.p1) && is_on_chord(curve.p2) {
        return 1;
    }
    let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).hypot();
    let most = bend(curve.p0, curve.p1, curve.p2).max(bend(curve.p1, curve.p2, curve.p3));
    ((0.75 * most / flatness).sqrt().ceil() as usize).clamp(1, MOST_PIECES)
}
