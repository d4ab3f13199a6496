//! Deals boards. Board `i` depends only on the graph, the request, the seed and `i`.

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
