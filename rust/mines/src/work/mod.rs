//! How long work may go on, and on how many threads.

pub mod budget;
pub mod threads;
