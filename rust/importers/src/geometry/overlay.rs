//! Unions, intersections and differences of areas, which `i_overlay` works out in whole numbers.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
pub use i_overlay::core::overlay_rule::OverlayRule as Rule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;
use penrose_tilings::plane::{Point, Polygon, bounds};
use rustc_hash::FxHashMap;

use crate::figure::PolygonWithHoles;

/// Half of what the library allows.
const INT_RANGE: f64 = (1 << 29) as f64;

#[derive(Clone, Copy, PartialEq)]
pub enum Corners {
    /// Those that survive keep their coordinates, so edges that all but coincide may cross.
    Kept,
    /// All stay on the overlay's fine grid, so the parts are sure to be valid.
    Rounded,
}

pub fn overlay(
    subject: &[Polygon],
    rule: Rule,
    clip: &[Polygon],
    corners: Corners,
) -> Vec<PolygonWithHoles> {
    let given = || clip.iter().chain(subject).flatten().copied();
    let [low, high] = bounds(given());
    // With a power of two, the grid's points are exact as floats.
    let step = (high[0] - low[0]).max(high[1] - low[1]) / INT_RANGE;
    let step = step.max(f64::MIN_POSITIVE).log2().ceil().exp2();
    let origin = low.map(|value| (value / step).floor());
    let to_int = |at: Point| [0, 1].map(|i| (at[i] / step - origin[i]).round() as i32);
    let kept = given().filter(|_| corners == Corners::Kept);
    let kept: FxHashMap<_, _> = kept.map(|at| (to_int(at), at)).collect();
    let to_float = |&IntPoint { x, y }: &IntPoint| {
        let rounded = [origin[0] + f64::from(x), origin[1] + f64::from(y)].map(|it| it * step);
        *kept.get(&[x, y]).unwrap_or(&rounded)
    };
    let options = IntOverlayOptions {
        ogc: true,
        ..IntOverlayOptions::keep_all_points()
    };
    let mut overlay = Overlay::<i32>::new_custom(given().count(), options, Solver::default());
    for (rings, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
        for ring in rings {
            let corners = ring.iter().map(|&at| to_int(at));
            overlay.add_path_iter(corners.map(|[x, y]| IntPoint::new(x, y)), role);
        }
    }
    let ring = |ring: &Vec<IntPoint>| ring.iter().map(to_float).collect();
    let parts = overlay.overlay(rule, FillRule::NonZero).into_iter();
    parts.map(|part| part.iter().map(ring).collect()).collect()
}
