//! Rectangles, and round boards away from the center.

pub mod candidates;
mod rectangle;
pub mod round;
pub mod selection;
mod spikes;
