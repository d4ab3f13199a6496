//! Intersections and differences of areas, which `i_overlay` works out in whole numbers.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;
use penrose_tilings::plane::{Point, Polygon, bounds, signed_area};
use rustc_hash::FxHashMap;

use crate::figure::PolygonWithHoles;

/// Half of what the library allows.
const INT_RANGE: f64 = (1 << 29) as f64;

/// The area within the rings. Those of holes must run clockwise.
pub fn area<'a>(rings: impl IntoIterator<Item = &'a Polygon>) -> f64 {
    rings.into_iter().map(|ring| signed_area(ring)).sum()
}

pub fn shared_area(first: &[Polygon], second: &[Polygon]) -> f64 {
    let quantizer = Quantizer::around(first.iter().chain(second));
    let parts = quantizer.combine(first, second, OverlayRule::Intersect, |at| {
        quantizer.to_float(at)
    });
    area(parts.iter().flatten())
}

/// The valid parts of `rings` outside `cutouts`. Corners that survive keep their coordinates.
pub fn difference(rings: &[Polygon], cutouts: &[Polygon]) -> Vec<PolygonWithHoles> {
    let quantizer = Quantizer::around(rings.iter().chain(cutouts));
    let given = cutouts.iter().chain(rings).flatten();
    let known: FxHashMap<_, _> = given.map(|&at| (quantizer.to_int(at), at)).collect();
    let back = |at| {
        known
            .get(&at)
            .copied()
            .unwrap_or_else(|| quantizer.to_float(at))
    };
    quantizer.combine(rings, cutouts, OverlayRule::Difference, back)
}

struct Quantizer {
    origin: Point,
    step: f64,
}

impl Quantizer {
    fn around<'a>(rings: impl Iterator<Item = &'a Polygon>) -> Self {
        let [origin, high] = bounds(rings.flatten().copied());
        let step = (high[0] - origin[0]).max(high[1] - origin[1]) / INT_RANGE;
        let step = step.max(f64::MIN_POSITIVE);
        Self { origin, step }
    }

    fn to_int(&self, at: Point) -> [i32; 2] {
        [0, 1].map(|axis| ((at[axis] - self.origin[axis]) / self.step).round() as i32)
    }

    fn to_float(&self, at: [i32; 2]) -> Point {
        [0, 1].map(|axis| self.origin[axis] + f64::from(at[axis]) * self.step)
    }

    fn combine(
        &self,
        subject: &[Polygon],
        clip: &[Polygon],
        rule: OverlayRule,
        back: impl Fn([i32; 2]) -> Point,
    ) -> Vec<PolygonWithHoles> {
        let options = IntOverlayOptions {
            ogc: rule == OverlayRule::Difference,
            ..IntOverlayOptions::keep_all_points()
        };
        let points = subject.iter().chain(clip).map(Vec::len).sum();
        let mut overlay = Overlay::<i32>::new_custom(points, options, Solver::default());
        for (rings, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
            for ring in rings {
                let corners = ring.iter().map(|&at| self.to_int(at));
                overlay.add_path_iter(corners.map(|[x, y]| IntPoint::new(x, y)), role);
            }
        }
        let ring = |ring: &Vec<IntPoint>| ring.iter().map(|at| back([at.x, at.y])).collect();
        let parts = overlay.overlay(rule, FillRule::NonZero);
        parts
            .iter()
            .map(|part| part.iter().map(ring).collect())
            .collect()
    }
}
