//! Other programs' boards and positions.

mod first_click;
pub mod mbf;
pub mod position;
pub(crate) mod tatham;
pub(crate) mod tatham_save;
