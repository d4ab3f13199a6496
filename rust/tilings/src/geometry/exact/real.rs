//! Rings of real numbers whose comparisons never round.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, Mul, Neg, Sub};

/// Z[θ], where θ = 2 cos(2π / `TURN`). `Ord` is the order of the real numbers.
pub trait Real:
    Copy
    + Debug
    + Hash
    + Ord
    + From<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
{
    /// How many steps of ζ make a full turn.
    const TURN: u32;
    const THETA: Self;

    /// For drawing, and for estimates that an exact test then corrects.
    fn approximate(self) -> f64;

    /// What 1 is in fixed point.
    const FIXED_ONE: i64 = 1 << 30;
    /// Twice the sine of one step, which is √(4 − θ²), in fixed point.
    const FIXED_CHORD: i64;

    /// The number in fixed point, if 1 is `one`. Each of the ring's basis numbers is rounded once
    /// and for all, so that sums and signs carry over exactly.
    fn fixed(self, one: i64) -> i64;

    /// Half the size, for the corners of a board, which are many and have small coefficients.
    type Packed: Copy + Eq + Hash;

    fn pack(self) -> Self::Packed;
    fn unpack(packed: Self::Packed) -> Self;
}

pub(super) fn narrow(coefficient: i64) -> i32 {
    i32::try_from(coefficient).expect("no corner of the largest board is this far out")
}

/// With ζ = i, the points are the Gaussian integers.
impl Real for i64 {
    const TURN: u32 = 4;
    const THETA: Self = 0;

    fn approximate(self) -> f64 {
        self as f64
    }

    /// With no irrational part to tell apart, tiles here are large instead.
    const FIXED_ONE: i64 = 1 << 20;
    const FIXED_CHORD: i64 = 2 * Self::FIXED_ONE;

    fn fixed(self, one: i64) -> i64 {
        self * one
    }

    type Packed = i32;

    fn pack(self) -> i32 {
        narrow(self)
    }

    fn unpack(packed: i32) -> Self {
        packed.into()
    }
}

/// `Quadratic(a, b)` is `a + bθ`, where θ is the positive root of θ² = Pθ + Q.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Quadratic<const P: i64, const Q: i64, const TURN: u32>(i64, i64);

pub type Golden = Quadratic<1, 1, 10>;
pub type Root2 = Quadratic<0, 2, 8>;
pub type Root3 = Quadratic<0, 3, 12>;

impl<const P: i64, const Q: i64, const T: u32> Quadratic<P, Q, T> {
    const FIXED_THETA: i64 =
        P * Self::FIXED_ONE / 2 + (Self::FIXED_ONE.pow(2) / 4 * (P * P + 4 * Q)).isqrt();
}

impl<const P: i64, const Q: i64, const T: u32> Real for Quadratic<P, Q, T> {
    const TURN: u32 = T;
    const THETA: Self = Self(0, 1);
    const FIXED_CHORD: i64 = (4 * Self::FIXED_ONE.pow(2) - Self::FIXED_THETA.pow(2)).isqrt();

    type Packed = [i32; 2];

    fn pack(self) -> Self::Packed {
        [self.0, self.1].map(narrow)
    }

    fn unpack([a, b]: Self::Packed) -> Self {
        Self(a.into(), b.into())
    }

    fn approximate(self) -> f64 {
        let theta = (P as f64 + ((P * P + 4 * Q) as f64).sqrt()) / 2.0;
        self.0 as f64 + self.1 as f64 * theta
    }

    fn fixed(self, one: i64) -> i64 {
        self.0 * one + self.1 * (Self::FIXED_THETA * one / Self::FIXED_ONE)
    }
}

impl<const P: i64, const Q: i64, const T: u32> Ord for Quadratic<P, Q, T> {
    /// Twice the difference is `whole + root·√(P² + 4Q)`. Multiplying each side of a comparison
    /// by its own magnitude keeps the order and clears the square root.
    fn cmp(&self, other: &Self) -> Ordering {
        let Self(a, root) = *self - *other;
        let signed_square = |value: i64| i128::from(value) * i128::from(value.abs());
        let whole = 2 * a + P * root;
        signed_square(whole).cmp(&(signed_square(-root) * i128::from(P * P + 4 * Q)))
    }
}

impl<const P: i64, const Q: i64, const T: u32> PartialOrd for Quadratic<P, Q, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const P: i64, const Q: i64, const T: u32> From<i64> for Quadratic<P, Q, T> {
    fn from(whole: i64) -> Self {
        Self(whole, 0)
    }
}

impl<const P: i64, const Q: i64, const T: u32> Add for Quadratic<P, Q, T> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<const P: i64, const Q: i64, const T: u32> Sub for Quadratic<P, Q, T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<const P: i64, const Q: i64, const T: u32> Neg for Quadratic<P, Q, T> {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl<const P: i64, const Q: i64, const T: u32> Mul for Quadratic<P, Q, T> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (Self(a, b), Self(c, d)) = (self, other);
        Self(a * c + Q * b * d, a * d + b * c + P * b * d)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::exact::Cubic;

    /// Powers of units like 1/φ shrink toward zero while their coefficients grow, until a float
    /// can no longer tell their sign.
    #[test]
    fn signs_hold_far_beyond_float_precision() {
        fn check<R: Real>(factor: R, powers: usize) {
            let mut power = R::from(1);
            for _ in 0..powers {
                let next = power * factor;
                assert!(R::from(0) < next && next < power && -next < R::from(0));
                power = next;
            }
        }
        check(Golden::THETA - 1.into(), 80);
        check(Root2::THETA - 1.into(), 44);
        check(Root3::from(2) - Root3::THETA, 30);
        check(Cubic::THETA - 1.into(), 45);
        check(Cubic::from(2) - Cubic::THETA, 30);
    }
}
