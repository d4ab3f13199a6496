//! Minesweeper on any graph. Each folder uses only those above it:
//!
//! | Folder | Job |
//! |---|---|
//! | `work` | Time limits, cancellation, memory and threads |
//! | `graph` | Who neighbors whom |
//! | `board` | Mines on a graph, and what a player sees of them |
//! | `solver` | What clues decide: by `local` rules, or by a `count` or a search of the layouts |
//! | `position` | A checked view, with its odds and its certain tiles |
//! | `explain` | Proofs for people |
//! | `best_move` | The best guess, and whole games played by it |
//! | `deal`, `puzzle` | Guess-free boards, and puzzles |
//! | `task` | Questions for language models |
//! | `game` | The rules, and the difficulties |
//! | `env` | Games as episodes of reinforcement learning |
//!
//! Nothing here knows of geometry. The crates that do depend on this one, and not the reverse.

#![forbid(unsafe_code)]

pub mod best_move;
pub mod board;
pub mod deal;
pub mod env;
pub mod error;
pub mod explain;
pub mod game;
pub mod graph;
pub mod phrases;
pub mod position;
pub mod puzzle;
pub mod rng;
pub mod solver;
pub mod task;
#[cfg(test)]
mod testing;
pub mod work;

pub use board::{Board, Minefield, Seen, TileState};
pub use error::{Error, Result};
pub use graph::{Graph, Tile};
pub use solver::Logic;
pub use work::Budget;
