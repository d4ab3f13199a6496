//! Turns running out of memory into an error.
//!
//! An ordinary allocation that fails ends the process. So a reserve is held, which is never written
//! to. The program's allocator frees it when an allocation fails, and tries again. Work goes on
//! until its next [`check`], which every `Budget` makes, and fails there unless the reserve can be
//! had again.
//!
//! The reserve must therefore cover what is allocated between two checks. It grows by itself with
//! the largest allocation, so a list that keeps doubling needs only checks. Work that takes many
//! megabytes in one go calls [`set_aside`] first, or allocates [`fallibly`].

use std::cell::Cell;
use std::hint::black_box;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::error::{Error, Result};

/// Smaller amounts are not worth counting: the least reserve covers them.
pub const LARGE: usize = 1 << 20;
/// What dealing, solving or checking a position takes at most, before any counting.
pub const WORKING_BYTES_PER_TILE: usize = 128;
const LEAST_RESERVE: usize = 16 << 20;
/// Allocators map a block of this size on its own, so freeing it returns it to the system.
const BLOCK: usize = 32 << 20;
/// Where no such block can be had, small ones are held. Each lets one more error be reported to a
/// program that goes on to take all the memory that is left.
const SMALL_BLOCK: usize = 8 << 10;
const SMALL_BLOCKS: usize = 256;
const MOST_BLOCKS: usize = 1024;
/// How long a failed allocation waits for other threads to stop and free their memory.
const MOST_WAITS: usize = 2000;
const WAIT: Duration = Duration::from_millis(1);

/// Nobody waits for these locks, since a forked child may inherit one from a thread that it lacks.
static BLOCKS: [Mutex<Vec<u8>>; MOST_BLOCKS] = [const { Mutex::new(Vec::new()) }; MOST_BLOCKS];
/// The bytes in the reserve, and those that should be.
static HELD: AtomicUsize = AtomicUsize::new(0);
static WANTED: AtomicUsize = AtomicUsize::new(LEAST_RESERVE);

/// What one thread's work wants in the reserve.
#[derive(Clone, Copy, Default)]
struct Need {
    set_aside: usize,
    largest_allocation: usize,
}

impl Need {
    fn bytes(self) -> usize {
        self.set_aside
            .max(self.largest_allocation.saturating_mul(2))
            .min(MOST_BLOCKS / 4 * BLOCK)
    }
}

thread_local! {
    /// `None` outside of `guarded`.
    static NEED: Cell<Option<Need>> = const { Cell::new(None) };
    static MAY_FAIL: Cell<bool> = const { Cell::new(false) };
}

#[inline]
fn set_need(need: Option<Need>) {
    let [before, after] = [NEED.replace(need), need].map(|it| it.map_or(0, Need::bytes));
    if before != after {
        WANTED.fetch_add(after.wrapping_sub(before), Relaxed);
    }
}

fn change_need(change: impl FnOnce(&mut Need)) {
    if let Some(mut need) = NEED.get() {
        change(&mut need);
        set_need(Some(need));
    }
}

/// Runs work that allocates. What it adds to the reserve is freed when it ends.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    struct Restore(Option<Need>);

    impl Drop for Restore {
        #[inline]
        fn drop(&mut self) {
            set_need(self.0);
            while HELD.load(Relaxed) >= WANTED.load(Relaxed) + BLOCK && free_block(BLOCK) {}
            // The work is done either way, and the next call will check again.
            let _ = check();
        }
    }

    check()?;
    let outer = Restore(NEED.get());
    NEED.set(Some(outer.0.unwrap_or_default()));
    work()
}

/// Fails if memory is so short that the reserve cannot be held.
#[inline]
pub fn check() -> Result<()> {
    if is_full() { Ok(()) } else { refill() }
}

/// Fails unless this thread can allocate so much more, and keeps it until that is needed.
#[inline]
pub fn set_aside(bytes: usize) -> Result<()> {
    if bytes < LARGE {
        return Ok(());
    }
    set_aside_large(bytes)
}

