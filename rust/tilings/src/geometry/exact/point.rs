//! Points of the plane as complex numbers.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

use penrose_mines::rng::Rng;

use super::real::Real;
use super::rounded::RoundedPoint;

/// The number `u + vζ`. The real axis points up, so the mirror x = 0 is complex conjugation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point<R> {
    u: R,
    v: R,
}

pub type PackedPoint<R> = [<R as Real>::Packed; 2];

impl<R: Real> Point<R> {
    /// The length of a unit vector as a [`RoundedPoint`].
    pub const ROUNDED_UNIT: f64 = (2 * R::FIXED_ONE / RoundedPoint::STEP) as f64;

    pub fn new(u: impl Into<R>, v: impl Into<R>) -> Self {
        Self {
            u: u.into(),
            v: v.into(),
        }
    }

    pub fn pack(self) -> PackedPoint<R> {
        [self.u.pack(), self.v.pack()]
    }

    pub fn unpack([u, v]: PackedPoint<R>) -> Self {
        Self::new(R::unpack(u), R::unpack(v))
    }

    pub fn origin() -> Self {
        Self::new(0, 0)
    }

    /// Where a patch has its middle: the origin for 0, or else a point whose coefficients are drawn
    /// from `-limit` to `limit`. It can lie anywhere in a tile, so even two patches with the same
    /// tiles in the middle seldom have the same rim.
    pub fn of_patch(patch: u64, limit: i64) -> Self {
        if patch == 0 {
            return Self::origin();
        }
        let mut rng = Rng::new(patch, 0);
        let mut draw = || R::from(rng.below(2 * limit as usize + 1) as i64 - limit);
        Self::new(draw() + draw() * R::THETA, draw() + draw() * R::THETA)
    }

    /// The unit vector that is `steps` steps counter-clockwise from straight up.
    pub fn unit(steps: u32) -> Self {
        (0..steps % R::TURN).fold(Self::new(1, 0), |power, _| power * Self::new(0, 1))
    }

    pub fn scaled(self, factor: impl Into<R>) -> Self {
        let factor = factor.into();
        Self::new(self.u * factor, self.v * factor)
    }

    /// Its image under the linear map that takes 1 and ζ to these.
    #[inline]
    pub fn along(self, [one, zeta]: [Self; 2]) -> Self {
        one.scaled(self.u) + zeta.scaled(self.v)
    }

    pub fn mirrored(self) -> Self {
        Self::new(self.u + self.v * R::THETA, -self.v)
    }

    /// Twice y.
    pub fn height(self) -> R {
        self.u + self.u + self.v * R::THETA
    }

    /// −x, in units of the sine of one step.
    pub fn leftward(self) -> R {
        self.v
    }

    /// The squared distance from the origin.
    pub fn norm(self) -> R {
        self.u * self.u + self.u * self.v * R::THETA + self.v * self.v
    }

    /// Top to bottom, then left to right.
    pub fn reading_order(self, other: Self) -> Ordering {
        other
            .height()
            .cmp(&self.height())
            .then_with(|| other.v.cmp(&self.v))
    }

    /// Twice `[x, y]` in fixed point.
    pub fn fixed(self) -> [i64; 2] {
        [
            (-self.v).fixed(R::FIXED_CHORD),
            self.height().fixed(R::FIXED_ONE),
        ]
    }

    /// `[x, y]`, for drawing and for estimates.
    pub fn approximate(self) -> [f64; 2] {
        let cosine = R::THETA.approximate() / 2.0;
        let sine = (1.0 - cosine * cosine).sqrt();
        [
            (-self.v).approximate() * sine,
            self.height().approximate() / 2.0,
        ]
    }
}

impl<R: Real> Add for Point<R> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.u + other.u, self.v + other.v)
    }
}

impl<R: Real> Sub for Point<R> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.u - other.u, self.v - other.v)
    }
}

impl<R: Real> Mul for Point<R> {
    type Output = Self;
    /// Uses ζ² = θζ − 1.
    fn mul(self, other: Self) -> Self {
        let square = self.v * other.v;
        let mixed = self.u * other.v + self.v * other.u;
        Self::new(self.u * other.u - square, mixed + square * R::THETA)
    }
}

impl<R: Real> Sum for Point<R> {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::origin(), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::exact::{Cubic, Golden, Root2, Root3};

    #[test]
    fn units_agree_with_trigonometry() {
        fn check<R: Real>() {
            for steps in 0..R::TURN {
                let unit = Point::<R>::unit(steps);
                let angle = std::f64::consts::TAU * f64::from(steps) / f64::from(R::TURN);
                let [x, y] = unit.approximate();
                assert!((x + angle.sin()).hypot(y - angle.cos()) < 1e-12);
                let fixed = unit.fixed().map(|v| v as f64 / (2 * R::FIXED_ONE) as f64);
                assert!((fixed[0] - x).hypot(fixed[1] - y) < 1e-8);
                assert_eq!(unit.norm(), R::from(1));
                assert_eq!(unit.mirrored(), Point::unit(R::TURN - steps));
            }
        }
        check::<i64>();
        check::<Golden>();
        check::<Root2>();
        check::<Root3>();
        check::<Cubic>();
    }
}
