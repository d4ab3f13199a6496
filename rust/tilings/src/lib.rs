//! Builds a [`Tiling`]: the graph of who neighbors whom and, unless it is bare, its polygons.
//!
//! A built-in tiling is listed in `catalog`. `construct` yields its exact polygons, `cut` picks a
//! board from them, and tiles that share a corner become neighbors. [`custom`] welds users' own
//! polygons, and `display` measures any tiling for drawing.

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

pub use catalog::{CATALOG, CatalogEntry};
pub use cut::cutout::{Cutout, Shape};
pub use display::measures::Measures;
pub use display::tints::Tints;
pub use geometry::extras::Extras;
pub use geometry::mesh::{MAX_POINTS, MAX_TILES, Mesh};
pub use geometry::plane::{self, Point, Polygon, bounds, edges, median};
pub use level::Level;
pub use spec::{MIN_TILES, SpecFields, TilingSpec};
pub use tiling::Tiling;
