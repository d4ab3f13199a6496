//! Minesweeper on any graph: graph → solver and dealer → board → game.
//!
//! Nothing here knows of geometry. The crates that do depend on this one, and not the reverse.

#![forbid(unsafe_code)]

#[cfg(test)]
mod awkward;
pub mod board;
pub mod budget;
mod cache;
pub mod data_sets;
pub mod deal;
pub mod error;
pub mod game;
pub mod graph;
pub mod logic;
mod memo;
pub mod minefield;
pub mod phrases;
pub mod player;
pub mod puzzle;
pub mod reasoning;
pub mod rng;
#[cfg(test)]
mod rules_agree;
pub mod sharing;
pub mod short_lists;
pub mod solver;
pub mod strip_graph;
mod tile_set;

pub use board::Board;
pub use budget::Budget;
pub use error::{Error, Result};
pub use graph::{Graph, Tile};
pub use logic::Logic;
pub use minefield::{HIDDEN, Minefield};
