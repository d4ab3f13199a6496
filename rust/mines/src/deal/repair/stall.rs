//! Gets past a stall, by editing tiles until one clue or two decide them.

use std::ops::Range;

use super::stakes::PARTS_OF_A_ZERO;
use super::sums::Sums;
use super::{CLUMP_COST, Repair};
use crate::deal::draft::Draft;
use crate::graph::{Tile, select};
use crate::solver::Logic;

/// A long frontier is edited in several places at once: one for so many open clues.
const CLUES_PER_EDIT: usize = 10;
/// Of those, so many are weighed.
const CLUES_TO_WEIGH: usize = 4;

/// For each mine that is laid or lifted.
const TOGGLE_COST: i32 = 28;
/// For the square of the distance from the mine count that is aimed at.
const COUNT_COST: i32 = 8;
/// For laying mines, which may wall the solve in. It is divided by the open clues, squared.
const CLOSING_COST: usize = 170;
/// So few tiles are better walled in, for the counter to decide.
const LAST_FEW: usize = 9;
/// For an edit that leaves a stall for two clues, as a random layout often has.
const PAIR_BONUS: i32 = 80;
/// Up to so much is added at random, so that edits do not go in circles.
const NOISE: i32 = 12;
/// The most mines to aim above the count by. The last edits mostly lift some.
const MOST_TO_SPARE: usize = 4;

/// The deduction to bring about: the heavy clue's own tiles are to be mines, and the light one's
/// safe. One of them may be missing.
struct Edit {
    heavy: Option<Tile>,
    light: Option<Tile>,
}

/// What edits cost as the draft stands.
struct Prices {
    zero: i32,
    closing: i32,
    /// The mines above the count that is aimed at.
    surplus: i32,
}

impl Prices {
    /// The cost of mining all the heavy tiles and clearing all the light ones.
    #[inline(always)]
    fn cost(&self, heavy: Sums, light: Sums) -> i32 {
        let (laid, lifted) = (heavy.half(false), light.half(true));
        let [mines, clumps, stakes] = [0, 1, 2].map(|field| laid[field] - lifted[field]);
        TOGGLE_COST * (laid[0] + lifted[0])
            + self.closing * i32::from(laid[0] > 0)
            + COUNT_COST * mines * (2 * self.surplus + mines)
            + CLUMP_COST * clumps
            - self.zero * stakes / PARTS_OF_A_ZERO
    }
}

impl Repair<'_, '_> {
    pub(super) fn get_past_stall(&mut self, undecided: usize) {
        (self.scratch.seen_by).resize(self.graph.len(), self.graph.tiles().end);
        self.draft.open.list(&mut self.scratch.listed);
        let clues = self.scratch.listed.len();
        let edits = clues.div_ceil(CLUES_PER_EDIT);
        let made = self.narrow_to_band(edits);
        for nth in 0..made {
            let prices = self.prices(undecided, clues);
            if let Some(edit) = self.choose(nth * clues / edits..(nth + 1) * clues / edits, &prices)
            {
                let earlier = self.draft.edits.len();
                self.make(edit);
                if nth + 1 < made {
                    self.close_clues_around(earlier);
                }
            }
        }
    }

    fn prices(&self, undecided: usize, clues: usize) -> Prices {
        let history = &self.draft.history;
        let to_spare = match history.rewinds {
            0 => (3 * history.stalls / 4).min(MOST_TO_SPARE),
            _ => MOST_TO_SPARE,
        };
        let closing = usize::from(undecided > LAST_FEW) * CLOSING_COST / clues / clues;
        Prices {
            zero: self.zero_cost(),
            closing: closing as i32,
            surplus: history.surplus as i32 - to_spare as i32,
        }
    }

