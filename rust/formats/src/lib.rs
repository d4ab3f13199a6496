//! What users store and share, to and from bytes. Each format has a version, and holds the layout
//! itself and never just a seed, so that the dealer stays free to change.

#![forbid(unsafe_code)]

pub mod batch;
mod bits;
pub mod code;
pub mod code_list;
pub mod finder;
mod first_click;
pub mod json;
pub mod jsonl;
pub mod mbf;
pub mod npz;
pub mod position;
pub mod save;
pub mod spec_json;
mod squeezed;
mod tatham;
mod tatham_save;
pub mod text;
mod tiled;
mod version;

pub use tiled::{TiledBoard, TilingCache};
