//! Tilings: building, importing and drawing them.

pub mod pictures;
pub mod tiling;
pub mod tiling_files;
