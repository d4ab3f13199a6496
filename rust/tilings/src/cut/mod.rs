//! Cuts a board of an exact size from an endless tiling, and numbers its tiles.

pub mod anywhere;
pub mod centered;
pub mod cutout;
pub mod disk;
mod exact_count;
pub mod large;
pub mod numbering;
