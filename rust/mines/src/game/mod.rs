//! A game in progress.

mod difficulty;
mod options;
mod rules;

pub use difficulty::Difficulty;
pub use options::GameOptions;
pub use rules::{Action, Game, Move, Status};
