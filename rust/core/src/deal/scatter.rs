//! Uniformly random mines.

use crate::graph::Tile;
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
}
