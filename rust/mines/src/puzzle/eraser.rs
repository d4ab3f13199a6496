//! Makes a puzzle for paper: prints every clue of a random layout, and erases those that the level
//! can do without.

use std::sync::Arc;

use itertools::Itertools;

use super::layouts::{random_layout, shuffle};
use super::request::PuzzleRequest;
use super::setup::Puzzle;
use crate::board::{Minefield, Totals};
use crate::error::Result;
use crate::graph::{Graph, Tile, select};
use crate::rng::Rng;
use crate::solver::{Logic, NO_CLUE, SolverState, play_out};
use crate::work::Budget;

/// After so many random tries, a small request is settled by trying every sheet.
const TRIES_BEFORE_LISTING: u64 = 200;
const MOST_SHEETS_LISTED: usize = 1 << 19;
/// Clues to erase beyond those that `pair` logic needs. Each takes a search for proofs.
const DEEP_ERASURES: usize = 3;

pub struct Eraser<'a> {
    graph: &'a Arc<Graph>,
    request: &'a PuzzleRequest,
    state: SolverState<'a>,
    minefield: Minefield,
    totals: Totals,
    printed: Vec<Tile>,
    /// `NO_CLUE` wherever none is printed.
    clues: Vec<u8>,
    /// Whether a try gave a puzzle of a lower level.
    pub was_too_easy: bool,
}

impl<'a> Eraser<'a> {
    pub fn new(graph: &'a Arc<Graph>, request: &'a PuzzleRequest) -> Self {
        Self {
            graph,
            request,
            state: SolverState::new(graph),
            minefield: Minefield::empty(graph),
            totals: Totals::Unknown,
            printed: Vec::new(),
            clues: vec![NO_CLUE; graph.len()],
            was_too_easy: false,
        }
    }

    pub fn make(&mut self, budget: &mut Budget) -> Result<Puzzle> {
        let (seed, mut tries) = (self.request.mixed_seed(self.graph), 0);
        while !self.try_one(&mut Rng::new(seed, tries), budget)? {
            tries += 1;
            if tries == TRIES_BEFORE_LISTING && self.has_few_sheets() {
                match self.try_all(budget)? {
                    true => break,
                    false => return Err(self.request.impossible(self.graph)),
                }
            }
        }
        self.puzzle()
    }

    /// Whether a random layout gave a puzzle of the level.
    pub fn try_one(&mut self, rng: &mut Rng, budget: &mut Budget) -> Result<bool> {
        let logic = self.request.logic;
        self.lay(random_layout(self.graph, self.request, rng, budget)?);
        let mut tiles = self.minefield.tiles_with(false).collect_vec();
        shuffle(&mut tiles, rng);
        self.print(tiles);
        if self.level(Logic::Single, budget)?.is_none() {
            return Ok(false);
        }
        self.erase_first_part(logic.min(Logic::Pair), budget)?;
        self.erase(logic.min(Logic::Pair), budget)?;
        let is_of_the_level = match logic {
            Logic::Deep => self.erase(logic, budget)? > 0,
            Logic::Pair => self.level(Logic::Single, budget)?.is_none(),
            Logic::Single => true,
        };
        self.was_too_easy |= !is_of_the_level;
        Ok(is_of_the_level)
    }

    /// Each layout has a sheet for every subset of its safe tiles.
    fn has_few_sheets(&self) -> bool {
        let tiles = self.graph.len();
        (0..tiles - self.request.mines)
            .try_fold(1, |sheets: usize, safe| {
                Some(sheets.checked_mul(2 * (tiles - safe))? / (safe + 1))
            })
            .is_some_and(|sheets| sheets <= MOST_SHEETS_LISTED)
    }

