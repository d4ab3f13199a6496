//! Finds the tiles that are the same in every layout, where the local rules are stuck.

pub mod forced;
mod listing;
pub mod probe;
mod sat;
pub mod search;
