//! Shares the rows of a batch among threads.
//!
//! The threads last for one call. A pool that outlived it would hang in a forked child.

use std::cell::Cell;
use std::collections::VecDeque;
use std::mem::take;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::budget::{Budget, POLL_INTERVAL};
use super::memory;
use super::turns::Turns;
use crate::error::{Error, Result};

/// Threads take about this many tiles' worth of rows at a time.
const TILES_PER_SHARE: usize = 1 << 14;
/// The address space that a thread's stack and heap take while they are being made.
pub const BYTES_PER_THREAD: usize = 130 << 20;
/// What a thread may allocate between two checks, on however small a board.
const BYTES_BETWEEN_CHECKS: usize = 2 << 20;

/// The threads that work on a batch, and when they must stop.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pub threads: usize,
    /// The time limit for each row. It starts when the row's worker renews the budget.
    pub timeout: Option<Duration>,
    /// Is called now and then on the calling thread, with the number of rows done.
    pub should_stop: &'a dyn Fn(usize) -> bool,
}

/// The rows that fall to one thread, each with its number in the batch.
pub struct RowQueue<'f, Row> {
    left: &'f Mutex<dyn Iterator<Item = (usize, Row)> + Send + 'f>,
    share: usize,
    taken: VecDeque<(usize, Row)>,
    done: &'f AtomicUsize,
    unreported: usize,
    turns: Option<&'f Turns>,
    /// About how many rows the thread will get in all.
    pub expected: usize,
}

impl<Row> RowQueue<'_, Row> {
    /// The thread's budget, which shares the memory for counting with the other threads'.
    pub fn budget<'a>(
        &self,
        timeout: Option<Duration>,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Budget<'a> {
        Budget::new(timeout, should_stop).taking(self.turns)
    }

    pub fn count_one_done(&mut self) {
        self.unreported += 1;
        if self.unreported == self.share {
            self.done.fetch_add(take(&mut self.unreported), Relaxed);
        }
    }
}

impl<Row> Iterator for RowQueue<'_, Row> {
    type Item = (usize, Row);

    fn next(&mut self) -> Option<Self::Item> {
        if self.taken.is_empty() {
            let mut left = self.left.lock().ok()?;
            self.taken.extend((&mut *left).take(self.share));
        }
        self.taken.pop_front()
    }
}

impl Workers<'_> {
    /// Gives each row, of so many `tiles`, to one worker. Each thread gets its own from
    /// `new_worker`.
    ///
    /// Of the rows that are invalid or too tangled, the first gives the error on any number of
    /// threads. Any other error ends the work at once.
    pub fn share<Row, Worker: FnMut(usize, Row, &mut Budget) -> Result<()>>(
        self,
        rows: impl ExactSizeIterator<Item = Row> + Send,
        tiles: usize,
        new_worker: impl Fn() -> Result<Worker> + Sync,
    ) -> Result<()> {
        let (timeout, first_bad) = (self.timeout, AtomicUsize::new(usize::MAX));
        let faults = Mutex::new(Vec::new());
        self.run(rows, tiles, |mut queue, should_stop| {
            let (mut worker, current) = (new_worker()?, Cell::new(0));
            let is_needless = || current.get() > first_bad.load(Relaxed);
            let stops = || is_needless() || should_stop();
            let mut budget = queue.budget(timeout, &stops);
            while let Some((number, row)) = queue.next() {
                current.set(number);
                match worker(number, row, &mut budget) {
                    _ if is_needless() => break,
                    Err(fault @ (Error::Invalid(_) | Error::TooTangledView(_))) => {
                        first_bad.fetch_min(number, Relaxed);
                        if let Ok(mut faults) = faults.lock() {
                            faults.push((number, fault));
                        }
                        break;
                    }
                    other => other?,
                }
                queue.count_one_done();
            }
            Ok(())
        })?;
        let faults = faults.into_inner().unwrap_or_default();
        let first = faults.into_iter().min_by_key(|&(number, _)| number);
        first.map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// Calls `work` once on each thread, with its rows and a test of whether it should stop. Any
    /// error ends the work at once.
    pub fn run<Row>(
        self,
        rows: impl ExactSizeIterator<Item = Row> + Send,
        tiles: usize,
        work: impl Fn(RowQueue<Row>, &dyn Fn() -> bool) -> Result<()> + Sync,
    ) -> Result<()> {
        let count = rows.len();
        let share = (TILES_PER_SHARE / tiles)
            .min(count / (4 * self.threads))
            .max(1);
        let mut threads = self.threads.min(count.div_ceil(share)).max(1);
        // The C library ends the process if a thread that has begun lacks memory for its variables.
        while threads > 1 && !memory::fits(threads * BYTES_PER_THREAD) {
            threads -= 1;
        }
        let turns = (threads > 1).then(|| Turns::among(threads));
        let (left, done) = (Mutex::new(rows.enumerate()), AtomicUsize::new(0));
        let work = |should_stop: &dyn Fn() -> bool| {
            let queue = RowQueue {
                left: &left,
                share,
                taken: VecDeque::new(),
                done: &done,
                unreported: 0,
                turns: turns.as_ref(),
                expected: count / threads,
            };
            memory::guarded(|| {
                memory::set_aside(BYTES_BETWEEN_CHECKS + tiles * memory::WORKING_BYTES_PER_TILE)?;
                work(queue, should_stop)
            })
        };
        let caller_stops = || (self.should_stop)(done.load(Relaxed));
        if threads == 1 {
            work(&caller_stops)
        } else {
            on_threads(threads, &work, &caller_stops)
        }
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