fn set_aside_large(bytes: usize) -> Result<()> {
    let before = NEED.get();
    let more = bytes.saturating_sub(before.map_or(0, Need::bytes));
    // Asking in one piece takes nothing from other threads if the answer is no.
    if more > BLOCK && !fits(more) {
        return Err(Error::OutOfMemory);
    }
    change_need(|need| need.set_aside = need.set_aside.max(bytes));
    check().inspect_err(|_| set_need(before))
}

/// Runs calls of `try_reserve`, which leave the reserve alone. `attempt` tells if they succeeded.
pub fn fallibly(attempt: impl FnOnce() -> bool) -> Result<()> {
    let outer = MAY_FAIL.replace(true);
    let succeeded = attempt();
    MAY_FAIL.set(outer);
    succeeded.then_some(()).ok_or(Error::OutOfMemory)
}

/// `vec![value; len]`, for a length that may be too much.
#[inline]
pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    if len * size_of::<T>() < LARGE {
        return Ok(vec![value; len]);
    }
    let mut list = Vec::new();
    fallibly(|| list.try_reserve_exact(len).is_ok())?;
    list.resize(len, value);
    Ok(list)
}

/// Whether so much is free at this moment. It is for memory that the reserve cannot cover, since
/// Python or the system allocates it.
pub fn fits(bytes: usize) -> bool {
    // The optimizer would drop an allocation that nothing reads.
    black_box(new_block(bytes)).is_some()
}

/// For the allocator, before an allocation of at least `LARGE` bytes.
#[cold]
pub fn note_large_allocation(bytes: usize) {
    if !MAY_FAIL.get() {
        change_need(|need| need.largest_allocation = need.largest_allocation.max(bytes));
    }
}

/// For the allocator, after an allocation has failed: makes room until `retry` succeeds, if it can.
#[cold]
pub fn make_room(retry: &mut dyn FnMut() -> bool) {
    if MAY_FAIL.get() {
        return;
    }
    change_need(|need| need.set_aside = 0);
    for _ in 0..MOST_WAITS {
        while free_block(BLOCK) {}
        loop {
            if retry() {
                return;
            } else if !free_block(SMALL_BLOCK) {
                break;
            }
        }
        std::thread::sleep(WAIT);
    }
}

#[inline]
fn is_full() -> bool {
    HELD.load(Relaxed) >= WANTED.load(Relaxed)
}

#[cold]
fn refill() -> Result<()> {
    while !is_full() {
        let Some(block) = new_block(BLOCK) else {
            while HELD.load(Relaxed) < SMALL_BLOCKS * SMALL_BLOCK
                && new_block(SMALL_BLOCK).is_some_and(hold)
            {}
            return is_full().then_some(()).ok_or(Error::OutOfMemory);
        };
        if !hold(block) {
            break;
        }
    }
    Ok(())
}

fn new_block(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    fallibly(|| block.try_reserve_exact(bytes).is_ok()).ok()?;
    Some(block)
}

/// Tells whether there was a place for it.
fn hold(block: Vec<u8>) -> bool {
    let mut places = BLOCKS.iter().filter_map(|place| place.try_lock().ok());
    let Some(mut place) = places.find(|place| place.capacity() == 0) else {
        return false;
    };
    HELD.fetch_add(block.capacity(), Relaxed);
    *place = block;
    true
}

/// Frees a block of at least so many bytes, and tells whether there was one.
fn free_block(least: usize) -> bool {
    // On macOS the first use of a lock allocates, so this goes no further than the blocks do.
    let places = BLOCKS.iter().take_while(|_| HELD.load(Relaxed) >= least);
    let mut places = places.filter_map(|place| place.try_lock().ok());
    let Some(mut place) = places.find(|place| place.capacity() >= least) else {
        return false;
    };
    HELD.fetch_sub(std::mem::take(&mut *place).capacity(), Relaxed);
    true
}
