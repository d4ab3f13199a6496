//! A board in the making. All that is known of it is here, so any solver can take it further.

use super::clues::MINED;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::rng::Rng;

/// What the repair of one layout has been through.
#[derive(Clone, Copy, Default)]
pub struct History {
    /// The mines laid, less those lifted.
    pub surplus: isize,
    pub stalls: usize,
    /// The zeros that edits have added, less those that they took away.
    pub zeros: i32,
    pub rewinds: usize,
    /// How often it was walled in.
    pub walls: usize,
    pub has_checkpoint: bool,
    pub has_deep_step: bool,
}

/// How far the 3BV of a repaired board has been brought to its aim.
#[derive(Clone, Copy, Default)]
pub struct Polish {
    pub aim: i32,
    pub bbbv: i32,
    pub trials: i32,
}

/// How the best layout so far fell short, which tells what would help after a timeout.
#[derive(Clone, Copy)]
pub enum Nearest {
    NeededAGuess,
    TooEasy,
    /// It had only so many stalls.
    Stalls(usize),
}

#[derive(Clone)]
pub struct Draft {
    pub rng: Rng,
    pub start: Tile,
    /// How many layouts have been drawn for it.
    pub tries: usize,
    /// How near those layouts came to the request.
    pub nearest: Nearest,
    pub mines: TileSet,
    /// How far its solve has come.
    pub undecided: TileSet,
    /// At a stall, the clues that have undecided neighbors.
    pub open: TileSet,
    /// The tiles that were undecided at an earlier stall. No others have been edited since.
    pub checkpoint: TileSet,
    pub history: History,
    /// The mined neighbors of each tile. Empty until they are needed, as for most they never are.
    pub clues: Vec<u8>,
    /// The tiles toggled since the last stall.
    pub edits: Vec<Tile>,
    /// Whether `undecided` was changed outside the solver, which must then resume from it.
    pub has_jumped: bool,
    /// Whether it is known to need a guess, even if the rules could go on.
    pub is_hopeless: bool,
    /// Whether it is solved by `single` logic alone until that is stuck.
    pub is_held_to_singles: bool,
    /// The tiles that the last deep step decided.
    pub deep_step: Vec<Tile>,
    /// The mines and the `clues` before the first edit. Only the polish needs them.
    pub original: TileSet,
    pub original_clues: Vec<u8>,
    pub polish: Polish,
    /// The tiles that the polish has toggled on trial.
    pub trial: Vec<Tile>,
}

impl Draft {
    pub fn new(graph: &Graph) -> Self {
        let none = TileSet::empty(graph.len());
        Self {
            rng: Rng::new(0, 0),
            start: 0,
            tries: 0,
            nearest: Nearest::NeededAGuess,
            original: none.clone(),
            original_clues: Vec::new(),
            undecided: none.clone(),
            open: none.clone(),
            checkpoint: none.clone(),
            mines: none,
            history: History::default(),
            clues: Vec::new(),
            edits: Vec::new(),
            has_jumped: true,
            is_hopeless: false,
            is_held_to_singles: false,
            polish: Polish::default(),
            trial: Vec::new(),
            deep_step: Vec::new(),
        }
    }

    /// Takes `mines` for a new layout, of which nothing is known.
    pub fn forget_layout(&mut self, graph: &Graph) {
        (self.history, self.polish) = Default::default();
        self.trial.clear();
        self.clues.clear();
        self.is_hopeless = false;
        self.restart(graph);
    }

    /// Goes back to the first click.
    #[inline(always)]
    pub fn restart(&mut self, graph: &Graph) {
        self.undecided.fill(graph.len());
        self.undecided.remove(self.start);
        (self.history.has_checkpoint, self.has_jumped) = (false, true);
    }

    /// How many zeros toggling this tile would add. The clues must be counted.
    #[inline(always)]
    pub fn zeros_added_by(&self, graph: &Graph, tile: Tile) -> i32 {
        let clues = &self.clues[..];
        let is_mine = clues[tile as usize] >= MINED;
        let turns = |near: &Tile| i32::from(clues[*near as usize] == u8::from(is_mine));
        let around: i32 = graph.neighbors(tile).iter().map(turns).sum();
        let zeros = around + i32::from(clues[tile as usize].is_multiple_of(MINED));
        if is_mine { zeros } else { -zeros }
    }

    /// Lays or lifts a mine, once the clues are counted. Returns the zeros that this added.
    #[inline(always)]
    pub fn toggle(&mut self, graph: &Graph, tile: Tile) -> i32 {
        let was_mine = self.mines.contains(tile);
        let change = if was_mine { -1 } else { 1 };
        self.mines.toggle(tile);
        self.history.surplus += isize::from(change);
        self.edits.push(tile);
        let clues = &mut self.clues[..];
        clues[tile as usize] ^= MINED;
        let mut turned = i32::from(clues[tile as usize].is_multiple_of(MINED));
        for &near in graph.neighbors(tile) {
            let clue = &mut clues[near as usize];
            turned += i32::from(*clue == u8::from(was_mine));
            *clue = clue.wrapping_add_signed(change);
        }
        -i32::from(change) * turned
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Minefield;
    use crate::deal::clues::clues_of;
    use crate::testing::{SIZE_CLASSES, random_graph};

    #[test]
    fn a_toggle_adds_the_zeros_that_were_foreseen() {
        for seed in 0..12 {
            let (graph, mut rng) = (&random_graph(&SIZE_CLASSES[0], seed), Rng::new(seed, 0));
            let (mut draft, mut minefield) = (Draft::new(graph), Minefield::empty(graph));
            draft.clues = clues_of(&minefield);
            let zeros = |of: &Minefield| graph.tiles().filter(|&it| of.is_zero(it)).count() as i32;
            // A few tiles, so that mines are lifted too, and zeros remain.
            let tiles = [(); 6].map(|()| rng.below(graph.len()) as Tile);
            for tile in (0..100).map(|_| tiles[rng.below(tiles.len())]) {
                let before = zeros(&minefield);
                minefield.toggle(graph, tile);
                let added = zeros(&minefield) - before;
                assert_eq!(draft.zeros_added_by(graph, tile), added);
                assert_eq!(draft.toggle(graph, tile), added);
                assert_eq!(draft.clues, clues_of(&minefield));
            }
        }
    }
}
