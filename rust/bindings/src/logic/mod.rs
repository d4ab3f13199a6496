//! What follows from a view: odds, proofs and the best move.

pub mod playing;
pub mod positions;
pub mod reasoning;
pub mod tasks;
pub mod totals;
