//! What a clue and the mine counter say about the tiles that are still undecided.

use crate::board::{Seen, TileState};
use crate::graph::{Tile, select};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Undecided,
    Safe,
    Mine,
}

/// What a view tells before any reasoning.
pub fn given_verdicts(view: &[Seen]) -> Vec<Verdict> {
    let verdict = |seen: &Seen| match seen.state() {
        TileState::Hidden => Verdict::Undecided,
        TileState::Mute | TileState::Clue(_) => Verdict::Safe,
    };
    view.iter().map(verdict).collect()
}

/// Exactly `mines` of `tiles` are mines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Constraint {
    pub mines: usize,
    pub tiles: Vec<Tile>,
}

impl Constraint {
    /// That of a clue with these neighbors. If more of them are mines than it shows, `mines` wraps
    /// around, and so is more than the tiles can hold.
    #[inline]
    pub fn of_clue(clue: u8, neighbors: &[Tile], verdicts: &[Verdict]) -> Self {
        let (mut mines, mut tiles) = (usize::from(clue), Vec::with_capacity(neighbors.len()));
        tiles.extend(select(neighbors, |tile| {
            let verdict = verdicts[tile as usize];
            mines = mines.wrapping_sub(usize::from(verdict == Verdict::Mine));
            verdict == Verdict::Undecided
        }));
        Self { mines, tiles }
    }

    pub fn can_be_met(&self) -> bool {
        self.mines <= self.tiles.len()
    }
}

/// So many mines on so many tiles.
#[derive(Debug, Clone, Copy)]
pub struct Counter {
    pub mines: usize,
    pub tiles: usize,
}

impl Counter {
    pub fn safe(self) -> usize {
        self.tiles - self.mines
    }
}
