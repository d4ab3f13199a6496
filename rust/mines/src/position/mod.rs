//! What a view and a mine total tell: the odds, the certain tiles, or why no layout fits.

mod certainties;
mod checked;
mod clash;
mod counting;
pub mod data_sets;
mod odds;
mod sampling;

pub use certainties::{Certainties, certainties, check_for_layout};
pub use checked::{Contradiction, Position, PositionError};
pub use clash::{Clash, clash};
pub use odds::{analyze, clue_probabilities};
pub use sampling::sample;
