//! A sound and complete solver on any graph. It climbs a ladder and drops to the bottom after any
//! progress: one constraint, two constraints, a search of each part of the frontier, and last the
//! mine counter against all the parts together.

pub(crate) mod constraint;
pub(crate) mod count;
pub(crate) mod decide;
mod ladder;
pub(crate) mod local;
pub mod logic;
mod stalls;

pub use ladder::{Solution, solve};
pub(crate) use ladder::{play_out, view_of};
pub(crate) use stalls::play_in_rounds;
pub use stalls::{Stalls, stalls};
