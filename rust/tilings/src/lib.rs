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
mod extras;
mod grid;
mod hollow;
mod layout;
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
mod spikes;
mod survey;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
mod tiling;
mod tints;

pub use custom::{Figure, Medium, Part, cells_between};
pub use cutout::{Cutout, Shape};
pub use extras::Extras;
pub use level::Level;
pub use measures::Measures;
pub use mesh::{MAX_POINTS, MAX_TILES, Mesh};
pub use plane::{Point, Polygon, bounds, edges, encloses, median, signed_area};
pub use registry::{CATALOG, Entry};
pub use spec::{MIN_TILES, SpecFields, TilingSpec};
pub use tiling::Tiling;
pub use tints::Tints;
