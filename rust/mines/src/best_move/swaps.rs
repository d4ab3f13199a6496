//! Fifty-fifties, present and to come.
//!
//! A *swap* is two equally large sets of tiles, such that mines on one and none on the other give
//! every revealed clue the same number as the reverse. Only a few hidden tiles, its *witnesses*,
//! would show a difference. If those are all mines, no clue will ever tell the two apart, and half
//! of such games are lost.

use super::analysis::{Analysis, rounded};
use crate::graph::Tile;

/// A swap grows past this size only where a clue leaves it no choice.
const FREE_SIZE: usize = 4;
const MAX_SIZE: usize = 24;
const MAX_WITNESSES: usize = 3;
const STEPS_PER_START: usize = 200;
/// Rarer swaps are not worth counting.
const LEAST_CHANCE: f64 = 0.003;
const MAX_SWAPS: usize = 32;

pub struct Swap {
    /// One of its two states, `true` for a mine.
    pub members: Vec<(Tile, bool)>,
    pub witnesses: Vec<Tile>,
    /// A rough chance of that state, with mines on the witnesses.
    estimate: f64,
}

/// The likeliest swaps that hold one of the `starts`.
pub fn swaps(analysis: &Analysis, starts: impl Iterator<Item = Tile>) -> Vec<Swap> {
    let mut search = SwapSearch {
        analysis,
        members: Vec::new(),
        is_taken: vec![false; analysis.graph.len()],
        difference: vec![0; analysis.graph.len()],
        steps_left: 0,
        found: Vec::new(),
    };
    for start in starts {
        search.steps_left = STEPS_PER_START;
        search.with(start, true);
        search.is_taken[start as usize] = true;
    }
    let mut found = search.found;
    found.sort_by_key(|swap| -rounded(swap.estimate));
    found.truncate(MAX_SWAPS);
    found
}

struct SwapSearch<'p> {
    analysis: &'p Analysis<'p>,
    members: Vec<(Tile, bool)>,
    /// The members, and the starts whose swaps have all been found.
    is_taken: Vec<bool>,
    /// How much more each tile shows in this state than in the other.
    difference: Vec<i8>,
    steps_left: usize,
    found: Vec<Swap>,
}

impl SwapSearch<'_> {
    fn with(&mut self, tile: Tile, mine: bool) {
        if self.steps_left == 0 || self.is_taken[tile as usize] {
            return;
        }
        self.steps_left -= 1;
        let change = if mine { 1 } else { -1 };
        self.members.push((tile, mine));
        self.mark(tile, change, true);
        self.grow();
        self.mark(tile, -change, false);
        self.members.pop();
    }

    fn mark(&mut self, tile: Tile, change: i8, is_taken: bool) {
        self.is_taken[tile as usize] = is_taken;
        for &near in self.analysis.graph.neighbors(tile) {
            self.difference[near as usize] += change;
        }
    }

    /// The tiles that would show a difference, some of them more than once.
    fn differing(&self) -> impl Iterator<Item = Tile> {
        let around = |&(tile, _): &(Tile, bool)| self.analysis.graph.neighbors(tile);
        let near = self.members.iter().flat_map(around).copied();
        near.filter(|&tile| self.difference[tile as usize] != 0)
    }

    fn grow(&mut self) {
        let (analysis, size) = (self.analysis, self.members.len());
        let options = |clue: Tile| {
            let around = analysis.undecided_around(clue);
            around.filter(|&tile| !self.is_taken[tile as usize]).count()
        };
        let upset = self.differing().filter(|&tile| analysis.has_clue(tile));
        if let Some((options, clue)) = upset.map(|clue| (options(clue), clue)).min() {
            if size < FREE_SIZE || (options == 1 && size < MAX_SIZE) {
                let mine = self.difference[clue as usize] < 0;
                (analysis.undecided_around(clue)).for_each(|tile| self.with(tile, mine));
            }
            return;
        }
        let mines = self.members.iter().filter(|&&(_, mine)| mine).count();
        if 2 * mines == size {
            self.record();
        }
        if size < FREE_SIZE {
            for tile in analysis.undecided_around(self.members[0].0) {
                let around = analysis.graph.neighbors(tile);
                if self.members[1..].iter().all(|(it, _)| around.contains(it)) {
                    self.with(tile, 2 * mines <= size);
                }
            }
        }
    }

    fn record(&mut self) {
        let analysis = self.analysis;
        let mut witnesses = Vec::new();
        for tile in self.differing().filter(|&tile| analysis.is_undecided(tile)) {
            if !witnesses.contains(&tile) && self.members.iter().all(|&(it, _)| it != tile) {
                if witnesses.len() == MAX_WITNESSES {
                    return;
                }
                witnesses.push(tile);
            }
        }
        let risks = self.members.iter().map(|&(tile, _)| analysis.risk(tile));
        let rarest = risks.fold(1.0, f64::min);
        let estimate = (witnesses.iter()).fold(rarest, |chance, &it| chance * analysis.risk(it));
        let mut members = self.members.clone();
        members.sort_unstable();
        if estimate >= LEAST_CHANCE && self.found.iter().all(|swap| swap.members != members) {
            self.found.push(Swap {
                members,
                witnesses,
                estimate,
            });
        }
    }
}
