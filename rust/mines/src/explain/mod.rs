//! Proofs for people, a step at a time.

mod arguing;
mod chain;
mod deep;
mod inference;
pub(crate) mod knowledge;
mod line;
mod proof;
pub(crate) mod simple;
mod sketch;
mod step;
mod walkthrough;
mod wording;

pub use proof::explain;
pub use step::Step;
pub use walkthrough::walkthrough;
