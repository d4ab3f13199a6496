//! Lets the threads of a batch share the memory of one count.
//!
//! Each may count in a small part of it at any time. For more it waits its turn, and then has all
//! the room that it would have alone, so no result depends on the other threads.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// About what the largest count takes.
const COUNT_BYTES: usize = 700 << 20;
/// With a smaller part, threads would wait for each other over everyday positions.
const SMALLEST_PART: usize = COUNT_BYTES / 32;

#[derive(Clone)]
pub(super) struct Turns {
    is_taken: Arc<AtomicBool>,
    /// What a thread may take out of turn.
    free_bytes: usize,
}

impl Turns {
    pub fn among(threads: usize) -> Self {
        Self {
            is_taken: Arc::default(),
            free_bytes: SMALLEST_PART.max(COUNT_BYTES / 4 / threads),
        }
    }

    pub fn new_account(&self) -> Rc<Account> {
        Rc::new(Account {
            turns: self.clone(),
            claimed: Cell::new(0),
        })
    }
}

/// The sum of one thread's claims. It is that thread's turn while they exceed the free bytes.
pub(super) struct Account {
    turns: Turns,
    claimed: Cell<usize>,
}

impl Account {
    /// Tells whether it could: not if that takes the turn, and another thread has it.
    #[inline]
    fn try_change(&self, from: usize, to: usize) -> bool {
        let (before, turns) = (self.claimed.get(), &self.turns);
        let after = before - from + to;
        match (before > turns.free_bytes, after > turns.free_bytes) {
            (false, true) if turns.is_taken.swap(true, Relaxed) => return false,
            (true, false) => turns.is_taken.store(false, Relaxed),
            _ => {}
        }
        self.claimed.set(after);
        true
    }
}

/// Memory that a count holds until this is dropped. `Budget::claim` sets how much.
#[derive(Default)]
pub struct Claim {
    account: Option<Rc<Account>>,
    bytes: usize,
}

impl Claim {
    #[inline]
    pub(super) fn try_set(&mut self, account: &Rc<Account>, bytes: usize) -> bool {
        let account = self.account.get_or_insert_with(|| account.clone());
        let is_granted = account.try_change(self.bytes, bytes);
        if is_granted {
            self.bytes = bytes;
        }
        is_granted
    }
}

impl Drop for Claim {
    #[inline]
    fn drop(&mut self) {
        if let Some(account) = &self.account {
            account.try_change(self.bytes, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_thread_at_a_time_goes_beyond_its_part() {
        let turns = Turns::among(2);
        let (one, other, part) = (turns.new_account(), turns.new_account(), turns.free_bytes);
        let [mut first, mut second, mut waiting] = [(); 3].map(|()| Claim::default());
        assert!(first.try_set(&one, part) && second.try_set(&one, 1));
        assert!(waiting.try_set(&other, part));
        assert!(!waiting.try_set(&other, part + 1));
        assert!(first.try_set(&one, COUNT_BYTES));
        drop(first);
        assert!(waiting.try_set(&other, COUNT_BYTES));
        assert!(!second.try_set(&one, part + 1));
    }
}
