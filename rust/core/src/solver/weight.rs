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
}
