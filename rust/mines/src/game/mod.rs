//! A game in progress.

pub mod arena;
mod difficulty;
pub mod episode;
mod options;
mod rules;

pub use difficulty::Difficulty;
pub use options::GameOptions;
pub use rules::{Action, Game, Move, Status};
