//! How long work may go on, and on how many threads.

mod budget;
mod threads;

pub use budget::Budget;
pub(crate) use threads::RowQueue;
pub use threads::Workers;
