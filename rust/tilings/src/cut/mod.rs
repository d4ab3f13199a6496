//! Cuts a board of an exact size from an endless tiling, and numbers its tiles in reading order.
//!
//! - `centered` cuts the round board at the center of symmetry, by exact distances.
//! - `anywhere` cuts rectangles, and round boards on other patches, in fixed point.
//! - `large` speeds up the round boards of both, with the same result to the bit.
//!
//! Codes and saved games name tiles by number, so no result here may ever change.

mod anywhere;
mod centered;
pub mod cutout;
mod disk;
mod exact_count;
mod large;
pub mod numbering;
#[cfg(test)]
mod tests;
pub mod voronoi;

use cutout::Cutout;
use numbering::Numbered;
use penrose_mines::{Budget, Result};

use crate::construct::Construction;

/// `None` if no board of that size is found.
pub fn cut_out(
    construction: &impl Construction,
    cutout: &Cutout,
    budget: &mut Budget,
) -> Result<Option<Numbered>> {
    cut_out_roundest(std::slice::from_ref(construction), cutout, budget)
}

/// The same, for a tiling with several centers of symmetry.
pub fn cut_out_roundest(
    centers: &[impl Construction],
    cutout: &Cutout,
    budget: &mut Budget,
) -> Result<Option<Numbered>> {
    if cutout.is_centered() {
        centered::cut_out(centers, cutout.tiles, budget)
    } else {
        anywhere::cut_out(&centers[0], cutout, budget)
    }
}
