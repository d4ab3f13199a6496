//! A game in progress.

mod difficulty;
mod rules;

pub use difficulty::Difficulty;
pub use rules::{Action, Game, Move, Status};
