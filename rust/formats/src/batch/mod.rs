//! Files that hold many boards on one tiling.

pub mod jsonl;
pub mod npz;
mod rows;

pub use rows::{Batch, Provenance, Rows};
