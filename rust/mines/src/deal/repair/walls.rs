//! Gets a solve going when mines wall in all the undecided tiles, so that no clue touches any.

use super::Repair;
use crate::graph::Tile;
use crate::graph::tile_set::TileSet;

/// More tiles than this, made all alike, would be a visible blank or clump.
const MOST_LEVELED: usize = 8;
/// A larger board has more pockets, so it may have one tile more for each so many.
const TILES_PER_EXTRA: usize = 256;
/// Where the walls cannot be opened, one tile in so many may be edited to level what is behind.
const TILES_PER_LAST_RESORT: usize = 32;

impl Repair<'_, '_> {
    pub(super) fn get_past_walls(&mut self) -> bool {
        let undecided = &self.draft.undecided;
        let mined = undecided.len_in_common(&self.draft.mines);
        let (safe, tiles) = (undecided.len() - mined, self.graph.len());
        if mined + safe > MOST_LEVELED + tiles / TILES_PER_EXTRA {
            if self.open_walls() {
                return true;
            } else if mined.min(safe) > tiles / TILES_PER_LAST_RESORT {
                return false;
            }
        }
        self.level_walled_in(mined > safe);
        true
    }

    /// Makes the undecided tiles all alike, for the counter to decide.
    fn level_walled_in(&mut self, as_mines: bool) {
        let undecided = &self.draft.undecided;
        let is_odd_one = |tile: &Tile| self.draft.mines.contains(*tile) != as_mines;
        self.scratch.listed.clear();
        (self.scratch.listed).extend(undecided.iter().filter(is_odd_one));
        while let Some(tile) = self.scratch.listed.pop() {
            self.toggle(tile);
        }
    }

    /// Rewinds, and lifts a mine from the wall of each pocket that holds a safe tile.
    fn open_walls(&mut self) -> bool {
        let undecided = self.draft.undecided.clone();
        self.draft.history.walls += 1;
        let (mut unseen, mut breaches) = (undecided.clone(), Vec::new());
        for tile in undecided.iter() {
            if unseen.contains(tile) && !self.draft.mines.contains(tile) {
                let wall = self.wall_around(tile, &mut unseen);
                let Some(breach) = self.choose_breach(wall) else {
                    return false;
                };
                breaches.push(breach);
            }
        }
        if self.should_invert(breaches.len()) {
            return self.invert_walls();
        }
        self.rewind();
        for breach in breaches {
            if self.draft.mines.contains(breach) {
                self.toggle(breach);
            }
        }
        true
    }

    /// Takes the pocket of a tile out of `unseen`. Each mine is listed as often as it touches that.
    pub(super) fn wall_around(&self, first: Tile, unseen: &mut TileSet) -> Vec<Tile> {
        let (mut wall, mut waiting) = (Vec::new(), vec![first]);
        unseen.remove(first);
        while let Some(tile) = waiting.pop() {
            for &near in self.graph.neighbors(tile) {
                if !self.draft.undecided.contains(near) {
                    wall.push(near);
                } else if unseen.contains(near) {
                    unseen.remove(near);
                    waiting.push(near);
                }
            }
        }
        wall
    }

    /// A mine that some clue touches. Unless it was undecided at the checkpoint, that is given up.
    fn choose_breach(&mut self, mut wall: Vec<Tile>) -> Option<Tile> {
        let draft = &mut *self.draft;
        let is_clue = |&tile: &Tile| !draft.mines.contains(tile) && !draft.undecided.contains(tile);
        wall.retain(|&mine| self.graph.neighbors(mine).iter().any(is_clue));
        let is_recent = |mine: &Tile| draft.checkpoint.contains(*mine);
        draft.history.has_checkpoint &= wall.iter().any(is_recent);
        if draft.history.has_checkpoint {
            wall.retain(is_recent);
        }
        (!wall.is_empty()).then(|| wall[draft.rng.below(wall.len())])
    }
}
