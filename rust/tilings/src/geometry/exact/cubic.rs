//! The real ring of the seven-fold tilings.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use super::real::{Real, narrow};

/// `Cubic(a, b, c)` is `a + bθ + cσ`, where θ and σ are the short and the long diagonal of a
/// regular heptagon with side 1. They multiply by θ² = 1 + σ, θσ = θ + σ and σ² = 1 + θ + σ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cubic(i64, i64, i64);

impl Real for Cubic {
    const TURN: u32 = 14;
    const THETA: Self = Self(0, 1, 0);
    const FIXED_CHORD: i64 = 931_758_235;

    type Packed = [i32; 3];

    fn pack(self) -> Self::Packed {
        [self.0, self.1, self.2].map(narrow)
    }

    fn unpack([a, b, c]: Self::Packed) -> Self {
        Self(a.into(), b.into(), c.into())
    }

    fn approximate(self) -> f64 {
        const SHORT: f64 = 1.801_937_735_804_838_3;
        self.0 as f64 + self.1 as f64 * SHORT + self.2 as f64 * (SHORT * SHORT - 1.0)
    }

    fn fixed(self, one: i64) -> i64 {
        let [short, long] =
            [1_934_815_911, 2_412_675_978].map(|diagonal: i64| diagonal * one / Self::FIXED_ONE);
        self.0 * one + self.1 * short + self.2 * long
    }
}

impl Ord for Cubic {
    /// Multiplying the difference by σ keeps its sign and shrinks both of its conjugates, so
    /// before long all three coefficients have that sign too.
    fn cmp(&self, other: &Self) -> Ordering {
        let Self(a, b, c) = *self - *other;
        let [mut a, mut b, mut c] = [a, b, c].map(i128::from);
        while a.min(b).min(c) < 0 && a.max(b).max(c) > 0 {
            (a, b, c) = (c, b + c, a + b + c);
        }
        (a + b + c).cmp(&0)
    }
}

impl PartialOrd for Cubic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i64> for Cubic {
    fn from(whole: i64) -> Self {
        Self(whole, 0, 0)
    }
}

impl Add for Cubic {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Sub for Cubic {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1, self.2 - other.2)
    }
}

impl Neg for Cubic {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0, -self.1, -self.2)
    }
}

impl Mul for Cubic {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (Self(a, b, c), Self(d, e, f)) = (self, other);
        let (short, mixed, long) = (b * e, b * f + c * e, c * f);
        Self(
            a * d + short + long,
            a * e + b * d + mixed + long,
            a * f + c * d + short + mixed + long,
        )
    }
}
