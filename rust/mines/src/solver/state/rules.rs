//! The `single` and `pair` rules.
//!
//! Both rules come down to one shape. If constraint A's tiles outside B can only be mines, then
//! B's tiles outside A can only be safe; `single` is the case where A or B is missing. A step thus
//! decides every tile whose value it depends on, which is what lets the dealer edit a layout in
//! the middle of a solve (see `deal::repair`).

use super::{Reason, SolverState};
use crate::graph::{MAX_NEIGHBORS, Tile};
use crate::logic::Logic;

impl SolverState<'_> {
    /// Applies the rules up to `limit` until the board is cleared or they are stuck, always the
    /// simplest first. Returns the highest level that it needed.
    pub fn advance(&mut self, limit: Logic, clues: &[u8]) -> Logic {
        let (mut needed, mut undecided) = (Logic::Single, usize::MAX);
        loop {
            self.apply_singles(clues);
            // Only a contradictory view lets a rule apply and decide nothing.
            if self.undecided() == 0 || self.undecided() == undecided {
                return needed;
            }
            undecided = self.undecided();
            if self.mines_left == 0 || self.safe_left() == 0 {
                self.begin(Reason::Counter);
                self.decide_all_outside(&[], self.mines_left != 0, clues);
            } else if self.apply_pair(limit, clues) {
                needed = Logic::Pair;
            } else {
                return needed;
            }
        }
    }

    fn apply_singles(&mut self, clues: &[u8]) {
        while let Some(clue) = self.changed.pop() {
            let tally = self.tally(clue);
            if !tally.is_open() {
                continue;
            }
            if tally.mines() != 0 && tally.safe() != 0 {
                self.unpaired.push(clue);
                continue;
            }
            self.begin(Reason::Clue(clue));
            let found = self.undecided_around(clue);
            if tally.mines() == 0 {
                found.for_each(|tile| self.decide(tile, false, clues));
            } else {
                found.for_each(|tile| self.decide(tile, true, clues));
            }
        }
    }

    /// Makes one deduction from two constraints, if `limit` allows it and there is one.
    fn apply_pair(&mut self, limit: Logic, clues: &[u8]) -> bool {
        while let Some(clue) = self.unpaired.pop() {
            let tally = self.tally(clue);
            if !tally.is_open() || tally.is_asleep() {
                continue;
            }
            if limit >= Logic::Pair
                && let Some((heavy, light)) = self.find_partner(clue)
            {
                self.unpaired.push(clue);
                self.begin(Reason::Clues(heavy, light));
                self.decide_difference(heavy, light, true, clues);
                self.decide_difference(light, heavy, false, clues);
                return true;
            }
            self.tallies[clue as usize].sleep();
            if !std::mem::replace(&mut self.was_stalled[clue as usize], true) {
                self.stalled.push(clue);
            }
        }
        limit >= Logic::Pair && self.pair_with_counter(clues)
    }

    /// Two clues, `clue` among them, such that the first's own tiles are mines and the second's
    /// own tiles are safe. That is so when the tiles that they share are as many as the first's
    /// safe tiles and the second's mines together.
    fn find_partner(&mut self, clue: Tile) -> Option<(Tile, Tile)> {
        const STRIDE: u32 = 2 * MAX_NEIGHBORS as u32;
        if self.epoch > u32::MAX - 2 * STRIDE {
            self.shared.fill(0);
            self.epoch = 0;
        }
        self.epoch += STRIDE;
        let own = self.tally(clue);
        for tile in self.undecided_around(clue) {
            for &other in self.graph.neighbors(tile) {
                let slot = &mut self.shared[other as usize];
                *slot = self.epoch.max(*slot) + 1;
                let shared = (*slot - self.epoch) as usize;
                let theirs = self.tallies[other as usize];
                let own_is_heavy = shared == own.safe() + theirs.mines();
                let own_is_light = shared == own.mines() + theirs.safe();
                // When both hold, the two clues see the same tiles and there is nothing to learn.
                if theirs.is_read() & (own_is_heavy != own_is_light) {
                    return Some(if own_is_heavy {
                        (clue, other)
                    } else {
                        (other, clue)
                    });
                }
            }
        }
        None
    }

    fn decide_difference(&mut self, inside: Tile, outside: Tile, mine: bool, clues: &[u8]) {
        let excluded = self.graph.neighbors(outside);
        for &tile in self.graph.neighbors(inside) {
            if self.is_undecided(tile) && !excluded.contains(&tile) {
                self.decide(tile, mine, clues);
            }
        }
    }

    /// Looks for a clue that holds all the remaining mines, or all the remaining safe tiles.
    fn pair_with_counter(&mut self, clues: &[u8]) -> bool {
        let (mines, safe) = (self.mines_left as usize, self.safe_left() as usize);
        if mines.min(safe) > MAX_NEIGHBORS {
            return false;
        }
        self.open_clues();
        let decisive = |&clue: &Tile| {
            let tally = self.tally(clue);
            (tally.mines() == mines) != (tally.safe() == safe)
        };
        let Some(clue) = self.stalled.iter().copied().find(decisive) else {
            return false;
        };
        self.begin(Reason::ClueAndCounter(clue));
        self.decide_all_outside(
            self.graph.neighbors(clue),
            self.tally(clue).safe() == safe,
            clues,
        );
        true
    }

    fn decide_all_outside(&mut self, excluded: &[Tile], mine: bool, clues: &[u8]) {
        for tile in self.graph.tiles() {
            if self.is_undecided(tile) && !excluded.contains(&tile) {
                self.decide(tile, mine, clues);
            }
        }
    }
}
