//! All the logic of Penrose minesweeper. Data flows one way:
//! tiling → graph → dealer and solver → board → game.

#![forbid(unsafe_code)]

pub mod error;
mod exact;
pub mod graph;
pub mod rng;
pub mod tiling;

pub use error::{Error, Result};
pub use graph::{Graph, Tile};
