//! Games as episodes of reinforcement learning, one at a time or many in step.

pub mod episode;
pub mod packed_games;
pub mod vector_env;
