//! Random mines.

use crate::graph::{Graph, Tile};
use crate::rng::Rng;

/// Mines without their clues, which a board that is accepted as it falls never needs.
pub struct Scatter {
    pub mask: Vec<bool>,
    pub tiles: Vec<Tile>,
}

impl Scatter {
    pub fn new(tiles: usize, mines: usize) -> Self {
        Self {
            mask: vec![false; tiles],
            tiles: vec![0; mines],
        }
    }

    /// Starts afresh, with no mine on a `spared` tile. They must fit on the rest.
    pub fn redraw(&mut self, spared: &[Tile], rng: &mut Rng) {
        let Self { mask, tiles } = self;
        mask.fill(false);
        spared.iter().for_each(|&tile| mask[tile as usize] = true);
        let mut laid = 0;
        while laid < tiles.len() {
            let tile = rng.below(mask.len());
            tiles[laid] = tile as Tile;
            laid += usize::from(!std::mem::replace(&mut mask[tile], true));
        }
        spared.iter().for_each(|&tile| mask[tile as usize] = false);
    }

    /// Like `redraw`, but within a random patch of two to five tiles a mine, and on twins
    /// together: that saves the edits that would pair them, which tend to undo hard deductions.
    pub fn crowd(&mut self, graph: &Graph, spared: &[Tile], rng: &mut Rng) {
        let Self { mask, tiles } = self;
        let wanted = 2 * tiles.len() + rng.below(3 * tiles.len()) + spared.len();
        mask.fill(false);
        let mut patch = vec![rng.below(graph.len()) as Tile];
        mask[patch[0] as usize] = true;
        let mut next = 0;
        while let Some(&tile) = patch.get(next).filter(|_| patch.len() < wanted) {
            let around = graph.neighbors(tile).iter();
            patch
                .extend(around.filter(|&&near| !std::mem::replace(&mut mask[near as usize], true)));
            next += 1;
        }
        patch.retain(|tile| !spared.contains(tile));
        mask.fill(false);
        let mut laid = 0;
        while laid < tiles.len() {
            let first = patch.swap_remove(rng.below(patch.len()));
            for tile in graph.twins(first).chain([first]) {
                if laid < tiles.len()
                    && !spared.contains(&tile)
                    && !std::mem::replace(&mut mask[tile as usize], true)
                {
                    tiles[laid] = tile;
                    laid += 1;
                }
            }
        }
    }
}
