//! Time limits and cancellation. They only ever end a search: they never steer one, so results
//! do not depend on the clock.

use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// How often the caller is asked whether to stop. Asking may be costly: it can take Python's GIL.
pub const POLL_INTERVAL: Duration = Duration::from_millis(40);

pub struct Budget<'a> {
    timeout: Option<Duration>,
    started: Instant,
    polled: Instant,
    should_stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub fn new(timeout: Option<Duration>, should_stop: &'a dyn Fn() -> bool) -> Self {
        let now = Instant::now();
        Self {
            timeout,
            started: now,
            polled: now,
            should_stop,
        }
    }

    pub fn unlimited() -> Self {
        Self::new(None, &|| false)
    }

    /// Grants the whole timeout again, for the next item of a batch.
    pub fn renew(&mut self) -> Result<()> {
        self.started = Instant::now();
        self.check_at(self.started)
    }

    pub fn check(&mut self) -> Result<()> {
        self.check_at(Instant::now())
    }

    fn check_at(&mut self, now: Instant) -> Result<()> {
        if now - self.polled >= POLL_INTERVAL {
            self.polled = now;
            if (self.should_stop)() {
                return Err(Error::Canceled);
            }
        }
        match self.timeout {
            Some(limit) if now - self.started >= limit => Err(Error::Timeout(format!(
                "the search ran out of time after {} s",
                limit.as_secs_f64()
            ))),
            _ => Ok(()),
        }
    }
}
