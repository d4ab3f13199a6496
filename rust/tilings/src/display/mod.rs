//! What the window and the pictures need in order to draw a tiling.

pub mod centers;
pub mod measures;
pub mod tints;
