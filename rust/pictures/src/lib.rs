//! Boards as SVG, as pixels and as text, none of which needs a display.

#![forbid(unsafe_code)]

mod paper;
pub mod raster;
pub mod svg;
pub mod text;
