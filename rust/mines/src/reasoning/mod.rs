//! The solver's reasoning, made for people: odds for every tile, and proofs a step at a time.

mod analysis;
mod deep;
mod explain;
pub(crate) mod knowledge;
pub(crate) mod simple;
mod step;
mod walkthrough;
mod wording;

pub use analysis::analyze;
pub use explain::{Goal, explain};
pub use step::Step;
pub use walkthrough::walkthrough;
