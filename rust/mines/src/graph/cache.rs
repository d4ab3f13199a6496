//! What large boards need to know of the processor's caches.

/// A larger graph does not stay in the nearer ones.
pub const CACHED_TILES: usize = 1 << 14;
const LINE_BYTES: usize = 64;

/// Reading a list in order beforehand is far quicker than waiting for each part as it is needed.
pub fn read_ahead<T: Copy>(list: &[T]) {
    for &item in list.iter().step_by(LINE_BYTES / size_of::<T>()) {
        std::hint::black_box(item);
    }
}
