//! Points rounded to whole numbers.

/// Where a point lies, to about a two-thousandth of an edge. Only integers go into it, so it is the
/// same on every platform. Equal points round alike, mirror images round to mirror images, and the
/// corners of a tiling are too far apart to round to the same point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct RoundedPoint {
    pub x: i32,
    pub y: i32,
}

impl RoundedPoint {
    /// How many steps of `Point::fixed` make one step here.
    pub(super) const STEP: i64 = 1 << 20;
    pub const ALL_SIDES: u8 = 0b1111;

    pub fn from_fixed(fixed: [i64; 2]) -> Self {
        let [x, y] = fixed.map(|v| (v / Self::STEP) as i32);
        Self { x, y }
    }

    pub fn wide(self) -> [i64; 2] {
        [self.x.into(), self.y.into()]
    }

    /// The squared distance from the origin.
    pub fn norm(self) -> i64 {
        let [x, y] = self.wide();
        x * x + y * y
    }

    /// A bit for each side of each axis that the point is on, the axes counting for both.
    pub fn sides(self) -> u8 {
        let bits = |v: i32| u8::from(v <= 0) | u8::from(v >= 0) << 1;
        bits(self.x) | bits(self.y) << 2
    }
}
