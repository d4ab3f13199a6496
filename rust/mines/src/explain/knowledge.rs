//! A view, with the mines that have been proved in it.

use crate::board::{Kind, Kinds, Seen, Totals};
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::position::Position;
use crate::solver::{
    Constraint, Counter, Forced, Sought, Verdict, forced_with_kinds, given_verdicts,
};
use crate::work::Budget;

/// One of the totals that the player is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Total {
    Counter,
    Kind(Kind),
}

/// The constraints that one deduction uses. Its totals are the counter or some kinds, never both.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Argument {
    pub clues: Vec<Tile>,
    pub totals: Vec<Total>,
}

impl Argument {
    pub fn size(&self) -> usize {
        self.clues.len() + self.totals.len()
    }
}

/// Some layout must fit the view, and have the mines that are taken as proved. Unlike a `Position`,
/// it knows only the mines that the steps of a proof have shown.
#[derive(Clone)]
pub struct Knowledge<'g> {
    pub graph: &'g Graph,
    view: Vec<Seen>,
    verdicts: Vec<Verdict>,
    kinds: Option<Kinds>,
    /// For the counter and then each kind, as far as they are told: the mines that are not proved
    /// yet, and the tiles that they may be on.
    left: Vec<Counter>,
}

impl<'g> Knowledge<'g> {
    pub fn of(position: &Position<'g>) -> Self {
        Self::new(position.graph(), position.view().into(), position.totals())
    }

    pub fn new(graph: &'g Graph, view: Vec<Seen>, totals: &Totals) -> Self {
        let hidden = || graph.tiles().filter(|&it| view[it as usize].is_hidden());
        let counter = |(mines, tiles)| Counter { mines, tiles };
        let mut left = Vec::from_iter(totals.mines().map(|it| counter((it, hidden().count()))));
        let mut kinds = None;
        if let Totals::ByKind(told, mines) = totals {
            left.extend(mines.iter().copied().zip(told.count(hidden())).map(counter));
            kinds = Some(told.clone());
        }
        Self {
            graph,
            verdicts: given_verdicts(&view),
            view,
            kinds,
            left,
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

    /// The totals that have an unknown tile, with the counter first.
    pub fn open_totals(&self) -> impl Iterator<Item = Total> {
        let kinds = self.kinds.iter().flat_map(Kinds::all).map(Total::Kind);
        let all = [Total::Counter].into_iter().chain(kinds).zip(&self.left);
        all.filter(|(_, left)| left.tiles > 0).map(|it| it.0)
    }

    /// The totals that a deep argument may read, from the plainest: none, the counter, the kinds.
    pub fn choices_of_totals(&self) -> Vec<Vec<Total>> {
        let mut counter = Vec::from_iter(self.open_totals());
        let kinds = counter.split_off(counter.len().min(1));
        let mut choices = vec![Vec::new()];
        choices.extend((!counter.is_empty()).then_some(counter));
        choices.extend((kinds.len() > 1).then_some(kinds));
        choices
    }

    pub fn left(&self, total: Total) -> Counter {
        match total {
            Total::Counter => self.left[0],
            Total::Kind(kind) => self.left[1 + usize::from(kind)],
        }
    }

    pub fn covers(&self, total: Total, tile: Tile) -> bool {
        total == Total::Counter || self.kind_of(tile).map(Total::Kind) == Some(total)
    }

    fn kind_of(&self, tile: Tile) -> Option<Kind> {
        self.kinds.as_ref().map(|kinds| kinds.of(tile))
    }

    /// `None` for the counter.
    pub fn name_of(&self, total: Total) -> Option<&'static str> {
        match (total, &self.kinds) {
            (Total::Kind(kind), Some(kinds)) => Some(kinds.names[usize::from(kind)]),
            _ => None,
        }
    }

    /// The clues that have an unknown neighbor.
    pub fn open_clues(&self) -> Vec<Tile> {
        let is_open =
            |&clue: &Tile| self.has_clue(clue) && self.unknown_around(clue).next().is_some();
        self.graph.tiles().filter(is_open).collect()
    }

    /// What follows from the argument's constraints alone. They must be open.
    pub fn consequences(
        &self,
        argument: &Argument,
        sought: Sought,
        budget: &mut Budget,
    ) -> Result<Forced> {
        budget.check()?;
        let of_clue = |&clue: &Tile| {
            Constraint::of_clue(self.value(clue), self.graph.neighbors(clue), &self.verdicts)
        };
        let of_kind = |&total: &Total| Constraint {
            mines: self.left(total).mines,
            tiles: Vec::from_iter(self.unknown().filter(|&it| self.covers(total, it))),
        };
        let clues: Vec<_> = argument.clues.iter().map(of_clue).collect();
        let kinds = argument.totals.iter().filter(|&&it| it != Total::Counter);
        let counter = (argument.totals.contains(&Total::Counter)).then(|| self.left[0]);
        let kinds = Vec::from_iter(kinds.map(of_kind));
        forced_with_kinds(&clues, &kinds, counter, sought, budget)
    }

    pub fn decides(&self, argument: &Argument, tile: Tile, budget: &mut Budget) -> Result<bool> {
        Ok(self
            .consequences(argument, Sought::Tile(tile), budget)?
            .verdict(tile)
            .is_some())
    }

    pub fn set_proved(&mut self, mines: &[Tile], proved: bool) {
        let (verdict, change) = match proved {
            true => (Verdict::Mine, -1),
            false => (Verdict::Undecided, 1),
        };
        for &tile in mines {
            if std::mem::replace(&mut self.verdicts[tile as usize], verdict) != verdict {
                self.recount(tile, change, change);
            }
        }
    }

    pub fn reveal(&mut self, tile: Tile, seen: Seen) {
        (self.view[tile as usize], self.verdicts[tile as usize]) = (seen, Verdict::Safe);
        self.recount(tile, 0, -1);
    }

    fn recount(&mut self, tile: Tile, mines: isize, tiles: isize) {
        let of_kind = self.kind_of(tile).map(|kind| 1 + usize::from(kind));
        for place in [0].into_iter().chain(of_kind) {
            if let Some(left) = self.left.get_mut(place) {
                left.mines = left.mines.wrapping_add_signed(mines);
                left.tiles = left.tiles.wrapping_add_signed(tiles);
            }
        }
    }
}
