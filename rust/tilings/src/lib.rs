//! The shapes of boards. A construction gives a patch of exact polygons, a cut picks a board
//! from it, and tiles that share a corner become neighbors.

#![forbid(unsafe_code)]

mod bare;
mod catalog;
mod construct;
pub mod custom;
mod cut;
mod display;
mod geometry;
mod level;
mod spec;
#[cfg(test)]
mod tests;
mod tiling;

pub use catalog::{CATALOG, Entry};
pub use cut::cutout::{Cutout, Shape};
pub use display::measures::Measures;
pub use display::tints::Tints;
pub use geometry::extras::Extras;
pub use geometry::mesh::{MAX_POINTS, MAX_TILES, Mesh};
pub use geometry::plane::{self, Point, Polygon, bounds, edges, median};
pub use level::Level;
pub use spec::{MIN_TILES, SpecFields, TilingSpec};
pub use tiling::Tiling;
