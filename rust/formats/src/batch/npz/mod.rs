//! NumPy's `.npz`: the boards, their graph and their geometry as plain arrays.

mod archive;
mod boards;
mod extras;
mod npy;
mod output;
mod tiling_arrays;

pub use boards::{Contents, least_bytes, read, write, write_to_stream};
