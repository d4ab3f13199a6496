//! Finds a mine count that deals, by trying. No formula can tell: it hangs on a graph's narrow ways
//! and look-alike tiles as much as on its degrees.

use std::iter::successors;

use super::counts::MineCounts;
use super::dealer::Dealer;
use super::request::Request;
use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::work::Budget;

/// A trial deals about so many tiles' worth of boards, and no more than so many boards.
const TILES_PER_TRIAL: usize = 20_000;
const MOST_BOARDS: usize = 8;

/// The effort that a board may take: so much for each tile, within these limits. The least is about
/// a millisecond's worth, and the most a fifth of the default timeout.
const EFFORT_PER_TILE: usize = 64;
const LEAST_EFFORT: usize = 20_000;
const MOST_EFFORT: usize = 20_000_000;

/// A count that fails is cut by a quarter, or above this by half, since large trials are slow.
const MANY_MINES: usize = 2000;

/// `wanted` if guess-free boards with a first click on `start` come quickly, or else a lower count
/// with which they do, if there is one above 0.
pub fn mines_that_deal(
    graph: &Graph,
    start: Tile,
    wanted: usize,
    budget: &mut Budget,
) -> Result<Option<usize>> {
    let boards = (TILES_PER_TRIAL / graph.len()).clamp(1, MOST_BOARDS);
    let effort = boards * (EFFORT_PER_TILE * graph.len()).clamp(LEAST_EFFORT, MOST_EFFORT);
    let step = MineCounts::after_click(graph, start).step;
    let fewer = |&mines: &usize| {
        Some(if mines > MANY_MINES {
            mines / 2
        } else {
            mines * 3 / 4
        })
    };
    let counts = successors(Some(wanted / step), fewer).take_while(|&it| it > 0);
    for mines in counts.map(|it| it * step) {
        let request = Request {
            start: Some(start),
            ..Request::new(mines)
        };
        match Dealer::new(graph, request)?.deals_within(boards as u64, effort, budget) {
            Ok(true) => return Ok(Some(mines)),
            Ok(false) | Err(Error::Impossible(_)) => {}
            Err(other) => return Err(other),
        }
    }
    Ok(None)
}
