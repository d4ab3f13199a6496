//! Makes a layout guess-free in a single solve, by editing it wherever the solver stalls.
//!
//! A `single` or `pair` deduction holds because of the tiles that it decides, and of no others:
//! the tiles that two constraints share count the same in both. So two edits leave every earlier
//! deduction valid as it stands, and the solve goes on with nothing to rewind:
//!
//! - laying or lifting a mine on a tile that is still undecided;
//! - inverting all the tiles of one deduction, unless that buries a clue that another one read.
//!
//! The first gets past stalls. The second opens walls of mines and restores the mine count.

use std::iter::repeat;

use crate::budget::Budget;
use crate::error::Result;
use crate::graph::Tile;
use crate::logic::Logic;
use crate::minefield::Minefield;
use crate::rng::Rng;
use crate::solver::search::search;
use crate::solver::state::{Reason, SolverState};

// The edits that get a solve going again tend to make blanks and clumps, and so easier boards.
// Each is therefore the best of a few by the costs below, which were tuned until 3BV and the
// clustering of mines came close to those of uniformly drawn guess-free boards.

/// Stalled clues to look at for one edit.
const CLUES_TO_WEIGH: usize = 3;
/// Deductions to look at for one inversion.
const INVERSIONS_TO_WEIGH: usize = 3;
/// For each tile that becomes a zero.
const ZERO_COST: i32 = 2;
/// For each pair of mines that become neighbors.
const CLUMP_COST: i32 = 1;
/// For each edit that the clue is away from deciding its tiles.
const DISTANCE_COST: i32 = 2;

/// Fruitless edits after which getting on matters more than the mine count.
const PATIENCE: usize = 4;
/// A deep deduction is sought among the last so many tiles. An earlier one is costly to find, and
/// simple logic mostly comes around it from behind.
const DEPTH_WITHIN_LAST: usize = 500;
/// The most mines to lift from a wall at once.
const MAX_BREACH: usize = 3;

pub struct Repair<'r, 'g> {
    pub state: &'r mut SolverState<'g>,
    pub minefield: &'r mut Minefield,
    pub rng: &'r mut Rng,
    /// The mine count to end on.
    pub mines: usize,
}

impl Repair<'_, '_> {
    /// Solves on, and tells whether the layout clears with logic up to `limit`. For `Deep` it
    /// takes one deep deduction, which later edits can undo: such a layout must be solved again.
    pub fn run(&mut self, limit: Logic, budget: &mut Budget) -> Result<bool> {
        let (mut fruitless, mut wants_depth) = (0, limit == Logic::Deep);
        for edit in 1..8 * self.state.graph().len() {
            let before = self.state.undecided();
            self.state.advance(limit, self.minefield.clues());
            if self.state.undecided() == 0 {
                return Ok(!wants_depth && self.restore_count());
            }
            if edit % 64 == 0 {
                budget.check()?;
            }
            fruitless = if self.state.undecided() == before {
                fruitless + 1
            } else {
                0
            };
            if wants_depth && self.state.undecided() <= DEPTH_WITHIN_LAST {
                let found = search(self.state, budget)?;
                if !found.is_empty() {
                    self.state
                        .accept(Reason::Search, found, self.minefield.clues());
                    wants_depth = false;
                    continue;
                }
            }
            match self.choose_edit(fruitless) {
                Some(tile) => self.toggle_undecided(tile),
                None if self.open_walls() || self.level_walled_in() => {}
                None => break,
            }
        }
        Ok(false)
    }

    fn surplus(&self) -> isize {
        self.minefield.mine_count() as isize - self.mines as isize
    }

    fn toggle_undecided(&mut self, tile: Tile) {
        let now_mine = self.minefield.toggle(self.state.graph(), tile);
        self.state.exchange_undecided(tile, now_mine);
    }

    /// How much easier toggling this tile would make the board.
    fn easing(&self, tile: Tile) -> i32 {
        let (lift, clues) = (self.minefield.is_mine(tile), self.minefield.clues());
        let turns = |&&near: &&Tile| {
            !self.minefield.is_mine(near) & (clues[near as usize] == u8::from(lift))
        };
        let around = self.state.graph().neighbors(tile);
        let crowd = i32::from(clues[tile as usize]);
        let zeros = around.iter().filter(turns).count() as i32 + i32::from(crowd == 0);
        let by_lifting = ZERO_COST * zeros - CLUMP_COST * crowd;
        if lift { by_lifting } else { -by_lifting }
    }

