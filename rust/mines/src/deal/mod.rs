//! Deals boards. Board `i` depends only on the graph, the request, the seed and `i`.
//!
//! | File | Job |
//! |---|---|
//! | `draft` | A board in the making |
//! | `solo` | Takes one draft to its next stall, on sets of tiles where the graph has windows |
//! | `lanes` | Takes 512 drafts there at once, with the baseline instructions, AVX2 or AVX-512 |
//! | `repair` | Edits a stalled draft, and restores its mine count and 3BV |
//! | `climb` | Moves a mine at a time toward more stalls |
//! | `dealer` | Gives a stalled draft an edit, a deep step or new mines |
//! | `worker` | Keeps one thread's lanes full, and deals small batches and huge boards solo |
//!
//! Where the rules stall does not depend on their order, and an edit depends only on the draft. So
//! `lanes` and `solo` deal the same boards. The tests run all the lanes that their machine has.

mod all_layouts;
mod batch;
pub(crate) mod climb;
mod clues;
mod counts;
mod dealer;
pub(crate) mod draft;
pub(crate) mod lanes;
mod opening;
mod repair;
mod request;
mod scatter;
mod solo;
#[cfg(test)]
mod tests;
mod trial;
mod twins;
mod worker;

pub use batch::{deal_many, useful_threads};
pub use counts::{MineCounts, check_some_click_fits};
pub use opening::{SuitableBoards, deal_for_click};
pub use request::{Method, Request};
pub use trial::mines_that_deal;
pub(crate) use worker::{Orders, deal_in_lanes};
