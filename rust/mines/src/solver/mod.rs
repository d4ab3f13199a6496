//! A sound and complete solver on any graph. It climbs a ladder and drops to the bottom after any
//! progress: one constraint, two constraints, a search of each part of the frontier, and last the
//! mine counter against all the parts together.

pub(crate) mod count;
pub(crate) mod diagram;
pub(crate) mod draw;
pub(crate) mod forced;
pub(crate) mod frontier;
mod ladder;
mod listing;
pub(crate) mod probe;
mod sat;
pub(crate) mod search;
mod stalls;
pub(crate) mod state;
mod tally;
pub(crate) mod weight;

pub use ladder::{Solution, solve};
pub(crate) use ladder::{play_out, view_of};
pub(crate) use stalls::play_in_rounds;
pub use stalls::{Stalls, stalls};
