//! Mines on a graph, with the clues that follow from them.

use crate::graph::{Graph, Tile};

/// In a view, a tile that has not been revealed.
pub const HIDDEN: i8 = -1;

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
        let mut minefield = Self::empty(graph);
        // A word at a time: a test of each tile would be mispredicted at every mine.
        for (first, run) in (0..).step_by(64).zip(mines[..graph.len()].chunks(64)) {
            let mut bits = (run.iter().rev()).fold(0, |bits, &mine| bits << 1 | u64::from(mine));
            while bits != 0 {
                minefield.toggle(graph, first + bits.trailing_zeros());
                bits &= bits - 1;
            }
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

    /// Opens `start`, and floods on from every zero. `open` is offered each tile that the flood
    /// reaches and tells whether it was newly opened; those are appended to `opened`, nearest first.
    pub fn flood(
        &self,
        graph: &Graph,
        start: Tile,
        opened: &mut Vec<Tile>,
        mut open: impl FnMut(Tile) -> bool,
    ) {
        let mut next = opened.len();
        opened.extend(open(start).then_some(start));
        while let Some(&tile) = opened.get(next) {
            next += 1;
            if self.is_zero(tile) {
                opened.extend(graph.neighbors(tile).iter().filter(|&&near| open(near)));
            }
        }
    }

    /// How many tiles a click on `start` opens.
    pub fn opened_by(&self, graph: &Graph, start: Tile) -> usize {
        let (mut seen, mut opened) = (vec![false; graph.len()], Vec::new());
        self.flood(graph, start, &mut opened, |tile| {
            !std::mem::replace(&mut seen[tile as usize], true)
        });
        opened.len()
    }

    /// One zero from each opening, with the number of tiles that no opening reveals.
    pub fn openings(&self, graph: &Graph) -> (Vec<Tile>, usize) {
        let (mut seen, mut opened) = (vec![false; graph.len()], Vec::new());
        let mut zeros = Vec::new();
        for zero in graph.tiles().filter(|&tile| self.is_zero(tile)) {
            if !seen[zero as usize] {
                zeros.push(zero);
                self.flood(graph, zero, &mut opened, |tile| {
                    !std::mem::replace(&mut seen[tile as usize], true)
                });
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
