//! Proofs for people, a step at a time.

mod arguing;
mod chain;
mod deep;
mod flags;
mod grammar;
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
pub use step::{LONGEST_PROOF, Step};
pub(crate) use walkthrough::steps_from;
pub use walkthrough::walkthrough;
