//! Exact plane geometry. A point is an element of Z[ζ] for a root of unity ζ, written `u + vζ`
//! with `u` and `v` in the real ring Z[θ], where θ = ζ + 1/ζ.

mod cubic;
mod point;
mod real;
mod rounded;

pub use cubic::Cubic;
pub use point::{PackedPoint, Point};
pub use real::{Golden, Real, Root2, Root3};
pub use rounded::RoundedPoint;