    fn try_all(&mut self, budget: &mut Budget) -> Result<bool> {
        let (graph, logic) = (self.graph, self.request.logic);
        for mined in graph.tiles().combinations(self.request.mines) {
            let minefield = Minefield::of(graph, mined);
            let safe = minefield.tiles_with(false).collect_vec();
            self.lay(minefield);
            for tiles in safe.into_iter().powerset() {
                self.print(tiles);
                if self.level(logic, budget)? == Some(logic) && self.suffices(logic, budget)? {
                    // Erasing never makes a lower level suffice.
                    self.erase(logic, budget)?;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn lay(&mut self, minefield: Minefield) {
        (self.totals, self.minefield) = (self.request.told.totals(&minefield), minefield);
    }

    /// Begins again with the clues of these safe tiles, in the order in which to try erasing them.
    fn print(&mut self, tiles: Vec<Tile>) {
        self.clues.fill(NO_CLUE);
        for &tile in &tiles {
            self.clues[tile as usize] = self.minefield.clues()[tile as usize];
        }
        self.printed = tiles;
    }

    /// The least level, up to `limit`, that decides every tile.
    fn level(&mut self, limit: Logic, budget: &mut Budget) -> Result<Option<Logic>> {
        (self.state).start_with_totals(&self.printed, &self.totals, &self.clues);
        play_out(&mut self.state, &self.clues, limit, budget)
    }

    /// Whether a mine and a safe tile could trade places, since only this erased clue saw them.
    fn leaves_a_coin_toss(&self, erased: Tile) -> bool {
        let is_blank = |tile: Tile| self.clues[tile as usize] == NO_CLUE;
        let is_unseen = |tile| {
            is_blank(tile)
                & (self.graph.neighbors(tile).iter()).fold(true, |all, &it| all & is_blank(it))
        };
        let mut unseen = select(self.graph.neighbors(erased), is_unseen)
            .chain(is_unseen(erased).then_some(erased));
        match self.totals {
            Totals::Unknown => unseen.next().is_some(),
            Totals::Mines(_) => !unseen
                .map(|it| self.minefield.mines()[it as usize])
                .all_equal(),
            Totals::ByKind(..) => false,
        }
    }

    fn suffices(&mut self, limit: Logic, budget: &mut Budget) -> Result<bool> {
        Ok(self.level(limit, budget)?.is_some()
            && (limit < Logic::Deep || self.puzzle()?.is_fair(limit, 1, budget)?))
    }

    /// The first clues to be tried can mostly all go, and one solve shows that as well as one for each.
    fn erase_first_part(&mut self, limit: Logic, budget: &mut Budget) -> Result<()> {
        let (mut kept, mut count) = (self.printed.clone(), self.printed.len() * 2 / 5);
        while count > 2 {
            self.print(kept[..kept.len() - count].to_vec());
            if self.suffices(limit, budget)? {
                kept.truncate(kept.len() - count);
                count /= 3;
            } else {
                count /= 2;
            }
        }
        self.print(kept);
        Ok(())
    }

    /// Erases clues that `limit` can do without, and counts them. One pass is enough: a clue that
    /// is needed now is needed all the more among fewer.
    fn erase(&mut self, limit: Logic, budget: &mut Budget) -> Result<usize> {
        let mut erased = 0;
        for index in (0..self.printed.len()).rev() {
            let tile = self.printed.remove(index);
            let clue = std::mem::replace(&mut self.clues[tile as usize], NO_CLUE);
            if !self.leaves_a_coin_toss(tile) && self.suffices(limit, budget)? {
                erased += 1;
            } else {
                self.printed.insert(index, tile);
                self.clues[tile as usize] = clue;
            }
            if limit == Logic::Deep && erased == DEEP_ERASURES {
                break;
            }
        }
        Ok(erased)
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let open = self.clues.iter().map(|&it| it != NO_CLUE).collect_vec();
        let blank = open.iter().zip(self.minefield.mines());
        let mute = blank.map(|(open, mine)| !open && !mine).collect();
        let (minefield, told) = (self.minefield.clone(), self.request.told.clone());
        Puzzle::new(self.graph.clone(), minefield, &open, mute, told)
    }
}
