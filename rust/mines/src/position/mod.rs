//! What a view and a mine total tell: the odds, the certain tiles, or why no layout fits.

mod certainties;
mod checked;
mod clash;
pub mod data_sets;
mod odds;
mod soundness;

pub(crate) use certainties::decide_all;
pub use certainties::{Certainties, certain_risks, certainties, check_for_layout};
pub use checked::{Contradiction, Position, PositionError};
pub use clash::{Clash, clash};
pub use odds::{analyze, clue_probabilities, sample};
pub use soundness::{Soundness, counterexample, soundness};
