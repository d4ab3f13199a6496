//! Deals boards. Board `i` depends only on the request, the seed and `i`.

mod batch;
pub(crate) mod climb;
mod counts;
mod dealer;
mod repair;
mod request;
mod scatter;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;

pub use batch::{Order, deal_many, useful_threads};
pub use counts::{MineCounts, check_some_click_fits};
pub use dealer::Dealer;
pub use request::{Method, Request, check_logic};
