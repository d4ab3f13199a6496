//! What users store and share, to and from bytes. Each format has a version, and holds the layout
//! itself and never just a seed, so that the dealer stays free to change.

#![forbid(unsafe_code)]

pub mod batch;
mod bits;
mod board;
pub mod code;
pub mod foreign;
pub mod save;
pub mod spec_json;
mod text;
mod version;

pub use board::{Coded, TiledBoard, TiledPuzzle, TilingCache, told_by_number};
pub use version::check_version;
