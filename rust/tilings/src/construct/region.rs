//! The part of the plane whose tiles a construction must give. It only says how much to generate,
//! so floats will do.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use crate::geometry::symmetry::Symmetry;

/// The intersection of a disk, a rectangle and a slice, all around the origin. The slice starts at
/// the positive y axis and opens to the left, or to both sides if there is no mirror.
pub struct Region {
    radius: f64,
    /// Half of the rectangle's width and height.
    halves: [f64; 2],
    /// The sine and cosine of the angle between the y axis and the slice's left side.
    side: (f64, f64),
    mirror: bool,
    /// Whether the slice goes all the way round.
    pub is_whole: bool,
}

impl Region {
    /// The slice of a disk from which symmetry gives the rest.
    pub fn slice(radius: f64, symmetry: Symmetry) -> Self {
        Self {
            radius,
            halves: [radius; 2],
            side: (PI / f64::from(symmetry.fold)).sin_cos(),
            mirror: symmetry.mirror,
            is_whole: symmetry == Symmetry::NONE,
        }
    }

    pub fn rectangle(halves: [f64; 2]) -> Self {
        Self {
            halves,
            ..Self::slice(halves[0].hypot(halves[1]), Symmetry::NONE)
        }
    }

    /// True for every point within `reach` of the region, and for some beyond.
    pub fn is_near(&self, [x, y]: [f64; 2], reach: f64) -> bool {
        let reach = self.padded(reach);
        let (sine, cosine) = self.side;
        let across = if self.mirror { -x } else { x.abs() };
        across > -reach
            && across * cosine - y * sine < reach
            && x * x + y * y < (self.radius + reach).powi(2)
            && x.abs() < self.halves[0] + reach
            && y.abs() < self.halves[1] + reach
    }

    /// Each `[j, k]` for which `start + j·steps[0] + k·steps[1]` [is near](Self::is_near).
    pub fn lattice(
        &self,
        start: [f64; 2],
        steps: [[f64; 2]; 2],
        reach: f64,
    ) -> impl Iterator<Item = [i64; 2]> {
        let (middle, [width, height]) = self.bounds(self.padded(reach));
        let from = [start[0] - middle[0], start[1] - middle[1]];
        let [[ax, ay], [bx, by]] = steps;
        let spread = width * by.abs() + height * bx.abs();
        let rows = within(from[0] * by - from[1] * bx, ax * by - ay * bx, spread);
        rows.flat_map(move |j| {
            let [x, y] = [start[0] + j as f64 * ax, start[1] + j as f64 * ay];
            let [across, down] = [
                within(x - middle[0], bx, width),
                within(y - middle[1], by, height),
            ];
            (*across.start().max(down.start())..=*across.end().min(down.end()))
                .filter(move |&k| self.is_near([x + k as f64 * bx, y + k as f64 * by], reach))
                .map(move |k| [j, k])
        })
    }

    /// The middle, and half the width and height, of a box around all that is near.
    fn bounds(&self, reach: f64) -> ([f64; 2], [f64; 2]) {
        let (sine, cosine) = self.side;
        // With a fold of 1 or 2, the slice is not worth a box of its own.
        if cosine < 0.1 {
            return ([0.0; 2], self.halves.map(|half| half + reach));
        }
        // The sides are moved out by `reach`, so they meet below the origin.
        let (top, bottom) = (self.radius + reach, -reach * (1.0 + cosine) / sine);
        let left = top * sine + reach;
        let right = if self.mirror { reach } else { left };
        (
            [right - left, top + bottom].map(|it| it / 2.0),
            [right + left, top - bottom].map(|it| it / 2.0),
        )
    }

    /// Adds far more than rounding can lose.
    fn padded(&self, reach: f64) -> f64 {
        reach + 1e-6 * self.radius
    }
}

/// Each `k` for which `start + k·step` lies between ±`limit`, and perhaps one more at an end. For a
/// step of zero, the ends saturate.
fn within(start: f64, step: f64, limit: f64) -> RangeInclusive<i64> {
    let [one, other] = [-limit, limit].map(|end| (end - start) / step);
    one.min(other) as i64..=one.max(other) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lattice_has_every_point_that_is_near() {
        let (start, steps) = ([0.3, -0.2], [[0.31, 0.07], [-0.11, 0.37]]);
        let at = |[j, k]: [i64; 2]| {
            [0, 1].map(|axis| start[axis] + j as f64 * steps[0][axis] + k as f64 * steps[1][axis])
        };
        for fold in 1..=14 {
            for symmetry in [Symmetry::mirrored(fold), Symmetry::chiral(fold)] {
                for reach in [0.1, 3.0] {
                    let region = Region::slice(9.0, symmetry);
                    let all = (-60..60).flat_map(|j| (-60..60).map(move |k| [j, k]));
                    let near = all.filter(|&point| region.is_near(at(point), reach));
                    assert!(region.lattice(start, steps, reach).eq(near), "{symmetry:?}");
                }
            }
        }
    }
}
