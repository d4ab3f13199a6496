//! A game in progress.

pub mod arena;
mod difficulty;
pub mod episode;
mod options;
mod rules;
mod table;

pub use difficulty::Difficulty;
pub use options::GameOptions;
pub use rules::{Action, Game, Move, Status};
pub use table::Table;
