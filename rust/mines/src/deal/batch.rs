//! Deals a stretch of a stream on several threads, straight into the caller's arrays.

use std::time::Duration;

use pulp::Arch;

use super::dealer::Dealer;
use super::lanes::instructions::quickest_instructions;
use super::request::Request;
use super::worker::BatchWorker;
use crate::error::Result;
use crate::graph::Graph;
use crate::work::budget::Budget;
use crate::work::threads::Workers;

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
    deal_with(quickest_instructions(), graph, request, order, should_stop)
}

/// With the vector instructions of `arch`, which make no difference to the boards.
pub(super) fn deal_with(
    arch: Arch,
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
    let workers = Workers {
        threads,
        timeout,
        should_stop,
    };
    let rows = mines.chunks_mut(graph.len()).zip(starts);
    workers.run(rows, graph.len(), |queue, should_stop| {
        let worker = BatchWorker {
            dealer: Dealer::new(graph, request)?,
            first,
            queue,
            budget: Budget::new(timeout, should_stop),
        };
        worker.deal_all(arch)
    })
}
