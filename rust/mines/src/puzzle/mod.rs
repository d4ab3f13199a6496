//! Puzzles: some tiles are open at the start, some never show a number, and one layout fits.

mod dense;
mod eraser;
mod layouts;
mod maker;
mod request;
mod setup;
mod solving;

pub(crate) use eraser::Eraser;
pub use maker::make;
pub use request::PuzzleRequest;
pub use setup::Puzzle;
pub use solving::Rating;
