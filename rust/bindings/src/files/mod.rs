//! Reads and writes the files that Python opens.

pub mod batches;
pub mod python_io;
pub mod text;
