//! What a player is told of the number of mines.

use std::sync::Arc;

use super::minefield::Minefield;
use crate::graph::Tile;

/// An index into the names of `Kinds`.
pub type Kind = u8;

/// The tiles, sorted by their shapes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kinds {
    pub of_tiles: Arc<[Kind]>,
    pub names: &'static [&'static str],
}

impl Kinds {
    pub fn of(&self, tile: Tile) -> Kind {
        self.of_tiles[tile as usize]
    }

    pub fn all(&self) -> impl Iterator<Item = Kind> + use<> {
        0..self.names.len() as Kind
    }

    /// How many of these tiles are of each kind.
    pub fn count(&self, tiles: impl IntoIterator<Item = Tile>) -> Vec<usize> {
        let mut counts = vec![0; self.names.len()];
        (tiles.into_iter()).for_each(|tile| counts[usize::from(self.of(tile))] += 1);
        counts
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Totals {
    Unknown,
    Mines(usize),
    /// Each counts as one clue, and so does their sum.
    ByKind(Kinds, Vec<usize>),
}

impl From<Option<usize>> for Totals {
    fn from(mines: Option<usize>) -> Self {
        mines.map_or(Self::Unknown, Self::Mines)
    }
}

impl Totals {
    pub fn mines(&self) -> Option<usize> {
        match self {
            Self::Unknown => None,
            Self::Mines(mines) => Some(*mines),
            Self::ByKind(_, each) => Some(each.iter().sum()),
        }
    }
}

/// Which totals a puzzle gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Told {
    Nothing,
    Mines,
    Kinds(Kinds),
}

impl Told {
    /// A total for the only kind is the counter.
    pub fn simplest(self) -> Self {
        match self {
            Self::Kinds(kinds) if kinds.names.len() == 1 => Self::Mines,
            other => other,
        }
    }

    pub fn totals(&self, minefield: &Minefield) -> Totals {
        match self {
            Self::Nothing => Totals::Unknown,
            Self::Mines => Totals::Mines(minefield.mine_count()),
            Self::Kinds(kinds) => {
                Totals::ByKind(kinds.clone(), kinds.count(minefield.tiles_with(true)))
            }
        }
    }

    /// As files store it.
    pub fn number(&self) -> u8 {
        match self {
            Self::Nothing => 0,
            Self::Mines => 1,
            Self::Kinds(_) => 2,
        }
    }
}
