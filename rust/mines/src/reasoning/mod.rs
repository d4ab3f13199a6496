//! The solver's reasoning, made for people: odds for every tile, and proofs a step at a time.

mod analysis;
mod arguing;
mod certainties;
mod chain;
mod clash;
mod deep;
mod explain;
mod inference;
pub(crate) mod knowledge;
mod layouts;
mod line;
mod recount;
pub(crate) mod simple;
mod sketch;
mod step;
mod walkthrough;
mod wording;

pub use analysis::{analyze, analyze_and_count};
pub use certainties::{Certainties, certainties};
pub use clash::{Clash, clash};
pub use explain::{Goal, explain, explain_unchecked};
pub use layouts::{clue_probabilities, sample};
pub use step::Step;
pub use walkthrough::walkthrough;
