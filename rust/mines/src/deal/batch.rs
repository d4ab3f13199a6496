//! Deals a stretch of a stream on several threads, straight into the caller's arrays.

use std::time::Duration;

use super::dealer::Dealer;
use super::request::Request;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::sharing::Crew;

/// How many threads to use, of at most `wanted`, or of one per core. Threads far beyond the cores
/// only use up each other's time, and `memory`.
pub fn useful_threads(wanted: Option<usize>, tiles: usize, memory: usize) -> usize {
    const ALWAYS_GRANTED: usize = 4;
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = match wanted {
        Some(few @ ..=ALWAYS_GRANTED) => few,
        Some(many) => many.min(cores().max(ALWAYS_GRANTED)),
        None => cores(),
    };
    // A generous guess at one thread's stack and heap, and the dealer's tables.
    let each = (128 << 20) + 100 * tiles;
    threads.min(memory / 2 / each).max(1)
}

/// Which boards to deal, how, and where to put them.
pub struct Order<'a> {
    /// The index in the stream of the first board.
    pub first: u64,
    pub threads: usize,
    /// For each board.
    pub timeout: Option<Duration>,
    /// Receives one row of tiles per board.
    pub mines: &'a mut [bool],
    pub starts: &'a mut [i64],
}

/// Fills the order. `should_stop` is called now and then on the calling thread, with the number
/// of boards done. The error for a board that times out names its index.
pub fn deal_many(
    graph: &Graph,
    request: Request,
    order: Order,
    should_stop: &dyn Fn(usize) -> bool,
) -> Result<()> {
    let Order {
        first,
        threads,
        timeout,
        mines,
        starts,
    } = order;
    let crew = Crew {
        threads,
        timeout,
        should_stop,
    };
    let rows = mines.chunks_mut(graph.len()).zip(starts);
    crew.share(rows, graph.len(), || {
        let mut dealer = Dealer::new(graph, request)?;
        Ok(move |number, (row, slot): Row, budget: &mut Budget| {
            let index = first + number as u64;
            let dealt = budget.renew().and_then(|()| dealer.deal(index, budget));
            let (mines, start) = dealt.map_err(|error| naming_board(error, index))?;
            row.copy_from_slice(mines);
            *slot = start.into();
            Ok(())
        })
    })
}

/// Where a board's mines and its first click go.
type Row<'a> = (&'a mut [bool], &'a mut i64);

fn naming_board(error: Error, index: u64) -> Error {
    let named = |cause| format!("board {index} was not dealt: {cause}");
    match error {
        Error::Timeout(cause) => Error::Timeout(named(cause)),
        Error::ImpossibleLogic(cause) => Error::ImpossibleLogic(named(cause)),
        other => other,
    }
}
