//! Which game is this? The commands, the picker, saves and records all say so with a [`GameSpec`].

#![forbid(unsafe_code)]

mod choice;
mod fields;
mod game_spec;
mod limits;

pub use choice::TilingChoice;
pub use game_spec::{GameSpec, Patch};
