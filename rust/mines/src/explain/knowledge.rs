//! A view, with the mines that have been proved in it.

use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::solver::count::frontier::Constraint;
use crate::solver::count::layouts::Counter;
use crate::solver::decide::forced::{Forced, Sought, forced};
use crate::work::budget::Budget;

/// The constraints that one deduction uses.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Argument {
    pub clues: Vec<Tile>,
    pub uses_counter: bool,
}

impl Argument {
    pub fn size(&self) -> usize {
        self.clues.len() + usize::from(self.uses_counter)
    }
}

/// Some layout must fit the view, and have the mines that are taken as proved.
#[derive(Clone)]
pub struct Knowledge<'g> {
    pub graph: &'g Graph,
    view: Vec<i8>,
    proved: Vec<bool>,
    counter: Counter,
    knows_counter: bool,
}

impl<'g> Knowledge<'g> {
    pub fn new(graph: &'g Graph, view: Vec<i8>, mines: usize) -> Self {
        let tiles = view.iter().filter(|&&clue| clue < 0).count();
        Self {
            graph,
            proved: vec![false; view.len()],
            view,
            counter: Counter { mines, tiles },
            knows_counter: true,
        }
    }

    /// For a view whose mine total is not told. No argument may then use the counter.
    pub fn without_counter(graph: &'g Graph, view: Vec<i8>) -> Self {
        let mut knowledge = Self::new(graph, view, 0);
        // No proof can take this below zero.
        knowledge.counter.mines = knowledge.counter.tiles;
        knowledge.knows_counter = false;
        knowledge
    }

    pub fn knows_counter(&self) -> bool {
        self.knows_counter
    }

    /// The mines that are not proved yet, and the tiles that they may be on.
    pub fn counter(&self) -> Counter {
        self.counter
    }

    pub fn is_hidden(&self, tile: Tile) -> bool {
        self.view[tile as usize] < 0
    }

    pub fn is_proved_mine(&self, tile: Tile) -> bool {
        self.proved[tile as usize]
    }

    pub fn is_unknown(&self, tile: Tile) -> bool {
        self.is_hidden(tile) && !self.is_proved_mine(tile)
    }

    pub fn unknown(&self) -> impl Iterator<Item = Tile> {
        self.graph.tiles().filter(|&tile| self.is_unknown(tile))
    }

    pub fn unknown_around(&self, clue: Tile) -> impl Iterator<Item = Tile> {
        self.graph
            .neighbors(clue)
            .iter()
            .copied()
            .filter(|&tile| self.is_unknown(tile))
    }

    /// The number on a revealed tile.
    pub fn value(&self, clue: Tile) -> usize {
        self.view[clue as usize] as usize
    }

    /// The mines that a clue still needs, and the tiles that they may be on.
    pub fn demand(&self, clue: Tile) -> Counter {
        let proved = self
            .graph
            .neighbors(clue)
            .iter()
            .filter(|&&tile| self.is_proved_mine(tile));
        Counter {
            mines: self.value(clue) - proved.count(),
            tiles: self.unknown_around(clue).count(),
        }
    }

    /// The revealed tiles that have an unknown neighbor.
    pub fn open_clues(&self) -> Vec<Tile> {
        let is_open =
            |&clue: &Tile| !self.is_hidden(clue) && self.unknown_around(clue).next().is_some();
        self.graph.tiles().filter(is_open).collect()
    }

    /// What follows from the argument's constraints alone. Its clues must be open.
    pub fn consequences(
        &self,
        argument: &Argument,
        sought: Sought,
        budget: &mut Budget,
    ) -> Result<Forced> {
        budget.check()?;
        let constraint = |&clue: &Tile| Constraint {
            mines: self.demand(clue).mines,
            tiles: self.unknown_around(clue).collect(),
        };
        let constraints: Vec<_> = argument.clues.iter().map(constraint).collect();
        forced(
            &constraints,
            argument.uses_counter.then_some(self.counter),
            sought,
            budget,
        )
    }

    pub fn decides(&self, argument: &Argument, tile: Tile, budget: &mut Budget) -> Result<bool> {
        Ok(self
            .consequences(argument, Sought::Tile(tile), budget)?
            .verdict(tile)
            .is_some())
    }

    pub fn set_proved(&mut self, mines: &[Tile], proved: bool) {
        for &tile in mines {
            if std::mem::replace(&mut self.proved[tile as usize], proved) != proved {
                let shift = |count: usize| if proved { count - 1 } else { count + 1 };
                self.counter = Counter {
                    mines: shift(self.counter.mines),
                    tiles: shift(self.counter.tiles),
                };
            }
        }
    }

    pub fn reveal(&mut self, tile: Tile, clue: u8) {
        self.view[tile as usize] = clue as i8;
        self.counter.tiles -= 1;
    }
}
