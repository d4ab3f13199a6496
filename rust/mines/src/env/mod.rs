//! Games as episodes of reinforcement learning, one at a time or many in step.

pub mod episode;
pub mod packed_games;
mod stock;
pub mod vector_env;
