//! Keeps the repair of a large board within the processor's caches.
//!
//! Such a board is edited only at its first open clues. Tiles are mostly in rows, so the work stays
//! within a band that moves across it. Reading the band in order beforehand is far quicker than
//! waiting for each part as the solve comes upon it.

use super::Repair;
use crate::graph::CACHED_TILES;

const EDITS_IN_A_BAND: usize = 96;
/// Each stall costs a look at every 64th tile, so a huge board gets one edit for so many.
const TILES_PER_EDIT: usize = 4096;
const ROWS_IN_A_BAND: usize = 64;
const TILES_PER_CACHE_LINE: usize = 16;

impl Repair<'_, '_> {
    /// Of so many edits, spread evenly over the listed clues, how many to make now.
    pub(super) fn narrow_to_band(&self, edits: usize) -> usize {
        let (graph, listed) = (self.graph, &self.scratch.listed);
        let most = EDITS_IN_A_BAND.max(graph.len() / TILES_PER_EDIT);
        if graph.len() <= CACHED_TILES || edits <= most {
            return edits;
        }
        let last = listed[most * listed.len() / edits] as usize;
        let reach = ROWS_IN_A_BAND / 2 * graph.len().isqrt();
        let (from, to) = (last.saturating_sub(reach), graph.len().min(last + reach));
        let offsets = graph.offsets();
        let targets = &graph.targets()[offsets[from] as usize..offsets[to] as usize];
        for list in [&offsets[from..to], targets] {
            std::hint::black_box(list.iter().step_by(TILES_PER_CACHE_LINE).max());
        }
        most
    }
}
