//! What a view and a mine total tell: the odds, the certain tiles, or why no layout fits.

mod certainties;
mod clash;
pub mod data_sets;
pub(crate) mod odds;
mod recount;
mod sampling;

pub use certainties::{Certainties, certainties};
pub use clash::{Clash, clash};
pub use odds::{analyze, analyze_and_count};
pub use sampling::{clue_probabilities, sample};
