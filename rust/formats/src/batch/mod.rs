//! Many boards on one tiling, as JSON Lines. NumPy reads and writes `.npz`, from Python.

pub mod jsonl;
mod rows;

pub use rows::{Batch, Provenance, Rows};
