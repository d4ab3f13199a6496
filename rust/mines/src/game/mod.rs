//! A game in progress.

mod options;
mod rules;

pub use options::GameOptions;
pub use rules::{Action, Game, Move, Status};
