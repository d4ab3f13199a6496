//! How much an SVG may ask of its reader. The libraries bound little, and cannot be interrupted.

use penrose_mines::phrases::with_commas;
use penrose_mines::{Result, ensure};

/// Of the file, and again with its entities and `<use>` elements expanded.
pub const MAX_BYTES: usize = 32 << 20;
pub const MAX_ELEMENTS: usize = 500_000;
pub const MAX_DEPTH: usize = 64;
pub const MAX_POINTS: usize = 4_000_000;
/// Rules of style sheets, times the elements that each must be tried on.
pub const MAX_MATCHES: usize = 50_000_000;
pub const MAX_ATTRIBUTES: usize = 200;
pub const MAX_PREFIXES: usize = 200;
pub const MAX_ENTITIES: usize = 1000;
pub const MAX_ENTITY_USES: usize = 200_000;

pub fn at_most(count: usize, most: usize, what: &str) -> Result<()> {
    ensure!(
        count <= most,
        "an SVG can have at most {} {what}",
        with_commas(most)
    );
    Ok(())
}
