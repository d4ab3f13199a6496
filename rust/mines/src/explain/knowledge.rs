//! A view, with the mines that have been proved in it.

use crate::board::{Minefield, Seen};
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::position::Position;
use crate::solver::{Constraint, Counter, Forced, Sought, Verdict, forced, given_verdicts};
use crate::work::Budget;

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

/// Some layout must fit the view, and have the mines that are taken as proved. Unlike a `Position`,
/// it knows only the mines that the steps of a proof have shown.
#[derive(Clone)]
pub struct Knowledge<'g> {
    pub graph: &'g Graph,
    view: Vec<Seen>,
    verdicts: Vec<Verdict>,
    /// The mines that are not proved yet and the tiles that they may be on, if the total is known.
    pub counter: Option<Counter>,
}

impl<'g> Knowledge<'g> {
    pub fn of(position: &Position<'g>) -> Self {
        Self::new(position.graph(), position.view().to_vec(), position.mines())
    }

    /// With only `start` revealed.
    pub fn at_first_click(graph: &'g Graph, minefield: &Minefield, start: Tile) -> Self {
        let mut view = vec![Seen::HIDDEN; graph.len()];
        view[start as usize] = minefield.shown(start);
        Self::new(graph, view, Some(minefield.mine_count()))
    }

    fn new(graph: &'g Graph, view: Vec<Seen>, mines: Option<usize>) -> Self {
        let tiles = view.iter().filter(|seen| seen.is_hidden()).count();
        Self {
            graph,
            verdicts: given_verdicts(&view),
            view,
            counter: mines.map(|mines| Counter { mines, tiles }),
        }
    }

    pub fn is_hidden(&self, tile: Tile) -> bool {
        self.view[tile as usize].is_hidden()
    }

    pub fn has_clue(&self, tile: Tile) -> bool {
        self.view[tile as usize].clue().is_some()
    }

    pub fn is_proved_mine(&self, tile: Tile) -> bool {
        self.verdicts[tile as usize] == Verdict::Mine
    }

    pub fn is_unknown(&self, tile: Tile) -> bool {
        self.verdicts[tile as usize] == Verdict::Undecided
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

    /// The number on a tile that has a clue.
    pub fn value(&self, clue: Tile) -> u8 {
        self.view[clue as usize].clue().expect("it has a clue")
    }

    /// The mines that a clue still needs, and the tiles that they may be on.
    pub fn demand(&self, clue: Tile) -> Counter {
        let proved = self
            .graph
            .neighbors(clue)
            .iter()
            .filter(|&&tile| self.is_proved_mine(tile));
        Counter {
            mines: usize::from(self.value(clue)) - proved.count(),
            tiles: self.unknown_around(clue).count(),
        }
    }

    /// The clues that have an unknown neighbor.
    pub fn open_clues(&self) -> Vec<Tile> {
        let is_open =
            |&clue: &Tile| self.has_clue(clue) && self.unknown_around(clue).next().is_some();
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
        let constraint = |&clue: &Tile| {
            Constraint::of_clue(self.value(clue), self.graph.neighbors(clue), &self.verdicts)
        };
        let constraints: Vec<_> = argument.clues.iter().map(constraint).collect();
        forced(
            &constraints,
            self.counter.filter(|_| argument.uses_counter),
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
        let verdict = if proved {
            Verdict::Mine
        } else {
            Verdict::Undecided
        };
        let shift = |count: usize| if proved { count - 1 } else { count + 1 };
        for &tile in mines {
            if std::mem::replace(&mut self.verdicts[tile as usize], verdict) != verdict
                && let Some(left) = &mut self.counter
            {
                (left.mines, left.tiles) = (shift(left.mines), shift(left.tiles));
            }
        }
    }

    pub fn reveal(&mut self, tile: Tile, seen: Seen) {
        (self.view[tile as usize], self.verdicts[tile as usize]) = (seen, Verdict::Safe);
        self.counter.iter_mut().for_each(|left| left.tiles -= 1);
    }
}
