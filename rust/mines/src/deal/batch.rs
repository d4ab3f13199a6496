//! Deals a stretch of a stream on several threads, straight into the caller's arrays.
//!
//! The threads last for one call. A pool that outlived it would hang in a forked child.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::dealer::Dealer;
use super::request::Request;
use crate::budget::{Budget, POLL_INTERVAL};
use crate::error::{Error, Result};
use crate::graph::Graph;

/// Threads take about this many tiles' worth of boards at a time.
const TILES_PER_SHARE: usize = 1 << 14;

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
    let share = (TILES_PER_SHARE / graph.len())
        .min(starts.len() / (4 * threads))
        .max(1);
    let threads = threads.min(starts.len().div_ceil(share));
    let shares = mines
        .chunks_mut(share * graph.len())
        .zip(starts.chunks_mut(share));
    let shares = Mutex::new(shares.enumerate());
    let done = AtomicUsize::new(0);

    let work = |should_stop: &dyn Fn() -> bool| -> Result<()> {
        let mut dealer = Dealer::new(graph, request)?;
        let mut budget = Budget::new(timeout, should_stop);
        while let Some((number, (mines, starts))) =
            shares.lock().ok().and_then(|mut left| left.next())
        {
            for (at, (row, slot)) in mines.chunks_mut(graph.len()).zip(&mut *starts).enumerate() {
                let index = first + (number * share + at) as u64;
                let dealt = budget
                    .renew()
                    .and_then(|()| dealer.deal(index, &mut budget));
                let (mines, start) = dealt.map_err(|error| naming_board(error, index))?;
                row.copy_from_slice(mines);
                *slot = start.into();
            }
            done.fetch_add(starts.len(), Relaxed);
        }
        Ok(())
    };
    let caller_stops = || should_stop(done.load(Relaxed));
    if threads <= 1 {
        work(&caller_stops)
    } else {
        on_threads(threads, &work, &caller_stops)
    }
}

fn naming_board(error: Error, index: u64) -> Error {
    let named = |cause| format!("board {index} was not dealt: {cause}");
    match error {
        Error::Timeout(cause) => Error::Timeout(named(cause)),
        Error::ImpossibleLogic(cause) => Error::ImpossibleLogic(named(cause)),
        other => other,
    }
}

type Work<'a> = dyn Fn(&dyn Fn() -> bool) -> Result<()> + Sync + 'a;

/// Runs `work` on each thread until all are done, one fails or the caller says to stop.
fn on_threads(threads: usize, work: &Work, should_stop: &dyn Fn() -> bool) -> Result<()> {
    let stop = AtomicBool::new(false);
    let (report, reports) = mpsc::channel();
    std::thread::scope(|scope| {
        let spawn = |report: mpsc::Sender<_>| {
            let stop = &stop;
            let job = move || drop(report.send(work(&|| stop.load(Relaxed))));
            std::thread::Builder::new().spawn_scoped(scope, job)
        };
        // The system may grant fewer threads than were asked for; any number can do the job.
        let granted = (0..threads)
            .map_while(|_| spawn(report.clone()).ok())
            .count();
        drop(report);
        if granted == 0 {
            return work(should_stop);
        }
        let outcome = loop {
            match reports.recv_timeout(POLL_INTERVAL) {
                Ok(Err(error)) => break Err(error),
                Err(RecvTimeoutError::Disconnected) => break Ok(()),
                Err(RecvTimeoutError::Timeout) if should_stop() => break Err(Error::Canceled),
                _ => {}
            }
        };
        stop.store(true, Relaxed);
        outcome
    })
}
