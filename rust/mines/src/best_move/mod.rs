//! Chooses a move from the view and the counter alone.
//!
//! Effort is counted in steps, and floats are only added, multiplied and divided, in a fixed order.
//! So the choice is the same on every machine.

mod advice;
mod analysis;
mod autoplay;
mod endgame;
mod guess;
mod layouts;
mod lookahead;
mod outlook;
mod part;

mod supposing;
mod swaps;

pub use advice::{Advice, Rating, best_move, rate_guess};
pub use autoplay::autoplay;
