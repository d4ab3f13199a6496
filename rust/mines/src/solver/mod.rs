//! A sound and complete solver on any graph. It climbs a ladder and drops to the bottom after any
//! progress: one constraint, two constraints, a search of each part of the frontier, and last the
//! mine counter against all the parts together.

mod constraint;
pub(crate) mod count;
mod decide;
mod known_layout;
mod ladder;
mod local;
mod logic;
mod sets;
mod stalls;

pub(crate) use constraint::{Constraint, Counter, Verdict, given_verdicts};
pub(crate) use decide::forced::{CLASH, Forced, Sought, forced, forced_with_kinds};
pub(crate) use decide::{
    probe::untangled,
    search::{search, search_layout},
};
pub(crate) use known_layout::{LayoutSolver, Play};
pub use ladder::{Solution, solve};
pub(crate) use ladder::{play_out, shown, view_of};
pub(crate) use local::{NO_CLUE, Reason, SolverState};
pub use logic::Logic;
pub(crate) use stalls::play_in_rounds;
pub use stalls::{Stalls, stalls};
