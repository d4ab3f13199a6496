//! Which tiles have [twins](Graph::twins), and what that means for random mines.

use std::iter::successors;

use crate::graph::{Graph, Tile};

/// The odds of an even chance.
pub const EVEN_ODDS: usize = 1 << 16;

#[derive(Default)]
pub struct Twins {
    counts: Vec<u8>,
    /// Empty if no tile has a twin.
    next: Vec<Tile>,
    /// The odds of a mine at which layouts that part no twins have the right count, if there are
    /// any twins. A pair of them is mined with those odds squared.
    pub odds: Option<usize>,
    /// About how many mines fall on them.
    pub mines: usize,
}

impl Twins {
    pub fn new(graph: &Graph, mines: usize) -> Self {
        // Twins have the same sum, and few other neighbors do.
        let sum = |tile| (graph.neighbors(tile).iter()).fold(tile, |sum, &it| sum.wrapping_add(it));
        let sums: Vec<Tile> = graph.tiles().map(sum).collect();
        let (mut counts, mut next) = (vec![0; graph.len()], Vec::new());
        for tile in graph.tiles() {
            let is_alike = |near: &Tile| sums[*near as usize] == sums[tile as usize];
            if counts[tile as usize] > 0 || !graph.neighbors(tile).iter().any(is_alike) {
                continue;
            }
            let set: Vec<Tile> = [tile].into_iter().chain(graph.twins(tile)).collect();
            if set.len() > 1 && next.is_empty() {
                next.extend(graph.tiles());
            }
            for (at, &twin) in set.iter().enumerate().filter(|_| set.len() > 1) {
                counts[twin as usize] = set.len() as u8 - 1;
                next[twin as usize] = set[(at + 1) % set.len()];
            }
        }
        let twinned = counts.iter().filter(|&&count| count > 0).count();
        Self {
            odds: (twinned > 0).then(|| odds(graph.len() - twinned, twinned, mines)),
            mines: mines * twinned / graph.len(),
            counts,
            next,
        }
    }

    #[inline(always)]
    pub fn count(&self, tile: Tile) -> usize {
        self.counts[tile as usize].into()
    }

    /// The next of its set, in a ring.
    #[inline(always)]
    pub fn after(&self, tile: Tile) -> Tile {
        self.next.get(tile as usize).copied().unwrap_or(tile)
    }

    /// The tile and its twins.
    #[inline(always)]
    pub fn set_of(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        successors(Some(tile), |&it| Some(self.after(it))).take(1 + self.count(tile))
    }
}

/// Finds `Twins::odds` by bisection, for so many tiles with no twin and so many with some.
fn odds(single: usize, twinned: usize, mines: usize) -> usize {
    let expected_mines = |odds: usize| {
        let of_set = odds * odds / EVEN_ODDS;
        single * odds / (EVEN_ODDS + odds) + twinned * of_set / (EVEN_ODDS + of_set)
    };
    let bits = (0..EVEN_ODDS.ilog2()).rev().map(|bit| 1 << bit);
    bits.fold(0, |odds, bit| match expected_mines(odds | bit) < mines {
        true => odds | bit,
        false => odds,
    })
}
