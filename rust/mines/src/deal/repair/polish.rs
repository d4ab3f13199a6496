//! Brings a repaired board's 3BV near that of its layout before the repair.
//!
//! Each trial moves one mine, and is kept only if the rules then clear the board afresh.

use std::ops::RangeInclusive;

use super::Repair;
use super::bbbv::Meter;
use crate::graph::Tile;

/// One repair hardly changes the 3BV, and after many, few moves keep the board guess-free.
const POLISHED_STALLS: RangeInclusive<usize> = 2..=13;
const MAX_TRIALS: i32 = 100;
/// A 3BV is near enough if it is off by one part in so many.
const TOLERANCE: i32 = 23;
/// Each end of a move is the best of so many tiles, among at most so many draws.
const TILES_TO_WEIGH: usize = 5;
const MAX_DRAWS: usize = 64;

impl Repair<'_, '_> {
    /// For a draft that is finished or in a trial. Tells whether it has begun another trial.
    pub fn polish(&mut self) -> bool {
        let is_worth_it = POLISHED_STALLS.contains(&self.draft.history.stalls);
        let Some(meter) = self.tables.meter.as_ref().filter(|_| is_worth_it) else {
            return false;
        };
        let mines = self.draft.mines.len();
        if self.draft.trial.is_empty() {
            self.draft.polish.bbbv = meter.bbbv(&self.draft.clues, mines);
            self.draft.polish.aim = self.aim(meter, mines);
        } else if self.draft.undecided.is_empty() {
            self.draft.polish.bbbv = self.draft.polish.trial_bbbv;
            self.draft.trial.clear();
        } else {
            self.undo_trial();
        }
        let (aim, gap) = (
            self.draft.polish.aim,
            self.draft.polish.aim - self.draft.polish.bbbv,
        );
        let is_near = gap.abs() <= (aim + TOLERANCE / 2) / TOLERANCE;
        while !is_near && self.draft.polish.trials <= gap.abs().min(MAX_TRIALS) {
            self.draft.polish.trials += 1;
            self.move_a_mine(gap.signum());
            let bbbv = meter.bbbv(&self.draft.clues, mines);
            if (aim - bbbv).abs() < gap.abs() {
                self.draft.polish.trial_bbbv = bbbv;
                self.draft.restart(self.graph);
                return true;
            }
            self.undo_trial();
        }
        false
    }

    fn aim(&self, meter: &Meter, mines: usize) -> i32 {
        let draft = &*self.draft;
        let first = meter.bbbv(&draft.original_clues, mines);
        let moved = (mines - draft.mines.len_in_common(&draft.original)) as i32;
        let mines = mines.max(1) as i32;
        // The more a tiling's layouts need repair, the lower its guess-free ones' 3BV is.
        let for_edits = first * moved * moved / (mines * mines) + 3 * moved / 8;
        // Mines that come in twins leave wide blanks, which are worth breaking up.
        let for_twins = 11 * self.tables.twins.mines.pow(2) / (2 * self.graph.len());
        first - for_edits + for_twins as i32
    }

    fn toggle_trial(&mut self) {
        for at in 0..self.draft.trial.len() {
            self.draft.toggle(self.graph, self.draft.trial[at]);
        }
    }

    fn undo_trial(&mut self) {
        self.toggle_trial();
        self.draft.trial.clear();
    }

    /// Moves a mine and its twins, so as to raise the 3BV if `sign` is 1 and lower it if it is -1.
    fn move_a_mine(&mut self, sign: i32) {
        if let Some(from) = self.choose_end(None, sign)
            && let Some(to) = self.choose_end(Some(from), sign)
        {
            let sets = [from, to].map(|tile| self.tables.twins.set_of(tile));
            self.draft.trial.extend(sets.into_iter().flatten());
            self.toggle_trial();
        }
    }

    /// A mine, or the place for the one that is taken `from` a tile.
    fn choose_end(&mut self, from: Option<Tile>, sign: i32) -> Option<Tile> {
        let (graph, twins, draft) = (self.graph, &self.tables.twins, &mut *self.draft);
        let mut rng = draft.rng.clone();
        let fits = |&tile: &Tile| {
            draft.mines.contains(tile) == from.is_none()
                && from.is_none_or(|from| twins.count(from) == twins.count(tile))
                && !self.spared.contains(&tile)
                // Only the first click's twins can be unlike it on a guess-free board.
                && (twins.count(tile) == 0 || twins.set_of(draft.start).all(|it| it != tile))
        };
        let mines = draft.mines.len();
        let draws = (0..MAX_DRAWS).map(|_| match from {
            None if mines > 0 => draft.mines.nth(rng.below(mines)),
            _ => rng.below(graph.len()) as Tile,
        });
        let weighed = draws.filter(fits).take(TILES_TO_WEIGH);
        let best = weighed.min_by_key(|&tile| sign * draft.zeros_added_by(graph, tile));
        draft.rng = rng;
        best
    }
}
