//! Brings a cleared draft back to the right number of mines.

use super::Repair;

const TILES_TO_WEIGH: usize = 3;

impl Repair<'_, '_> {
    /// Rewinds, and lays or lifts as many mines as the count is off by, if there is room.
    pub(super) fn restore_count(&mut self) -> bool {
        if self.should_invert(self.draft.history.surplus.unsigned_abs()) && self.invert_to_count() {
            return true;
        }
        self.rewind();
        let lifts = self.draft.history.surplus > 0;
        let mut fitting = self.draft.undecided.clone();
        for (word, mines) in fitting.words.iter_mut().zip(&self.draft.mines.words) {
            *word &= if lifts { *mines } else { !mines };
        }
        fitting.remove_all(self.spared);
        while self.draft.history.surplus != 0 {
            let (count, needed) = (fitting.len(), self.draft.history.surplus.unsigned_abs());
            if count < needed {
                return false;
            }
            let weighed = [(); TILES_TO_WEIGH].map(|()| {
                let tile = fitting.nth(self.draft.rng.below(count));
                let parts_twins = self.tables.twins.count(tile) >= needed;
                (parts_twins, self.cost_of_toggling(tile), tile)
            });
            let (.., best) = weighed.into_iter().fold(weighed[0], Ord::min);
            let mut next = best;
            for _ in 0..needed.min(1 + self.tables.twins.count(best)) {
                let tile = next;
                next = self.tables.twins.after(tile);
                if fitting.contains(tile) {
                    fitting.remove(tile);
                    self.toggle(tile);
                }
            }
        }
        true
    }
}
