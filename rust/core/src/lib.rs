//! All the logic of Penrose minesweeper. Data flows one way:
//! tiling → graph → dealer and solver → board → game.

#![forbid(unsafe_code)]

#[cfg(test)]
mod awkward;
pub mod board;
pub mod budget;
pub mod deal;
pub mod error;
mod exact;
pub mod formats;
pub mod game;
pub mod graph;
pub mod layout;
pub mod reasoning;
pub mod rng;
#[cfg(test)]
mod rules_agree;
pub mod solver;
pub mod tiling;

pub use error::{Error, Result};
pub use graph::{Graph, Tile};
