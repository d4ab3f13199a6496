//! Mines on a graph, with the clues that follow from them.

use super::view::Seen;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Minefield {
    mines: Vec<bool>,
    clues: Vec<u8>,
    mine_count: usize,
}

impl Minefield {
    pub fn empty(graph: &Graph) -> Self {
        Self {
            mines: vec![false; graph.len()],
            clues: vec![0; graph.len()],
            mine_count: 0,
        }
    }

    /// `mines` has one entry per tile.
    pub fn new(graph: &Graph, mines: &[bool]) -> Self {
        // A word at a time: a test of each tile would be mispredicted at every mine.
        Self::of(graph, TileSet::from_mask(&mines[..graph.len()]).iter())
    }

    /// With mines on these tiles, all different.
    pub fn of(graph: &Graph, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let mut minefield = Self::empty(graph);
        for tile in tiles {
            minefield.toggle(graph, tile);
        }
        minefield
    }

    pub fn mines(&self) -> &[bool] {
        &self.mines
    }

    /// The mined neighbors of every tile, mines included.
    pub fn clues(&self) -> &[u8] {
        &self.clues
    }

    pub fn mine_count(&self) -> usize {
        self.mine_count
    }

    #[inline]
    pub fn is_mine(&self, tile: Tile) -> bool {
        self.mines[tile as usize]
    }

    /// The mined tiles, or with `false` the safe ones.
    pub fn tiles_with(&self, mine: bool) -> impl Iterator<Item = Tile> + Clone {
        (0..self.mines.len() as Tile).filter(move |&tile| self.is_mine(tile) == mine)
    }

    /// A safe tile with no mine around it, from which a reveal floods.
    pub fn is_zero(&self, tile: Tile) -> bool {
        !self.is_mine(tile) && self.clues[tile as usize] == 0
    }

    /// Lays or lifts a mine, and tells whether the tile is now mined.
    #[inline]
    pub fn toggle(&mut self, graph: &Graph, tile: Tile) -> bool {
        let now_mine = !self.is_mine(tile);
        let change = if now_mine { 1 } else { -1 };
        self.mines[tile as usize] = now_mine;
        self.mine_count = self.mine_count.wrapping_add_signed(change.into());
        for &near in graph.neighbors(tile) {
            self.clues[near as usize] = self.clues[near as usize].wrapping_add_signed(change);
        }
        now_mine
    }

    /// Starts afresh with mines on these tiles, all different.
    pub fn lay(&mut self, graph: &Graph, tiles: impl IntoIterator<Item = Tile>) {
        self.mines.fill(false);
        self.clues.fill(0);
        self.mine_count = 0;
        for tile in tiles {
            self.toggle(graph, tile);
        }
    }

    /// What a safe tile shows once it is revealed.
    pub fn shown(&self, tile: Tile) -> Seen {
        Seen::showing(self.clues[tile as usize])
    }

    /// Clicks a safe tile in a view. The tiles that this reveals are appended to `opened`.
    pub fn reveal(&self, graph: &Graph, start: Tile, view: &mut [Seen], opened: &mut Vec<Tile>) {
        flood(
            graph,
            start,
            opened,
            |it| self.is_zero(it),
            |tile| std::mem::replace(&mut view[tile as usize], self.shown(tile)).is_hidden(),
        );
    }

    /// How many tiles a click on `start` opens.
    pub fn opened_by(&self, graph: &Graph, start: Tile) -> usize {
        let (mut view, mut opened) = (vec![Seen::HIDDEN; graph.len()], Vec::new());
        self.reveal(graph, start, &mut view, &mut opened);
        opened.len()
    }

    /// One zero from each opening, with the number of tiles that no opening reveals.
    pub fn openings(&self, graph: &Graph) -> (Vec<Tile>, usize) {
        let (mut view, mut opened) = (vec![Seen::HIDDEN; graph.len()], Vec::new());
        let mut zeros = Vec::new();
        for zero in graph.tiles().filter(|&tile| self.is_zero(tile)) {
            if view[zero as usize].is_hidden() {
                zeros.push(zero);
                self.reveal(graph, zero, &mut view, &mut opened);
            }
        }
        (zeros, graph.len() - opened.len())
    }

    /// 3BV: the fewest clicks that clear the board without chords.
    pub fn bbbv(&self, graph: &Graph) -> usize {
        let (zeros, unreached) = self.openings(graph);
        zeros.len() + unreached - self.mine_count
    }
}

/// Opens `start`, and floods on from every tile that `spreads`. `open` is offered each tile that the
/// flood reaches and tells whether it was newly opened; those are appended to `opened`, nearest first.
#[inline]
pub fn flood(
    graph: &Graph,
    start: Tile,
    opened: &mut Vec<Tile>,
    spreads: impl Fn(Tile) -> bool,
    mut open: impl FnMut(Tile) -> bool,
) {
    let mut next = opened.len();
    opened.extend(open(start).then_some(start));
    while let Some(&tile) = opened.get(next) {
        next += 1;
        if spreads(tile) {
            opened.extend(graph.neighbors(tile).iter().filter(|&&near| open(near)));
        }
    }
}
