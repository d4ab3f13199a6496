//! The mathematics of each family of tilings.

pub mod archimedean;
pub mod kite_and_dart;
pub mod monotile;
pub mod multigrid;
pub mod pinwheel;
pub mod voronoi;
