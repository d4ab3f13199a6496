//! The `single` and `pair` rules.
//!
//! Both rules come down to one shape. If constraint A's tiles outside B can only be mines, then
//! B's tiles outside A can only be safe; `single` is the case where A or B is missing. A step thus
//! decides every tile whose value it depends on, which is what lets the dealer edit a layout in
//! the middle of a solve (see `deal::repair`).

use super::{Reason, SolverState};
use crate::graph::{MAX_NEIGHBORS, Tile};
use crate::solver::logic::Logic;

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
            if self.apply_total(clues) {
                continue;
            }
            if self.apply_pair(limit, clues) {
                needed = Logic::Pair;
            } else {
                return needed;
            }
        }
    }

    /// Applies `single` logic until it is stuck, and leaves the pairs untried.
    pub fn advance_singly(&mut self, clues: &[u8]) {
        self.apply_singles(clues);
        while self.undecided() > 0 && self.apply_total(clues) {
            self.apply_singles(clues);
        }
    }

    /// Where `single` logic is stuck, takes at once every tile that some two constraints decide.
    /// Tells whether there was any.
    pub fn pair_round(&mut self, clues: &[u8]) -> bool {
        let mut found = std::mem::take(&mut self.round);
        while let Some(clue) = self.unpaired.pop() {
            let tally = self.tally(clue);
            if tally.is_open() && !tally.is_asleep() {
                self.find_partner(clue, |heavy, light| {
                    found.push((heavy, light));
                    false
                });
                self.set_aside(clue);
            }
        }
        let before = self.undecided();
        let with_counter: Vec<_> = self.partners_of_counter().collect();
        let with_kinds = self.by_kind.is_some().then(|| self.partners_of_kinds());
        for (heavy, light) in found.drain(..) {
            self.decide_pair(heavy, light, clues);
        }
        for (clue, mine) in with_counter {
            self.decide_with_counter(clue, mine, clues);
        }
        for pair in with_kinds.into_iter().flatten() {
            self.decide_with_kind(pair, clues);
        }
        self.round = found;
        self.undecided() < before
    }

    fn apply_total(&mut self, clues: &[u8]) -> bool {
        let applies = self.mines_left == 0 || self.safe_left() == 0;
        if applies {
            self.begin(Reason::Counter);
            self.decide_all_outside(&[], self.mines_left != 0, clues);
        }
        applies || (self.by_kind.is_some() && self.apply_kind(clues))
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
                && let Some((heavy, light)) = self.find_partner(clue, |_, _| true)
            {
                self.unpaired.push(clue);
                self.decide_pair(heavy, light, clues);
                return true;
            }
            self.set_aside(clue);
        }
        if limit < Logic::Pair {
            return false;
        }
        let with_counter = self.partners_of_counter().next();
        if let Some((clue, mine)) = with_counter {
            self.decide_with_counter(clue, mine, clues);
            return true;
        }
        let with_kind = self
            .by_kind
            .is_some()
            .then(|| self.partners_of_kinds().pop());
        (with_kind
            .flatten()
            .map(|pair| self.decide_with_kind(pair, clues)))
        .is_some()
    }

    /// Skips the clue until one of its neighbors is decided.
    fn set_aside(&mut self, clue: Tile) {
        self.tallies[clue as usize].sleep();
        if !std::mem::replace(&mut self.was_stalled[clue as usize], true) {
            self.stalled.push(clue);
        }
    }

    /// Two clues, `clue` among them, such that the first's own tiles are mines and the second's
    /// own tiles are safe. That is so when the tiles that they share are as many as the first's
    /// safe tiles and the second's mines together. `take` is offered such pairs until it takes one.
    fn find_partner(
        &mut self,
        clue: Tile,
        mut take: impl FnMut(Tile, Tile) -> bool,
    ) -> Option<(Tile, Tile)> {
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
                    let (heavy, light) = if own_is_heavy {
                        (clue, other)
                    } else {
                        (other, clue)
                    };
                    if take(heavy, light) {
                        return Some((heavy, light));
                    }
                }
            }
        }
        None
    }

    fn decide_pair(&mut self, heavy: Tile, light: Tile, clues: &[u8]) {
        self.begin(Reason::Clues(heavy, light));
        self.decide_difference(heavy, light, true, clues);
        self.decide_difference(light, heavy, false, clues);
    }

    fn decide_difference(&mut self, inside: Tile, outside: Tile, mine: bool, clues: &[u8]) {
        let excluded = self.graph.neighbors(outside);
        for &tile in self.graph.neighbors(inside) {
            if self.is_undecided(tile) && !excluded.contains(&tile) {
                self.decide(tile, mine, clues);
            }
        }
    }

    /// The clues that hold all the remaining mines, or all the remaining safe tiles. With each,
    /// whether the tiles away from it are mines.
    fn partners_of_counter(&mut self) -> impl Iterator<Item = (Tile, bool)> {
        let (mines, safe) = (self.mines_left as usize, self.safe_left() as usize);
        let candidates = if mines.min(safe) > MAX_NEIGHBORS {
            0
        } else {
            self.open_clues().len()
        };
        let tallies = &self.tallies;
        self.stalled[..candidates].iter().filter_map(move |&clue| {
            let tally = tallies[clue as usize];
            ((tally.mines() == mines) != (tally.safe() == safe))
                .then_some((clue, tally.safe() == safe))
        })
    }

    fn decide_with_counter(&mut self, clue: Tile, mine: bool, clues: &[u8]) {
        self.begin(Reason::ClueAndCounter(clue));
        self.decide_all_outside(self.graph.neighbors(clue), mine, clues);
    }

    fn decide_all_outside(&mut self, excluded: &[Tile], mine: bool, clues: &[u8]) {
        for tile in self.graph.tiles() {
            if self.is_undecided(tile) && !excluded.contains(&tile) {
                self.decide(tile, mine, clues);
            }
        }
    }
}
