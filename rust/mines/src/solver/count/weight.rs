//! Numbers of layouts, kept as precisely as the question needs.
//!
//! Every kind here is zero only when the true count is zero: nothing is subtracted and nothing
//! underflows. So certainty is exact even where the counts are rounded.

pub trait Weight: Copy {
    const ZERO: Self;
    const ONE: Self;

    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// Multiplies by an ordinary number that is not negative.
    fn scaled(self, factor: f64) -> Self;
    fn is_zero(self) -> bool;
    /// The ways to lay so many mines on so many tiles.
    fn choices(tiles: usize, mines: usize) -> Self;
}

/// Whether there is any layout at all.
impl Weight for bool {
    const ZERO: Self = false;
    const ONE: Self = true;

    fn plus(self, other: Self) -> Self {
        self | other
    }

    fn times(self, other: Self) -> Self {
        self & other
    }

    fn scaled(self, factor: f64) -> Self {
        self & (factor != 0.0)
    }

    fn is_zero(self) -> bool {
        !self
    }

    fn choices(_: usize, _: usize) -> Self {
        true
    }
}

/// A weight whose size is known.
pub trait Magnitude: Weight {
    /// `self / whole`.
    fn share_of(self, whole: Self) -> f64;
    fn wide(self) -> Wide;
}

/// With at most this many undecided tiles, no count or ratio of counts leaves the range of `f64`.
pub const MAX_TILES_FOR_FLOAT: usize = 900;

impl Weight for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    fn plus(self, other: Self) -> Self {
        self + other
    }

    fn times(self, other: Self) -> Self {
        self * other
    }

    fn scaled(self, factor: f64) -> Self {
        self * factor
    }

    fn is_zero(self) -> bool {
        self == 0.0
    }

    #[inline]
    fn choices(tiles: usize, mines: usize) -> Self {
        binomial(tiles, mines)
    }
}

impl Magnitude for f64 {
    fn share_of(self, whole: Self) -> f64 {
        self / whole
    }

    fn wide(self) -> Wide {
        Wide::new(self, 0)
    }
}

/// `digits × 2^exponent`: a float's precision with no practical limit on its range.
#[derive(Debug, Clone, Copy)]
pub struct Wide {
    /// From 1 up to 2, or 0.
    digits: f64,
    exponent: i64,
}

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const BIAS: i64 = f64::MAX_EXP as i64 - 1;

/// 0 below the range of `f64`.
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + BIAS).clamp(0, 2 * BIAS) as u64) << FRACTION_BITS)
}

impl Wide {
    fn new(digits: f64, exponent: i64) -> Self {
        if digits == 0.0 {
            return Self::ZERO;
        }
        let own = (digits.to_bits() >> FRACTION_BITS) as i64 - BIAS;
        Self {
            digits: digits * power_of_two(-own),
            exponent: exponent + own,
        }
    }

    /// The ways to lay so many mines on so many tiles.
    pub fn binomial(tiles: usize, mines: usize) -> Self {
        // So many factors below 2^32 stay within the range of `f64`.
        const RUN: usize = 30;
        let fewer = mines.min(tiles - mines);
        (0..fewer).step_by(RUN).fold(Self::ONE, |ways, first| {
            let (mut above, mut below) = (1.0, 1.0);
            for taken in first..fewer.min(first + RUN) {
                above *= (tiles - taken) as f64;
                below *= (taken + 1) as f64;
            }
            ways.scaled(above / below)
        })
    }

    /// The natural logarithm.
    pub fn ln(self) -> f64 {
        self.digits.ln() + self.exponent as f64 * std::f64::consts::LN_2
    }
}

impl Weight for Wide {
    const ZERO: Self = Self {
        digits: 0.0,
        exponent: i64::MIN / 4,
    };
    const ONE: Self = Self {
        digits: 1.0,
        exponent: 0,
    };

    fn plus(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        let aligned = |term: Self| term.digits * power_of_two(term.exponent - exponent);
        Self::new(aligned(self) + aligned(other), exponent)
    }

    fn times(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.exponent + other.exponent)
    }

    fn scaled(self, factor: f64) -> Self {
        Self::new(self.digits * factor, self.exponent)
    }

    fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    #[inline]
    fn choices(tiles: usize, mines: usize) -> Self {
        match tiles {
            ..=MAX_TILES_FOR_FLOAT => Self::new(binomial(tiles, mines), 0),
            _ => Self::binomial(tiles, mines),
        }
    }
}

impl Magnitude for Wide {
    fn share_of(self, whole: Self) -> f64 {
        self.digits / whole.digits * power_of_two(self.exponent - whole.exponent)
    }

    fn wide(self) -> Wide {
        self
    }
}

/// Pascal's triangle, as far as nearly every group needs it.
const BINOMIALS: [[f64; 16]; 16] = {
    let (mut rows, mut at) = ([[0.0; 16]; 16], 0);
    while at < 16 * 16 {
        rows[at / 16][at % 16] = match (at / 16, at % 16) {
            (_, 0) => 1.0,
            (0, _) => 0.0,
            (tiles, mines) => rows[tiles - 1][mines - 1] + rows[tiles - 1][mines],
        };
        at += 1;
    }
    rows
};

#[inline]
pub fn binomial(tiles: usize, mines: usize) -> f64 {
    if let Some(&ways) = BINOMIALS.get(tiles).and_then(|row| row.get(mines)) {
        return ways;
    }
    (0..mines).fold(1.0, |ways, taken| {
        ways * (tiles - taken) as f64 / (taken + 1) as f64
    })
}

#[inline]
pub fn add_scaled<W: Weight>(sums: &mut [W], terms: &[W], factor: W) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = sum.plus(term.times(factor));
    }
}

#[inline]
pub fn dot<W: Weight>(left: &[W], right: &[W]) -> W {
    left.iter()
        .zip(right)
        .fold(W::ZERO, |sum, (&a, &b)| sum.plus(a.times(b)))
}
