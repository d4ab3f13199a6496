//! Questions for language models, each with one right answer and a measured level.
//!
//! A task is a view and perhaps the total. Its answer, level and solution follow from those alone,
//! with every tile that is proved safe taken as mute.

mod maker;
mod positions;
mod reader;
mod text;

pub use maker::{Ask, TaskRequest, make_many};
pub use text::Wording;
