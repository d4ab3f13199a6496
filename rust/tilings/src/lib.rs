//! The shapes of boards. A construction gives a patch of exact polygons, a cut picks a board
//! from it, and tiles that share a corner become neighbors.

#![forbid(unsafe_code)]

mod bare;
mod centers;
mod completion;
mod constructions;
mod custom;
mod cut;
mod cutout;
mod disk;
mod exact;
mod grid;
mod level;
mod matching;
mod measures;
mod mesh;
mod numbering;
mod patch;
mod plane;
mod rectangle;
mod region;
mod registry;
mod round;
mod selection;
mod spec;
mod survey;
mod symmetry;
#[cfg(test)]
mod tests;
mod tiling;
mod tints;

pub use cutout::{Cutout, Shape};
pub use level::Level;
pub use measures::{Measures, median};
pub use mesh::{MAX_POINTS, MAX_TILES, Mesh};
pub use plane::{Point, Polygon, bounds};
pub use registry::{CATALOG, Entry};
pub use spec::{MIN_TILES, SpecFields, TilingSpec};
pub use tiling::Tiling;
pub use tints::Tints;
