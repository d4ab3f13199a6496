//! Points, polygons and meshes: exact for building a tiling, and in floats for drawing it.

pub mod exact;
pub mod extent;
pub mod extras;
pub mod mesh;
pub mod plane;
pub mod symmetry;
