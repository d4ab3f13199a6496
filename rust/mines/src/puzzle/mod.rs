//! Puzzles for paper: some clues are printed, nothing is ever revealed, and one layout fits.

mod layouts;
mod maker;
mod request;
mod sheet;

pub use maker::{Puzzle, make};
pub use request::PuzzleRequest;
