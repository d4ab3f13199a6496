//! The system's allocator, backed by the reserve in `penrose_mines::work::memory`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;

use penrose_mines::work::memory;

/// Enough for a tuple of a few numbers and arrays.
pub const SMALL_OBJECTS: usize = 4 << 10;

/// Python allocates from the same heap, so this frees the reserve if the heap is full.
#[inline]
pub fn make_room_for_small_objects() {
    drop(black_box(Vec::<u8>::with_capacity(SMALL_OBJECTS)));
}

struct WithReserve;

#[global_allocator]
static ALLOCATOR: WithReserve = WithReserve;

#[inline(always)]
fn allocate(bytes: usize, attempt: impl Fn() -> *mut u8) -> *mut u8 {
    if bytes >= memory::LARGE {
        memory::note_large_allocation(bytes);
    }
    match attempt() {
        failed if failed.is_null() => retry(attempt),
        place => place,
    }
}

#[cold]
#[inline(never)]
fn retry(attempt: impl Fn() -> *mut u8) -> *mut u8 {
    let mut place = std::ptr::null_mut();
    memory::make_room(&mut || {
        place = attempt();
        !place.is_null()
    });
    place
}

// SAFETY: Each method passes its arguments on to `System`, and returns what that does. It repeats
// only a call that returned null, which has changed nothing. Nothing here unwinds.
unsafe impl GlobalAlloc for WithReserve {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        allocate(layout.size(), move || unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        allocate(layout.size(), move || unsafe {
            System.alloc_zeroed(layout)
        })
    }

    #[inline]
    unsafe fn realloc(&self, place: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        allocate(size, move || unsafe { System.realloc(place, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, place: *mut u8, layout: Layout) {
        unsafe { System.dealloc(place, layout) }
    }
}
