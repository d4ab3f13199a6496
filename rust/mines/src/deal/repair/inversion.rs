//! Edits decided tiles without a rewind, where rewinds would not come to an end: on a graph with
//! narrow ways, such as a tree, or on a large board with many edits to make.
//!
//! Inverting all the tiles of one deduction leaves it valid. So it does all the others, unless it
//! buries a clue that one of them read. It takes a fresh solve to learn the deductions.

use super::Repair;
use crate::graph::Tile;
use crate::graph::tile_set::TileSet;
use crate::solver::Reason;

/// The most mines to lift from a wall at once.
const MAX_BREACH: usize = 3;
const INVERSIONS_TO_WEIGH: usize = 3;

impl Repair<'_, '_> {
    /// Breaches the wall of each pocket: by one mine if it has one that was proved on its own,
    /// else by a few.
    pub(super) fn invert_walls(&mut self) -> bool {
        let count = self.solve_afresh();
        let offset = self.draft.rng.below(count);
        let mut unseen = self.draft.undecided.clone();
        let mut is_open = false;
        for most in [1, MAX_BREACH] {
            for index in (offset..count).chain(0..offset) {
                let (reason, wall) = self.solver.deduction(index);
                let is_mined = wall.iter().all(|&it| self.draft.mines.contains(it));
                if wall.len() > most || !is_mined || reason == Reason::Search {
                    continue;
                }
                let mut leads_on = false;
                for &near in wall.iter().flat_map(|&mine| self.graph.neighbors(mine)) {
                    if unseen.contains(near) {
                        leads_on = true;
                        self.wall_around(near, &mut unseen);
                    }
                }
                if leads_on {
                    self.invert(index);
                    is_open = true;
                }
            }
        }
        is_open
    }

    /// Tells whether the cleared draft now has the right number of mines.
    pub(super) fn invert_to_count(&mut self) -> bool {
        let count = self.solve_afresh();
        let mut kept_safe = self.spared.clone();
        let read = (0..count).flat_map(|index| self.solver.deduction(index).0.clues());
        read.for_each(|tile| _ = kept_safe.insert(tile));
        let (mut weighed, mut best) = (0, (i32::MAX, 0));
        for _ in 0..4 * count {
            if self.draft.history.surplus == 0 {
                break;
            }
            let index = self.draft.rng.below(count);
            if let Some(cost) = self.cost_of_inverting(index, &kept_safe) {
                (weighed, best) = (weighed + 1, best.min((cost, index)));
            }
            if weighed == INVERSIONS_TO_WEIGH {
                self.invert(best.1);
                (weighed, best) = (0, (i32::MAX, 0));
            }
        }
        self.draft.history.surplus == 0
    }

    /// Returns the number of deductions. The checkpoint rests on other deductions, so it is
    /// dropped.
    fn solve_afresh(&mut self) -> usize {
        let (draft, state) = (&mut *self.draft, self.solver.tallies());
        state.start_from_clues(&[draft.start], Some(draft.mines.len()), &draft.clues);
        state.advance(self.limit, &draft.clues);
        if draft.history.has_deep_step {
            // Any edit may undo this one, so the dealer solves a `deep` board once more.
            let mut verdicts: Vec<_> = (draft
                .deep_step
                .iter()
                .map(|&it| (it, draft.mines.contains(it))))
            .collect();
            verdicts.retain(|&(tile, _)| state.is_undecided(tile));
            state.accept(Reason::Search, verdicts, &draft.clues);
            state.advance(self.limit, &draft.clues);
        }
        (draft.history.has_checkpoint, draft.has_jumped) = (false, true);
        state.deduction_count()
    }

    /// The mean cost for a tile. `None` if it is not allowed, or leads no nearer to the mine count.
    fn cost_of_inverting(&self, deduction: usize, kept_safe: &TileSet) -> Option<i32> {
        let (reason, tiles) = self.solver.deduction(deduction);
        let change = |&tile: &Tile| {
            if self.draft.mines.contains(tile) {
                -1
            } else {
                1
            }
        };
        let surplus = self.draft.history.surplus;
        let is_allowed = matches!(reason, Reason::Clue(_) | Reason::Clues(..))
            && (surplus + tiles.iter().map(change).sum::<isize>()).abs() < surplus.abs()
            && !tiles.iter().any(|&tile| kept_safe.contains(tile));
        let costs = tiles.iter().map(|&tile| self.cost_of_toggling(tile));
        is_allowed.then(|| costs.sum::<i32>() / tiles.len() as i32)
    }

    fn invert(&mut self, deduction: usize) {
        for at in 0..self.solver.deduction(deduction).1.len() {
            let tile = self.solver.deduction(deduction).1[at];
            self.toggle(tile);
        }
    }
}
