//! Which tiles to color alike, so that a tiling's pattern shows.

use num_complex::Complex64;

use crate::geometry::plane::{Point, edges, length, reach, signed_area};
use crate::spec::TilingSpec;

/// A moment smaller than this is rounding error, and has no direction.
const NOISE: f64 = 1e-6;

/// Measures of a tile's outline, by which tiles are told apart.
pub struct Moments {
    corners: usize,
    area: f64,
    pub reach: f64,
    /// The outline's second moment, at most 1 in size. It shows a long axis.
    axis: Complex64,
    /// The third, which shows a point.
    tip: Complex64,
}

impl Moments {
    /// The outline is given from the tile's center.
    pub fn of(outline: &[Point]) -> Self {
        let (mut totals, mut sizes) = ([Complex64::ZERO; 2], [0.0; 2]);
        for (from, to) in edges(outline) {
            let [from, to] = [from, to].map(|[x, y]| Complex64::new(x, y));
            let side = (to - from).norm_sqr().sqrt();
            // Gauss's two-point rule is exact up to cubes, so straight corners make no difference.
            for way in [-1.0, 1.0] {
                let at = from + (to - from) * (0.5 + way / 12f64.sqrt());
                let (square, size) = (at * at * side, at.norm_sqr() * side);
                totals = [totals[0] + square, totals[1] + square * at];
                sizes = [sizes[0] + size, sizes[1] + size * at.norm_sqr().sqrt()];
            }
        }
        Self {
            corners: outline.len(),
            area: signed_area(outline),
            reach: reach(outline),
            axis: totals[0] / sizes[0],
            tip: totals[1] / sizes[1],
        }
    }

    pub fn sheen(&self) -> f64 {
        (self.axis.re / self.axis.norm_sqr().sqrt().max(0.15) + 0.6 * self.tip.im).clamp(-1.0, 1.0)
    }

    fn handedness(&self) -> f64 {
        (self.axis.powu(3) * self.tip.conj().powu(2)).im
    }
}

pub enum Tints {
    /// For each tile, an index into a list of colors.
    Classes(Vec<usize>),
    /// For tiles that are all alike: from 1 in the middle of the board to 0 at its rim.
    Gradient(Vec<f64>),
}

impl Tints {
    /// Colors by kind, largest first. With only one kind, tries size, corners, handedness and
    /// direction in turn.
    pub(crate) fn new(
        spec: &TilingSpec,
        kinds: &[u8],
        shapes: &[Moments],
        from_middle: impl Iterator<Item = Point>,
    ) -> Self {
        let by =
            |class: &dyn Fn(&Moments) -> usize| Self::Classes(shapes.iter().map(class).collect());
        let range = |of: &dyn Fn(&Moments) -> f64| {
            let values = || shapes.iter().map(of);
            (
                values().fold(f64::MAX, f64::min),
                values().fold(f64::MIN, f64::max),
            )
        };
        if kinds.iter().any(|&kind| kind != kinds[0]) {
            return Self::Classes(by_size_of_kind(kinds, shapes));
        }
        let (least, most) = range(&|shape| shape.area);
        if spec.is_custom() && most > 1.1 * least {
            return by(&|shape| (shape.area < (least * most).sqrt()).into());
        }
        let (least, most) = range(&|shape| shape.reach);
        if most - least > 1e-3 {
            return by(&|shape| shape.corners.next_multiple_of(3) - shape.corners);
        }
        if shapes.iter().any(|shape| shape.handedness().abs() > NOISE) {
            return by(&|shape| (shape.handedness() > 0.0).into());
        }
        if let Some(by_axis) = directions(shapes.iter().map(|shape| shape.axis)) {
            let by_tip = directions(shapes.iter().map(|shape| shape.tip));
            let mut telling = [by_axis].into_iter().chain(by_tip);
            if let Some(classes) = telling.find(|classes| classes.contains(&1)) {
                return Self::Classes(classes);
            }
        }
        let distances: Vec<f64> = from_middle.map(length).collect();
        let farthest = distances.iter().copied().fold(0.0, f64::max);
        Self::Gradient(
            distances
                .iter()
                .map(|far| 1.0 - (far / farthest).powf(1.3))
                .collect(),
        )
    }
}

fn by_size_of_kind(kinds: &[u8], shapes: &[Moments]) -> Vec<usize> {
    let mut totals = [(0.0, 0.0f64); 256];
    for (&kind, shape) in kinds.iter().zip(shapes) {
        let (area, count) = &mut totals[usize::from(kind)];
        (*area, *count) = (*area + shape.area, *count + 1.0);
    }
    // Rounded, so that kinds of one size stay in their order.
    let sizes = totals.map(|(area, count)| (area / count.max(1.0) * 1000.0).round_ties_even());
    let rank = |kind: usize| {
        (0..256)
            .filter(|&other| (-sizes[other], other) < (-sizes[kind], kind))
            .count()
    };
    let ranks: Vec<usize> = (0..=kinds.iter().copied().max().unwrap_or(0).into())
        .map(rank)
        .collect();
    kinds.iter().map(|&kind| ranks[usize::from(kind)]).collect()
}

/// Numbers the different directions from 0. `None` if some moment has none.
fn directions(moments: impl Iterator<Item = Complex64>) -> Option<Vec<usize>> {
    let degree = |moment: Complex64| {
        let angle = moment
            .arg()
            .to_degrees()
            .round_ties_even()
            .rem_euclid(360.0);
        (moment.norm() > NOISE).then_some(angle as usize)
    };
    let degrees: Vec<usize> = moments.map(degree).collect::<Option<_>>()?;
    let mut is_met = [false; 360];
    degrees.iter().for_each(|&degree| is_met[degree] = true);
    let numbers: Vec<usize> = (0..360)
        .map(|degree| is_met[..degree].iter().filter(|&&met| met).count())
        .collect();
    Some(degrees.iter().map(|&degree| numbers[degree]).collect())
}
