//! Counts the mined neighbors of every tile of a layout.

use std::collections::BTreeMap;

use crate::graph::cache::CACHED_TILES;
use crate::graph::tile_set::{TileSet, ones};
use crate::graph::{Graph, Tile};

/// Marks a mine among the clues, so that one look tells both.
pub const MINED: u8 = 128;
const TILES_READ_AHEAD: usize = 2048;
/// Counting one mine takes as long as so many tiles of a diagonal.
const TILES_PER_MINE: usize = 100;
/// And so does beginning on a diagonal.
const TILES_PER_DIAGONAL: usize = 256;

/// On a grid, the numbers of neighbors differ in only a few ways: its adjacency matrix has a few
/// diagonals. Whole runs of tiles are then counted at once. The default counts mine by mine.
#[derive(Default)]
pub struct ClueCounter {
    /// For each difference, whether each tile neighbors the one that is so much higher.
    diagonals: BTreeMap<usize, Vec<bool>>,
}

impl ClueCounter {
    /// The quicker kind for about so many mines.
    pub fn new(graph: &Graph, mines: usize) -> Self {
        let (tiles, mut diagonals) = (graph.len(), BTreeMap::new());
        let most = TILES_PER_MINE * mines / (tiles + TILES_PER_DIAGONAL);
        for (tile, &near) in graph.sources().zip(graph.targets()) {
            if let Some(apart) = near.checked_sub(tile).map(|it| it as usize) {
                let new = || vec![false; tiles - apart];
                diagonals.entry(apart).or_insert_with(new)[tile as usize] = true;
            }
            if diagonals.len() > most || tiles > CACHED_TILES {
                return Self::default();
            }
        }
        Self { diagonals }
    }

    /// Fills `clues`, which must be empty. `mask` is room for an entry for each tile.
    pub fn count(&self, graph: &Graph, mines: &TileSet, mask: &mut [bool], clues: &mut Vec<u8>) {
        if self.diagonals.is_empty() {
            clues.resize(graph.len(), 0);
            return count_each(graph, mines, clues);
        }
        mines.write_mask(mask);
        clues.extend(mask.iter().map(|&is_mine| MINED * u8::from(is_mine)));
        for (&apart, links) in &self.diagonals {
            add_linked(clues, &mask[apart..], links);
            add_linked(&mut clues[apart..], mask, links);
        }
    }
}

fn add_linked(clues: &mut [u8], mines: &[bool], links: &[bool]) {
    for ((clue, &is_mine), &is_linked) in clues.iter_mut().zip(mines).zip(links) {
        *clue += u8::from(is_mine & is_linked);
    }
}

fn count_each(graph: &Graph, mines: &TileSet, clues: &mut [u8]) {
    let stretches = mines.words.chunks(TILES_READ_AHEAD / 64);
    for (first, words) in (0..).step_by(TILES_READ_AHEAD).zip(stretches) {
        graph.read_ahead(first..graph.len().min(first + TILES_READ_AHEAD));
        for mine in ones(words.iter().copied()).map(|it| first as Tile + it) {
            clues[mine as usize] += MINED;
            for &near in graph.neighbors(mine) {
                clues[near as usize] += 1;
            }
        }
    }
}

/// A minefield's clues, in the form that a draft holds them.
#[cfg(test)]
pub fn clues_of(minefield: &crate::board::Minefield) -> Vec<u8> {
    let tiles = minefield.clues().iter().zip(minefield.mines());
    (tiles.map(|(clue, &is_mine)| clue + MINED * u8::from(is_mine))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Minefield;
    use crate::rng::Rng;
    use crate::testing::{SIZE_CLASSES, random_graph};

    #[test]
    fn both_kinds_count_as_the_minefield_does() {
        let long = TILES_READ_AHEAD..=3 * TILES_READ_AHEAD;
        for (class, seed) in itertools::iproduct!(SIZE_CLASSES.iter().chain([&long]), 0..12) {
            let (graph, mut rng) = (&random_graph(class, seed), Rng::new(seed, 0));
            let mines: Vec<bool> = graph.tiles().map(|_| rng.below(3) == 0).collect();
            let (set, mut room) = (TileSet::from_mask(&mines), vec![false; graph.len()]);
            for (about, by_diagonals) in [(0, false), (100 * graph.len(), true)] {
                let (counter, mut clues) = (ClueCounter::new(graph, about), Vec::new());
                assert_eq!(counter.diagonals.is_empty(), !by_diagonals);
                counter.count(graph, &set, &mut room, &mut clues);
                assert_eq!(clues, clues_of(&Minefield::new(graph, &mines)));
            }
        }
    }
}
