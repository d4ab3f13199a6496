//! Reads and writes the files that Python opens.

pub mod batches;
pub mod text;
