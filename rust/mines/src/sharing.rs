//! Shares the rows of a batch among threads.
//!
//! The threads last for one call. A pool that outlived it would hang in a forked child.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::budget::{Budget, POLL_INTERVAL};
use crate::error::{Error, Result};

/// Threads take about this many tiles' worth of rows at a time.
const TILES_PER_SHARE: usize = 1 << 14;

/// Who works on a batch, and for how long.
#[derive(Clone, Copy)]
pub struct Crew<'a> {
    pub threads: usize,
    /// For each row, from when its worker renews the budget.
    pub timeout: Option<Duration>,
    /// Is called now and then on the calling thread, with the number of rows done.
    pub should_stop: &'a dyn Fn(usize) -> bool,
}

impl Crew<'_> {
    /// Gives each row, of so many `tiles`, to one worker. Each thread gets its own from `hire`.
    ///
    /// Of the rows that are invalid or too tangled, the first gives the error on any number of
    /// threads. Any other error ends the work at once.
    pub fn share<Row, Worker: FnMut(usize, Row, &mut Budget) -> Result<()>>(
        self,
        rows: impl ExactSizeIterator<Item = Row> + Send,
        tiles: usize,
        hire: impl Fn() -> Result<Worker> + Sync,
    ) -> Result<()> {
        let share = (TILES_PER_SHARE / tiles)
            .min(rows.len() / (4 * self.threads))
            .max(1);
        let (threads, timeout) = (self.threads.min(rows.len().div_ceil(share)), self.timeout);
        let left = Mutex::new(rows.enumerate());
        let (done, first_bad) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let faults = Mutex::new(Vec::new());

        let work = |should_stop: &dyn Fn() -> bool| -> Result<()> {
            let (mut worker, mut taken, current) = (hire()?, Vec::new(), Cell::new(0));
            let is_needless = || current.get() > first_bad.load(Relaxed);
            let stops = || is_needless() || should_stop();
            let mut budget = Budget::new(timeout, &stops);
            loop {
                if let Ok(mut left) = left.lock() {
                    taken.extend(left.by_ref().take(share));
                }
                let count = taken.len();
                if count == 0 {
                    return Ok(());
                }
                for (number, row) in taken.drain(..) {
                    current.set(number);
                    match worker(number, row, &mut budget) {
                        _ if is_needless() => return Ok(()),
                        Err(fault @ (Error::Invalid(_) | Error::TooTangledView(_))) => {
                            first_bad.fetch_min(number, Relaxed);
                            if let Ok(mut faults) = faults.lock() {
                                faults.push((number, fault));
                            }
                            return Ok(());
                        }
                        other => other?,
                    }
                }
                done.fetch_add(count, Relaxed);
            }
        };
        let caller_stops = || (self.should_stop)(done.load(Relaxed));
        if threads <= 1 {
            work(&caller_stops)?;
        } else {
            on_threads(threads, &work, &caller_stops)?;
        }
        let faults = faults.into_inner().unwrap_or_default();
        let first = faults.into_iter().min_by_key(|&(number, _)| number);
        first.map_or(Ok(()), |(_, fault)| Err(fault))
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
