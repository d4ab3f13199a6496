//! A layout with some of its clues printed.

use crate::board::{Minefield, Seen};
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::solver::{Logic, NO_CLUE, SolverState, play_out};
use crate::work::Budget;

pub struct Sheet<'g> {
    state: SolverState<'g>,
    counter: Option<usize>,
    printed: Vec<Tile>,
    /// `NO_CLUE` wherever none is printed.
    clues: Vec<u8>,
}

impl<'g> Sheet<'g> {
    pub fn new(graph: &'g Graph, counter: Option<usize>) -> Self {
        Self {
            state: SolverState::new(graph),
            counter,
            printed: Vec::new(),
            clues: vec![NO_CLUE; graph.len()],
        }
    }

    /// Begins again with the clues of these safe tiles, in the order in which to try erasing them.
    pub fn print(&mut self, minefield: &Minefield, tiles: Vec<Tile>) {
        self.clues.fill(NO_CLUE);
        for &tile in &tiles {
            self.clues[tile as usize] = minefield.clues()[tile as usize];
        }
        self.printed = tiles;
    }

    /// The least level, up to `limit`, that decides every tile.
    pub fn level(&mut self, limit: Logic, budget: &mut Budget) -> Result<Option<Logic>> {
        self.state
            .start_from_clues(&self.printed, self.counter, &self.clues);
        play_out(&mut self.state, &self.clues, limit, budget)
    }

    /// Erases each clue that `limit` can do without. One pass is enough: a clue that is needed now
    /// is needed all the more among fewer.
    pub fn erase_spare_clues(&mut self, limit: Logic, budget: &mut Budget) -> Result<()> {
        for index in (0..self.printed.len()).rev() {
            let tile = self.printed.remove(index);
            let clue = std::mem::replace(&mut self.clues[tile as usize], NO_CLUE);
            if self.level(limit, budget)?.is_none() {
                self.printed.insert(index, tile);
                self.clues[tile as usize] = clue;
            }
        }
        Ok(())
    }

    pub fn view(&self) -> Vec<Seen> {
        let seen = |&clue: &u8| match clue {
            NO_CLUE => Seen::HIDDEN,
            clue => Seen::showing(clue),
        };
        self.clues.iter().map(seen).collect()
    }
}
