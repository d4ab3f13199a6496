//! Codes of boards and puzzles: writing and reading one, and finding them among other text.

pub(crate) mod codec;
mod compact_text;
pub(crate) mod list;
mod search;

pub use codec::{MAX_LENGTH, decode, encode, encode_puzzle};
pub use list::CodeList;
pub use search::{coded_in, has_code};
