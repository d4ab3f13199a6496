//! Deals a stretch of a stream on several threads, straight into the caller's arrays.

use pulp::Arch;

use super::dealer::Dealer;
use super::lanes::instructions::quickest_instructions;
use super::request::Request;
use super::worker::{BatchWorker, Orders};
use crate::error::Result;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::work::{BYTES_PER_THREAD, RowQueue, Workers, memory};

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
    let each = BYTES_PER_THREAD + memory::WORKING_BYTES_PER_TILE * tiles;
    threads.min(memory / 2 / each).max(1)
}

/// Deals boards from index `first` on: a row of tiles in `mines` for each, and its first click in
/// `starts`. The error for a board that times out names its index.
pub fn deal_many(
    graph: &Graph,
    request: Request,
    first: u64,
    into: (&mut [bool], &mut [i64]),
    workers: Workers,
) -> Result<()> {
    deal_with(
        quickest_instructions(),
        graph,
        request,
        first,
        into,
        workers,
    )
}

/// With the vector instructions of `arch`, which make no difference to the boards.
pub(super) fn deal_with(
    arch: Arch,
    graph: &Graph,
    request: Request,
    first: u64,
    (mines, starts): (&mut [bool], &mut [i64]),
    workers: Workers,
) -> Result<()> {
    let (rows, timeout) = (mines.chunks_mut(graph.len()).zip(starts), workers.timeout);
    workers.run(rows, graph.len(), |queue, should_stop| {
        let worker = BatchWorker {
            dealer: Dealer::new(graph, request)?,
            budget: &mut queue.budget(timeout, should_stop),
            orders: Rows { first, queue },
        };
        worker.deal_all(arch)
    })
}

/// One thread's rows of a batch.
struct Rows<'f, 'r> {
    /// The index in the stream of the batch's first board.
    first: u64,
    queue: RowQueue<'f, (&'r mut [bool], &'r mut i64)>,
}

impl<'r> Orders for Rows<'_, 'r> {
    type Place = (&'r mut [bool], &'r mut i64);

    fn expected(&self) -> usize {
        self.queue.expected
    }

    #[inline(always)]
    fn next(&mut self) -> Option<(u64, Self::Place)> {
        let (number, row) = self.queue.next()?;
        Some((self.first + number as u64, row))
    }

    #[inline(always)]
    fn deliver(&mut self, _: u64, row: &mut Self::Place, mines: &TileSet, start: Tile) {
        mines.write_mask(row.0);
        *row.1 = start.into();
        self.queue.count_one_done();
    }
}
