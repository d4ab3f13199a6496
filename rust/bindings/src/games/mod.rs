//! Games in progress, and the Gymnasium environments.

pub mod environments;
pub mod game;
pub mod spec;
