//! Time limits, cancellation and lack of memory. They only ever end work: they never steer it, so
//! results do not depend on the clock or the machine.

use std::cmp::Ordering;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::memory;
use super::turns::{Account, Claim, Turns};
use crate::error::{Error, Result};

/// How often the caller is asked whether to stop. Asking may be costly: it can take Python's GIL.
pub const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// How often a thread looks whether its turn to count has come.
const TURN_INTERVAL: Duration = Duration::from_millis(1);

/// Reading the clock costs more than a small step does.
const STEPS_PER_CHECK: usize = 4096;
/// So many items are sorted in well under a second.
const SORTED_AT_ONCE: usize = 1 << 17;

pub struct Budget<'a> {
    timeout: Option<Duration>,
    started: Instant,
    polled: Instant,
    should_stop: &'a dyn Fn() -> bool,
    steps_unchecked: usize,
    /// `None` unless other threads work on the same batch.
    account: Option<Rc<Account>>,
}

impl<'a> Budget<'a> {
    pub fn new(timeout: Option<Duration>, should_stop: &'a dyn Fn() -> bool) -> Self {
        let now = Instant::now();
        Self {
            timeout,
            started: now,
            polled: now,
            should_stop,
            steps_unchecked: 0,
            account: None,
        }
    }

    pub(super) fn taking(mut self, turns: Option<&Turns>) -> Self {
        self.account = turns.map(Turns::new_account);
        self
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

    /// For inner loops: counts steps of about a microsecond or less, and checks now and then.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps_unchecked += steps;
        if self.steps_unchecked < STEPS_PER_CHECK {
            return Ok(());
        }
        self.steps_unchecked = 0;
        self.check()
    }

    /// Sets how much memory a count holds. That may mean waiting for another thread's count to end,
    /// which takes nothing from the timeout.
    #[inline]
    pub(crate) fn claim(&mut self, claim: &mut Claim, bytes: usize) -> Result<()> {
        while (self.account.as_ref()).is_some_and(|account| !claim.try_set(account, bytes)) {
            self.wait()?;
        }
        Ok(())
    }

    #[cold]
    fn wait(&mut self) -> Result<()> {
        let (since, timeout) = (Instant::now(), self.timeout.take());
        std::thread::sleep(TURN_INTERVAL);
        let outcome = self.check();
        (self.started, self.timeout) = (self.started + since.elapsed(), timeout);
        outcome
    }

    /// An unstable sort that can be stopped.
    pub fn sort_by<T>(
        &mut self,
        items: &mut [T],
        compare: impl Fn(&T, &T) -> Ordering + Copy,
    ) -> Result<()> {
        self.spend(items.len())?;
        if items.len() <= SORTED_AT_ONCE {
            items.sort_unstable_by(compare);
            return Ok(());
        }
        let (lower, _, upper) = items.select_nth_unstable_by(items.len() / 2, compare);
        self.sort_by(lower, compare)?;
        self.sort_by(upper, compare)
    }

    fn check_at(&mut self, now: Instant) -> Result<()> {
        memory::check()?;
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
