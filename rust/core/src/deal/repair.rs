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

use crate::budget::Budget;
use crate::error::Result;
use crate::graph::Tile;
use crate::layout::Layout;
use crate::rng::Rng;
use crate::solver::Logic;
use crate::solver::position::{Position, Reason};

pub struct Repair<'r, 'g> {
    pub position: &'r mut Position<'g>,
    pub layout: &'r mut Layout,
    pub rng: &'r mut Rng,
    /// The mine count to end on.
    pub mines: usize,
}

impl Repair<'_, '_> {
    /// Tells whether the layout now clears from `start` with logic up to `limit`.
    pub fn run(&mut self, start: Tile, limit: Logic, budget: &mut Budget) -> Result<bool> {
        self.position.reset(self.mines);
        self.position
            .accept(Reason::Given, [(start, false)], self.layout.clues());
        for edit in 1..8 * self.position.graph().len() {
            self.position.advance(limit, self.layout.clues());
            if self.position.undecided() == 0 {
                return Ok(self.restore_count());
            }
            if edit % 64 == 0 {
                budget.check()?;
            }
            match self.position.any_open_clue(|count| self.rng.below(count)) {
                Some(clue) => self.nudge(clue),
                None if self.reach_walled_in() => {}
                None => break,
            }
        }
        Ok(false)
    }

    fn surplus(&self) -> isize {
        self.layout.mine_count() as isize - self.mines as isize
    }

    fn toggle_undecided(&mut self, tile: Tile) {
        let now_mine = self.layout.toggle(self.position.graph(), tile);
        self.position.exchange_undecided(tile, now_mine);
    }

    /// Lays or lifts one mine beside a stalled clue, whichever leads back to the mine count.
    /// Taking turns keeps the density even: only ever lifting would pile mines up at the rim.
    fn nudge(&mut self, clue: Tile) {
        let tally = self.position.tally(clue);
        let lift = match self.surplus() {
            0 => self.rng.below(2) == 0,
            surplus => surplus > 0,
        };
        let choice = self
            .rng
            .below(if lift { tally.mines() } else { tally.safe() });
        let around = self.position.graph().neighbors(clue).iter().copied();
        let mut fitting = around
            .filter(|&tile| self.position.is_undecided(tile) && self.layout.is_mine(tile) == lift);
        if let Some(tile) = fitting.nth(choice) {
            self.toggle_undecided(tile);
        }
    }

    /// Deals with undecided tiles that no clue touches: opens the walls of mines around them, or
    /// else makes them all alike, so that the counter decides them.
    fn reach_walled_in(&mut self) -> bool {
        let graph = self.position.graph();
        let count = self.position.deduction_count();
        let offset = self.rng.below(count);
        let mut opened = false;
        let mut served = vec![false; graph.len()];
        for index in (offset..count).chain(0..offset) {
            let &[wall] = self.position.deduction(index).1 else {
                continue;
            };
            if !self.layout.is_mine(wall) {
                continue;
            }
            let mut behind: Vec<Tile> = graph.neighbors(wall).to_vec();
            let mut reached = false;
            while let Some(tile) = behind.pop() {
                if self.position.is_undecided(tile)
                    && !std::mem::replace(&mut served[tile as usize], true)
                {
                    reached = true;
                    behind.extend(graph.neighbors(tile));
                }
            }
            if reached {
                self.invert(index);
                opened = true;
            }
        }
        opened || self.level_walled_in()
    }

    fn level_walled_in(&mut self) -> bool {
        let graph = self.position.graph();
        let (mines, safe) = (self.position.mines_left(), self.position.safe_left());
        // More than a few would leave a visible blank or clump, and a fresh try is cheap.
        if mines.min(safe) as usize > 2 + graph.len() / 64 {
            return false;
        }
        for tile in graph.tiles() {
            if self.position.is_undecided(tile) && self.layout.is_mine(tile) == (mines <= safe) {
                self.toggle_undecided(tile);
            }
        }
        true
    }

    fn invert(&mut self, deduction: usize) {
        for at in 0..self.position.deduction(deduction).1.len() {
            let tile = self.position.deduction(deduction).1[at];
            let now_mine = self.layout.toggle(self.position.graph(), tile);
            self.position
                .exchange_decided(tile, now_mine, self.layout.clues());
        }
    }

    /// Inverts random deductions of a cleared board until it has the right number of mines.
    fn restore_count(&mut self) -> bool {
        if self.surplus() == 0 {
            return true;
        }
        let count = self.position.deduction_count();
        let mut was_read = vec![false; self.position.graph().len()];
        for index in 0..count {
            match self.position.deduction(index).0 {
                Reason::Clue(clue) | Reason::ClueAndCounter(clue) => was_read[clue as usize] = true,
                Reason::Clues(a, b) => [a, b]
                    .iter()
                    .for_each(|&clue| was_read[clue as usize] = true),
                _ => {}
            }
        }
        for _ in 0..2 * count {
            let index = self.rng.below(count);
            let (reason, tiles) = self.position.deduction(index);
            let mined = tiles
                .iter()
                .filter(|&&tile| self.layout.is_mine(tile))
                .count() as isize;
            let after = self.surplus() + tiles.len() as isize - 2 * mined;
            if index > 1
                && matches!(reason, Reason::Clue(_) | Reason::Clues(..))
                && after.abs() < self.surplus().abs()
                && !tiles.iter().any(|&tile| was_read[tile as usize])
            {
                self.invert(index);
                if after == 0 {
                    return true;
                }
            }
        }
        false
    }
}
