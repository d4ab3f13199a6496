//! Brings a repaired board's 3BV near that of its layout before the repair.
//!
//! Each trial moves one mine, and is kept only if the rules then clear the board afresh.

use std::ops::RangeInclusive;

use super::Repair;
use super::bbbv::Meter;
use crate::deal::draft::{Draft, Polish};
use crate::graph::Tile;

/// One repair hardly changes the 3BV, and after many, few moves keep the board guess-free.
const POLISHED_STALLS: RangeInclusive<usize> = 2..=13;
const MAX_TRIALS: i32 = 100;
/// A 3BV is near enough if it is off by one part in so many.
const TOLERANCE: i32 = 23;
/// Each end of a move is the best of so many tiles, among at most so many draws. Where most mines
/// are twins, the best moves fail so often that any other does as well.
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
        } else {
            self.end_trial(meter);
        }
        let (aim, gap) = (
            self.draft.polish.aim,
            self.draft.polish.aim - self.draft.polish.bbbv,
        );
        let is_near = gap.abs() <= (aim + TOLERANCE / 2) / TOLERANCE;
        while !is_near && self.draft.polish.trials <= gap.abs().min(MAX_TRIALS) {
            self.draft.polish.trials += 1;
            if self.begin_trial(gap.signum()) {
                return true;
            }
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

    /// Moves a mine and its twins, if that is likely to raise the 3BV for a `sign` of 1, or to lower
    /// it for -1. Most trials fail, so the clues stay as they are: sets and lanes do not read them.
    fn begin_trial(&mut self, sign: i32) -> bool {
        let Some((lifted, from)) = self.choose_end(None, sign) else {
            return false;
        };
        let Some((_, to)) = self
            .choose_end(Some(from), sign)
            .filter(|it| it.0 + lifted < 0)
        else {
            return false;
        };
        let (draft, sets) = (
            &mut *self.draft,
            [from, to].map(|tile| self.tables.twins.set_of(tile)),
        );
        draft.trial.extend(sets.into_iter().flatten());
        (draft.trial.iter()).for_each(|&tile| draft.mines.toggle(tile));
        draft.restart(self.graph);
        true
    }

    /// Keeps the move if the board was cleared, and its 3BV is nearer to the aim.
    fn end_trial(&mut self, meter: &Meter) {
        let (graph, draft) = (self.graph, &mut *self.draft);
        let toggle = |draft: &mut Draft| {
            (0..draft.trial.len()).for_each(|at| _ = draft.toggle(graph, draft.trial[at]))
        };
        (draft.trial.iter()).for_each(|&tile| draft.mines.toggle(tile));
        if draft.undecided.is_empty() {
            toggle(draft);
            let (reached, Polish { aim, bbbv, .. }) =
                (meter.bbbv(&draft.clues, draft.mines.len()), draft.polish);
            match (aim - reached).abs() < (aim - bbbv).abs() {
                true => draft.polish.bbbv = reached,
                false => toggle(draft),
            }
        }
        draft.trial.clear();
    }

    /// A mine, or the place for the one that is taken `from` a tile, after the zeros that toggling it
    /// adds, times the `sign`.
    fn choose_end(&mut self, from: Option<Tile>, sign: i32) -> Option<(i32, Tile)> {
        let (graph, twins, draft) = (self.graph, &self.tables.twins, &mut *self.draft);
        let mut rng = draft.rng.clone();
        let mines = draft.mines.len();
        let mut to_weigh = if 2 * twins.mines > mines {
            1
        } else {
            TILES_TO_WEIGH
        };
        let mut best = None;
        for _ in 0..MAX_DRAWS {
            let tile = match from {
                None if mines > 0 => draft.mines.nth(rng.below(mines)),
                _ => rng.below(graph.len()) as Tile,
            };
            let fits = draft.mines.contains(tile) == from.is_none()
                && from.is_none_or(|from| twins.count(from) == twins.count(tile))
                && !self.spared.contains(tile)
                // Only the first click's twins can be unlike it on a guess-free board.
                && twins.set_of(tile).skip(1).all(|twin| twin != draft.start);
            if fits {
                let zeros = sign * draft.zeros_added_by(graph, tile);
                if best.is_none_or(|(fewest, _)| zeros < fewest) {
                    best = Some((zeros, tile));
                }
                to_weigh -= 1;
                if to_weigh == 0 {
                    break;
                }
            }
        }
        draft.rng = rng;
        best
    }
}
