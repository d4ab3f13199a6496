//! How long work may go on, in how much memory, and on how many threads.

mod budget;
pub mod memory;
mod threads;
mod turns;

pub use budget::Budget;
pub use threads::Workers;
pub(crate) use threads::{BYTES_PER_THREAD, RowQueue};
pub(crate) use turns::Claim;
