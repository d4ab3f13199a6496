//! For tests: random graphs that no tiling has. They are sparse, dense, lopsided or full of twins.

mod rules_agree;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::board::Minefield;
use crate::graph::{Graph, MAX_NEIGHBORS, Tile};
use crate::rng::Rng;

/// Their ends lie at and just past the ends of the words of a `TileSet`.
pub const SIZE_CLASSES: [RangeInclusive<usize>; 3] = [8..=128, 129..=256, 257..=520];

/// The first few graphs of a class have the sizes at its ends.
pub fn random_graph(class: &RangeInclusive<usize>, number: u64) -> Graph {
    let mut rng = Rng::new(number, *class.start() as u64);
    let tiles = match number {
        0..4 => *class.start(),
        4..8 => *class.end(),
        _ => class.start() + rng.below(class.end() - class.start()),
    };
    let mut lists = vec![BTreeSet::new(); tiles];
    let mut link = |a: usize, b: usize| {
        let (a, b) = (a % tiles, b % tiles);
        if a != b && lists[a].len().max(lists[b].len()) < MAX_NEIGHBORS {
            lists[a].insert(b as Tile);
            lists[b].insert(a as Tile);
        }
    };
    (0..tiles).for_each(|tile| link(tile, tile + 1));
    let (chords, reach) = match number % 4 {
        0 => (tiles, 4),
        _ => (2 * tiles + rng.below(4 * tiles), 5 + rng.below(10)),
    };
    for _ in 0..chords {
        let from = rng.below(tiles);
        link(from, from + 1 + rng.below(reach));
    }
    if number % 4 == 2 {
        for hub in (0..tiles).step_by(90) {
            (1..=MAX_NEIGHBORS).for_each(|step| link(hub, hub + step));
        }
    }
    if number % 4 == 3 {
        (0..tiles - 1)
            .step_by(9)
            .for_each(|tile| make_twins(&mut lists, tile, tile + 1));
    }
    Graph::from_lists(lists).unwrap()
}

/// One tile in so many is a mine, but never tile 0.
pub fn random_mines(graph: &Graph, one_in: usize, seed: u64) -> Minefield {
    let mut rng = Rng::new(seed, 0);
    let is_mine = |tile| tile > 0 && rng.below(one_in) == 0;
    Minefield::new(graph, &Vec::from_iter(graph.tiles().map(is_mine)))
}

fn make_twins(lists: &mut [BTreeSet<Tile>], first: usize, second: usize) {
    for near in &lists[first] | &lists[second] {
        for twin in [first, second] {
            if near as usize != twin {
                lists[twin].insert(near);
                lists[near as usize].insert(twin as Tile);
            }
        }
    }
}
