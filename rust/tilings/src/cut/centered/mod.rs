//! The round board at the center.

mod corner_matching;
pub mod ranked_tiles;
pub mod rim;