    /// A tile beside a stalled clue to lay a mine on or lift one from, whichever leads back to the
    /// mine count. Taking turns keeps the density even: only lifting would pile mines at the rim.
    fn choose_edit(&mut self, fruitless: usize) -> Option<Tile> {
        let lift_is_due = match self.surplus() {
            0 => self.rng.below(2) == 0,
            surplus => surplus > 0,
        };
        // Chance counts for more the longer edits have got nowhere, so they cannot go in circles.
        let chance = 2 + fruitless.min(1000) as i32 / 4;
        let mut best = None;
        for _ in 0..CLUES_TO_WEIGH {
            let clue = self.state.any_open_clue(|count| self.rng.below(count))?;
            let tally = self.state.tally(clue);
            // A clue that is several edits from deciding cannot be reached by taking turns.
            let lift = if fruitless > PATIENCE + self.surplus().unsigned_abs()
                && tally.mines() != tally.safe()
            {
                tally.mines() < tally.safe()
            } else {
                lift_is_due
            };
            let distance = if lift { tally.mines() } else { tally.safe() } as i32;
            let mut dice = self.rng.bits();
            for &tile in self.state.graph().neighbors(clue) {
                if self.state.is_undecided(tile) & (self.minefield.is_mine(tile) == lift) {
                    dice = dice.rotate_left(7);
                    let cost = self.easing(tile) + DISTANCE_COST * distance;
                    let edit = (128 * cost + chance * (dice % 128) as i32, tile);
                    best = Some(best.map_or(edit, |best| edit.min(best)));
                }
            }
        }
        best.map(|(_, tile)| tile)
    }

    /// Where no clue touches an undecided tile, breaches the wall of mines around each pocket
    /// of them: by one mine if it has one that was proved on its own, else by a few.
    fn open_walls(&mut self) -> bool {
        let graph = self.state.graph();
        let count = self.state.deduction_count();
        let offset = self.rng.below(count);
        let mut reached = vec![false; graph.len()];
        let (mut behind, mut opened) = (Vec::new(), false);
        let shuffled = (offset..count).chain(0..offset);
        for (index, most) in [1, MAX_BREACH]
            .into_iter()
            .flat_map(|most| shuffled.clone().zip(repeat(most)))
        {
            let wall = self.state.deduction(index).1;
            if wall.len() > most || !wall.iter().all(|&tile| self.minefield.is_mine(tile)) {
                continue;
            }
            let mut leads_on = false;
            behind.extend_from_slice(wall);
            while let Some(tile) = behind.pop() {
                for &near in graph.neighbors(tile) {
                    if self.state.is_undecided(near)
                        && !std::mem::replace(&mut reached[near as usize], true)
                    {
                        leads_on = true;
                        behind.push(near);
                    }
                }
            }
            if leads_on {
                self.invert(index);
                opened = true;
            }
        }
        opened
    }

    /// Makes the walled-in tiles all alike, so that the counter decides them.
    fn level_walled_in(&mut self) -> bool {
        let graph = self.state.graph();
        let (mines, safe) = (self.state.mines_left(), self.state.safe_left());
        // More than a few would leave a visible blank or clump, and a fresh try is cheap.
        if mines.min(safe) as usize > 2 + graph.len() / 64 {
            return false;
        }
        for tile in graph.tiles() {
            if self.state.is_undecided(tile) && self.minefield.is_mine(tile) == (mines <= safe) {
                self.toggle_undecided(tile);
            }
        }
        true
    }

    fn invert(&mut self, deduction: usize) {
        for at in 0..self.state.deduction(deduction).1.len() {
            let tile = self.state.deduction(deduction).1[at];
            let now_mine = self.minefield.toggle(self.state.graph(), tile);
            self.state
                .exchange_decided(tile, now_mine, self.minefield.clues());
        }
    }

    /// Inverts deductions of a cleared board until it has the right number of mines.
    fn restore_count(&mut self) -> bool {
        let count = self.state.deduction_count();
        let (mut weighed, mut best) = (0, (i32::MAX, 0));
        for _ in 0..4 * count {
            if self.surplus() == 0 {
                break;
            }
            let index = self.rng.below(count);
            if let Some(cost) = self.inversion_cost(index) {
                (weighed, best) = (weighed + 1, best.min((cost, index)));
            }
            if weighed == INVERSIONS_TO_WEIGH {
                self.invert(best.1);
                (weighed, best) = (0, (i32::MAX, 0));
            }
        }
        self.surplus() == 0
    }

    /// `None` if inverting the deduction is not allowed or leads no nearer to the mine count.
    fn inversion_cost(&self, deduction: usize) -> Option<i32> {
        let (reason, tiles) = self.state.deduction(deduction);
        let mined = tiles
            .iter()
            .filter(|&&tile| self.minefield.is_mine(tile))
            .count() as isize;
        let surplus_after = self.surplus() + tiles.len() as isize - 2 * mined;
        // The first two deductions are the first click and its opening.
        let allowed = deduction >= 2
            && matches!(reason, Reason::Clue(_) | Reason::Clues(..))
            && surplus_after.abs() < self.surplus().abs()
            && !tiles.iter().any(|&tile| self.state.was_cited(tile));
        allowed
            .then(|| tiles.iter().map(|&tile| self.easing(tile)).sum::<i32>() / tiles.len() as i32)
    }
}
