//! Boards and puzzles, singly and in batches.

pub mod board;
pub mod data_sets;
pub mod deal;
pub mod provenance;
pub mod puzzle;
