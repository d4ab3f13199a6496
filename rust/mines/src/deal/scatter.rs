//! Random mines.

use super::twins::{EVEN_ODDS, Twins};
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::rng::Rng;

/// A set of twins may come when fewer mines are left. A layout is begun anew up to so often for
/// that.
const MAX_OVERSHOOTS: usize = 4;
/// After so many draws without a mine, the count leaves no choice but to part twins.
const MAX_MISSES: usize = 256;

/// So many mines, with none on a `spared` tile. They must fit on the rest.
pub struct Scatter<'s> {
    pub graph: &'s Graph,
    pub count: usize,
    pub spared: &'s TileSet,
}

impl Scatter<'_> {
    /// Every layout is equally likely.
    pub fn evenly(&self, mines: &mut TileSet, rng: &mut Rng) {
        mines.copy_from(self.spared);
        let (mut laid, mut local) = (0, rng.clone());
        while laid < self.count {
            laid += usize::from(mines.insert(local.below(self.graph.len()) as Tile));
        }
        *rng = local;
        mines.remove_all(self.spared);
    }

    /// Lays them within a random patch of two to five tiles a mine.
    pub fn crowded(&self, mines: &mut TileSet, rng: &mut Rng) {
        let wanted = 2 * self.count + rng.below(3 * self.count) + self.spared.len();
        let mut reached = TileSet::empty(self.graph.len());
        let mut patch = vec![rng.below(self.graph.len()) as Tile];
        reached.insert(patch[0]);
        let mut next = 0;
        while let Some(&tile) = patch.get(next).filter(|_| patch.len() < wanted) {
            let around = self.graph.neighbors(tile).iter();
            patch.extend(around.filter(|&&near| reached.insert(near)));
            next += 1;
        }
        self.with_twins(patch, mines, rng);
    }

    /// Nearly as `evenly` would if it threw away each layout that mines some twins of a set only.
    pub fn sparing_twins(&self, twins: &Twins, odds: usize, mines: &mut TileSet, rng: &mut Rng) {
        'layout: for overshoots in 0.. {
            mines.copy_from(self.spared);
            let (mut left, mut misses) = (self.count, 0);
            while left > 0 {
                let tile = rng.below(self.graph.len()) as Tile;
                let others = if misses > MAX_MISSES {
                    0
                } else {
                    twins.count(tile)
                };
                // A set is drawn once for each of its tiles. One of three or more should be far
                // rarer than half a pair, but then a player would never see it mined.
                let rarity = (others + 1) * others.min(2) * EVEN_ODDS;
                let is_hit = (others == 0 || rng.below(rarity) < odds) && !mines.contains(tile);
                misses += 1;
                if is_hit && others < left {
                    let set = twins.set_of(tile).take(others + 1);
                    left -= set.filter(|&tile| mines.insert(tile)).count();
                    misses = 0;
                } else if is_hit && overshoots < MAX_OVERSHOOTS {
                    continue 'layout;
                }
            }
            break;
        }
        mines.remove_all(self.spared);
    }

    /// Lays them on some of these tiles, each with its twins. That saves the edits that would pair
    /// them.
    fn with_twins(&self, mut tiles: Vec<Tile>, mines: &mut TileSet, rng: &mut Rng) {
        tiles.retain(|&tile| !self.spared.contains(tile));
        mines.clear();
        let mut laid = 0;
        while laid < self.count {
            let first = tiles.swap_remove(rng.below(tiles.len()));
            for tile in self.graph.twins(first).chain([first]) {
                if laid < self.count && !self.spared.contains(tile) && mines.insert(tile) {
                    laid += 1;
                }
            }
        }
    }
}
