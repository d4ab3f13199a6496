//! Keeps the repair of a large board within the processor's caches.
//!
//! Such a board is edited only at its first open clues. Tiles are mostly in rows, so the work stays
//! within a band that moves across it.

use super::Repair;
use crate::graph::cache::{CACHED_TILES, read_ahead};

const EDITS_IN_A_BAND: usize = 96;
/// Each stall costs a look at every 64th tile, so a huge board gets one edit for so many.
const TILES_PER_EDIT: usize = 4096;
/// From the last clue that is edited.
const ROWS_BEHIND: usize = 16;
const ROWS_AHEAD: usize = 32;

impl Repair<'_, '_> {
    /// Of so many edits, spread evenly over the listed clues, how many to make now.
    pub(super) fn narrow_to_band(&mut self, edits: usize) -> usize {
        let (graph, listed) = (self.graph, &self.scratch.listed);
        let most = EDITS_IN_A_BAND.max(graph.len() / TILES_PER_EDIT);
        if graph.len() <= CACHED_TILES || edits <= most {
            return edits;
        }
        let last = listed[most * listed.len() / edits] as usize;
        let row = graph.len().isqrt();
        let band = last.saturating_sub(ROWS_BEHIND * row)..graph.len().min(last + ROWS_AHEAD * row);
        read_ahead(&self.scratch.seen_by[band.clone()]);
        self.solver.tallies().read_ahead(band);
        most
    }
}