    /// The cheapest edit at a few of these listed clues, each alone or with the one before it.
    fn choose(&mut self, among: Range<usize>, prices: &Prices) -> Option<Edit> {
        let Draft {
            clues,
            undecided,
            open,
            rng,
            ..
        } = &mut *self.draft;
        let (mut dice, count) = (rng.bits(), CLUES_TO_WEIGH.min(among.len()));
        let first = among.start + rng.below(among.len() - count + 1);
        let weighed = &self.scratch.listed[first..first + count];
        // The cost above, and the edit's number below. The least is found without a branch.
        let mut best = i64::MAX;
        let mut offer = |number: usize, cost: i32, is_allowed: bool| {
            dice = dice.rotate_left(7);
            let cost = i64::from(cost + NOISE * (dice % 128) as i32 / 128);
            best = best.min(if is_allowed {
                cost << 8 | number as i64
            } else {
                i64::MAX
            });
        };
        // With one length for all, a tile's index is checked once.
        let clues = &clues[..];
        let (sums_of, is_undecided) = (self.tables.stakes.sums(clues.len()), undecided.tester());
        let seen_by = &mut self.scratch.seen_by[..clues.len()];
        let (mut last, mut last_sums, mut last_is_open) = (Tile::MAX, Sums::default(), false);
        for (at, &clue) in weighed.iter().enumerate() {
            let [mut sums, mut shared, none] = [Sums::default(); 3];
            for &tile in self.graph.neighbors(clue) {
                let own = sums_of(tile, clues[tile as usize]);
                let is_undecided = is_undecided(tile);
                let seen_by = std::mem::replace(&mut seen_by[tile as usize], clue);
                sums.add_if(own, is_undecided);
                shared.add_if(own, is_undecided & (seen_by == last));
            }
            let is_open = open.contains(clue);
            offer(4 * at, prices.cost(sums, none), is_open);
            offer(4 * at + 1, prices.cost(none, sums), is_open);
            if self.limit >= Logic::Pair {
                let (own, theirs) = (sums.without(shared), last_sums.without(shared));
                let is_pair = is_open
                    & last_is_open
                    & shared.is_mixed()
                    & !(own.is_empty() & theirs.is_empty());
                offer(4 * at + 2, prices.cost(own, theirs) - PAIR_BONUS, is_pair);
                offer(4 * at + 3, prices.cost(theirs, own) - PAIR_BONUS, is_pair);
            }
            (last, last_sums, last_is_open) = (clue, sums, is_open);
        }
        let number = (best != i64::MAX).then_some(usize::from(best as u8))?;
        let (at, kind) = (number / 4, number % 4);
        let (clue, partner) = (Some(weighed[at]), (kind >= 2).then(|| weighed[at - 1]));
        let (heavy, light) = if kind % 2 == 0 {
            (clue, partner)
        } else {
            (partner, clue)
        };
        Some(Edit { heavy, light })
    }

    /// Edits the tiles, and marks them as decided, so that the next edit cannot undo this one.
    fn make(&mut self, Edit { heavy, light }: Edit) {
        for (clue, partner, is_mine) in [(heavy, light, true), (light, heavy, false)] {
            let Some(clue) = clue else { continue };
            let (graph, seen_by) = (self.graph, &mut self.scratch.seen_by[..]);
            if let Some(partner) = partner {
                graph
                    .neighbors(partner)
                    .iter()
                    .for_each(|&it| seen_by[it as usize] = partner);
            }
            let Draft {
                undecided, mines, ..
            } = &mut *self.draft;
            let unlike = select(graph.neighbors(clue), |tile| {
                let is_shared = seen_by[tile as usize] == partner.unwrap_or(Tile::MAX);
                let is_own = undecided.contains(tile) & !is_shared;
                undecided.toggle_if(tile, is_own);
                is_own & (mines.contains(tile) != is_mine)
            });
            unlike.for_each(|tile| self.toggle(tile));
        }
    }

    /// Takes the clues beside the new edits off the open ones, so that they get no second edit.
    fn close_clues_around(&mut self, first_edit: usize) {
        let Draft { edits, open, .. } = &mut *self.draft;
        for &tile in &edits[first_edit..] {
            (self.graph.neighbors(tile).iter()).for_each(|&near| open.remove(near));
        }
    }
}
