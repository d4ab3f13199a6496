//! The mathematics of each family of tilings.

pub mod archimedean;
pub mod grid;
pub mod kite_and_dart;
pub mod laves;
pub mod monotile;
pub mod multigrid;
mod periodic;
pub mod pinwheel;
pub mod prototiles;
pub mod region;
pub mod voronoi;
