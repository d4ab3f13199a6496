//! Board codes: writing and reading one, and finding them among other text.

pub(crate) mod codec;
mod compact_text;
pub(crate) mod list;
mod search;

pub use codec::{MAX_LENGTH, decode, encode};
pub use list::CodeList;
pub use search::{board_in, has_code};
