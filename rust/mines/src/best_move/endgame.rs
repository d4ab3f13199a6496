//! The whole game tree of a position with few layouts: in how many of them can one still win?
//!
//! A tile is *dead* if it shows the same number in every layout in which it is safe. Opening it
//! tells nothing that could not be assumed for free, so only living tiles need be tried.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::rng::scramble;
use crate::work::Budget;

/// Tiles are surveyed so many at a time, which compiles to vector instructions.
const LANES: usize = 16;
const MINE: u8 = u8::MAX;

/// A layout's index.
type Layout = u16;
/// Where a set of layouts begins and ends in `Endgame::sets`.
type Set = (usize, usize);

/// Which moves are tried after the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    /// All, so that the wins are those of best play.
    Full,
    /// Only the safest living tile, and the first of equals. That reaches many more layouts.
    Safest,
}

/// A tile's place in `Endgame::tiles`, and the layouts of some set in which it is safe.
#[derive(Clone, Copy)]
struct Candidate {
    column: usize,
    safe: usize,
}

/// The wins in some set of layouts: exactly so many, or at most.
#[derive(Clone, Copy)]
struct Known {
    wins: usize,
    is_exact: bool,
}

pub struct Endgame {
    tiles: Vec<Tile>,
    /// For each layout, what each tile shows, less the mines that all layouts share.
    shown: Vec<[u8; LANES]>,
    blocks: usize,
    /// A set of layouts is known by the exclusive or of these.
    marks: Vec<u128>,
    known: FxHashMap<u128, Known>,
    breadth: Breadth,
    steps_left: usize,
    /// These three are stacks, with a stretch for each level of the search.
    moves: Vec<Candidate>,
    branches: Vec<Set>,
    sets: Vec<Layout>,
}

impl Endgame {
    /// `tiles` are those that may be opened, in order. The search ends in `TooTangled` if it takes
    /// more than `steps`.
    pub fn new(
        graph: &Graph,
        tiles: Vec<Tile>,
        layouts: &[Vec<Tile>],
        breadth: Breadth,
        steps: usize,
    ) -> Self {
        let blocks = tiles.len().div_ceil(LANES);
        let column = |tile: &Tile| tiles.binary_search(tile).ok();
        let around = |&tile: &Tile| graph.neighbors(tile).iter().filter_map(column).collect();
        let around: Vec<Vec<usize>> = tiles.iter().map(around).collect();
        let mut shown = vec![[0; LANES]; blocks * layouts.len()];
        for (row, mines) in shown.chunks_mut(blocks).zip(layouts) {
            let row = row.as_flattened_mut();
            for mine in mines.iter().filter_map(column) {
                row[mine] = MINE;
                for &near in &around[mine] {
                    row[near] = row[near].saturating_add(1);
                }
            }
        }
        let mark = |at: u64| u128::from(scramble(2 * at)) << 64 | u128::from(scramble(2 * at + 1));
        Self {
            tiles,
            shown,
            blocks,
            marks: (0..layouts.len() as u64).map(mark).collect(),
            known: FxHashMap::default(),
            breadth,
            steps_left: steps,
            moves: Vec::new(),
            branches: Vec::new(),
            sets: (0..layouts.len() as Layout).collect(),
        }
    }

    pub fn layouts(&self) -> usize {
        self.marks.len()
    }

    /// The tile that wins in the most layouts, and in how many. Of equals it is the safest.
    pub fn best(&mut self, budget: &mut Budget) -> Result<(Tile, usize)> {
        let all = (0, self.layouts());
        let (wins, column) = self.search(all, 0, budget)?;
        let mined = |&column: &usize| {
            self.sets
                .iter()
                .filter(|&&it| self.shows(it, column) == MINE)
                .count()
        };
        let safest = || (0..self.tiles.len()).min_by_key(mined);
        Ok((self.tiles[column.or_else(safest).unwrap_or(0)], wins))
    }

    /// The wins if this tile is opened next.
    pub fn wins_after(&mut self, tile: Tile, budget: &mut Budget) -> Result<usize> {
        match self.tiles.binary_search(&tile) {
            Ok(column) => self.open((0, self.layouts()), column, 0, budget),
            Err(_) => Ok(0),
        }
    }

    fn shows(&self, layout: Layout, column: usize) -> u8 {
        self.shown.as_flattened()[usize::from(layout) * self.blocks * LANES + column]
    }

    /// Whether a tile that is safe in both layouts tells them apart.
    fn differ_safely(&self, one: Layout, other: Layout) -> bool {
        let row =
            |layout| self.shown[usize::from(layout) * self.blocks..][..self.blocks].as_flattened();
        let pairs = row(one).iter().zip(row(other));
        pairs.fold(false, |any, (&a, &b)| any | (a != b) & (a.max(b) != MINE))
    }

    /// The wins in a stretch of `sets`. A result of `to_beat` or less is only an upper bound.
    fn wins(&mut self, set: Set, to_beat: usize, budget: &mut Budget) -> Result<usize> {
        let size = set.1 - set.0;
        if size == 1 || size <= to_beat {
            return Ok(size);
        } else if size == 2 {
            return Ok(1 + usize::from(self.differ_safely(self.sets[set.0], self.sets[set.0 + 1])));
        }
        let marks = self.sets[set.0..set.1].iter();
        let key = marks.fold(0, |sum, &layout| sum ^ self.marks[usize::from(layout)]);
        match self.known.get(&key) {
            Some(known) if known.is_exact || known.wins <= to_beat => return Ok(known.wins),
            _ => {}
        }
        let (wins, _) = self.search(set, to_beat, budget)?;
        let is_exact = wins > to_beat;
        self.known.insert(key, Known { wins, is_exact });
        Ok(wins)
    }

    /// As `wins`, with the column of the best living tile, if there is any.
    fn search(
        &mut self,
        set: Set,
        to_beat: usize,
        budget: &mut Budget,
    ) -> Result<(usize, Option<usize>)> {
        let size = set.1 - set.0;
        let steps = (size + LANES) * self.blocks;
        self.steps_left = (self.steps_left.checked_sub(steps)).ok_or(Error::TooTangled)?;
        budget.spend(steps / LANES)?;
        let first = self.moves.len();
        self.list_moves(set);
        if self.breadth == Breadth::Safest && size < self.layouts() {
            self.moves.truncate(first + 1);
        }
        // With no living tile, nothing more can be learned, and one can only bet on one layout.
        let (mut best, mut column) = (1, None);
        for at in first..self.moves.len() {
            let next = self.moves[at];
            let bar = column.map_or(to_beat, |_| to_beat.max(best));
            if next.safe <= bar {
                best = best.max(next.safe);
                break;
            }
            let wins = self.open(set, next.column, bar, budget)?;
            if wins > bar {
                column = Some(next.column);
            }
            best = best.max(wins);
        }
        self.moves.truncate(first);
        Ok((best, column))
    }

    /// Adds the living tiles to `moves`, the safest first, or just one that is always safe.
    fn list_moves(&mut self, set: Set) {
        let (first, layouts) = (self.moves.len(), &self.sets[set.0..set.1]);
        for block in 0..self.blocks {
            let (mut lowest, mut beyond, mut mined) = ([MINE; LANES], [0u8; LANES], [0u16; LANES]);
            for run in layouts.chunks(u8::MAX.into()) {
                let mut in_run = [0u8; LANES];
                for &layout in run {
                    let row = &self.shown[usize::from(layout) * self.blocks + block];
                    for lane in 0..LANES {
                        lowest[lane] = lowest[lane].min(row[lane]);
                        beyond[lane] = beyond[lane].max(row[lane].wrapping_add(1));
                        in_run[lane] += u8::from(row[lane] == MINE);
                    }
                }
                (0..LANES).for_each(|lane| mined[lane] += u16::from(in_run[lane]));
            }
            for lane in (0..LANES).filter(|&lane| beyond[lane].saturating_sub(lowest[lane]) > 1) {
                if mined[lane] == 0 {
                    self.moves.truncate(first);
                }
                self.moves.push(Candidate {
                    column: block * LANES + lane,
                    safe: layouts.len() - usize::from(mined[lane]),
                });
                if mined[lane] == 0 {
                    return;
                }
            }
        }
        self.moves[first..].sort_unstable_by_key(|next| (Reverse(next.safe), next.column));
    }

    /// The wins after opening a tile. A result of `to_beat` or less is only an upper bound.
    fn open(
        &mut self,
        set: Set,
        column: usize,
        to_beat: usize,
        budget: &mut Budget,
    ) -> Result<usize> {
        let (first, mut present) = (self.sets.len(), 0u128);
        for &layout in &self.sets[set.0..set.1] {
            present |= 1 << (self.shows(layout, column) & 127);
        }
        // The top bit stands for a mine.
        present &= u128::MAX >> 1;
        let first_branch = self.branches.len();
        while present != 0 {
            let (number, start) = (present.trailing_zeros() as u8, self.sets.len());
            present &= present - 1;
            self.sets.extend_from_within(set.0..set.1);
            let mut end = start;
            for at in set.0..set.1 {
                let layout = self.sets[at];
                self.sets[end] = layout;
                end += usize::from(self.shows(layout, column) == number);
            }
            self.sets.truncate(end);
            self.branches.push((start, end));
        }
        // The small sets are cheap, and what they lose may spare a search of the large ones.
        self.branches[first_branch..].sort_unstable_by_key(|&(start, end)| (end - start, start));
        let mut bound = self.sets.len() - first;
        for at in first_branch..self.branches.len() {
            let branch = self.branches[at];
            let others = bound - (branch.1 - branch.0);
            bound = others + self.wins(branch, to_beat.saturating_sub(others), budget)?;
            if bound <= to_beat {
                break;
            }
        }
        self.branches.truncate(first_branch);
        self.sets.truncate(first);
        Ok(bound)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::rng::Rng;
    use crate::testing::random_graph;

    /// The layouts in which a tile is safe, by the number that it shows.
    fn split(graph: &Graph, layouts: &[Vec<Tile>], tile: Tile) -> Vec<Vec<Vec<Tile>>> {
        let safe = layouts
            .iter()
            .filter(|mines| !mines.contains(&tile))
            .cloned();
        let around = || graph.neighbors(tile).iter();
        let by_number =
            safe.into_group_map_by(|mines| around().filter(|it| mines.contains(it)).count());
        by_number.into_values().collect()
    }

    fn wins_by_safest(graph: &Graph, branches: &[Vec<Vec<Tile>>]) -> usize {
        let wins = |layouts: &Vec<Vec<Tile>>| {
            let splits = graph.tiles().map(|tile| split(graph, layouts, tile));
            let living = splits.filter(|split| split.len() > 1);
            let safest = living.min_by_key(|split| Reverse(split.concat().len()));
            safest.map_or(1, |split| wins_by_safest(graph, &split))
        };
        branches.iter().map(wins).sum()
    }

    #[test]
    fn the_narrow_search_counts_the_wins_of_the_safest_tiles() {
        let (budget, mut short_of_best) = (&mut Budget::unlimited(), 0);
        for number in 0..30 {
            let (graph, mut rng) = (random_graph(&(8..=12), number), Rng::new(number, 0));
            let all = graph.tiles().combinations(4);
            let layouts = all.filter(|_| rng.below(3) == 0).collect_vec();
            let endgame = |breadth| {
                Endgame::new(
                    &graph,
                    graph.tiles().collect(),
                    &layouts,
                    breadth,
                    usize::MAX,
                )
            };
            let (mut narrow, mut most) = (endgame(Breadth::Safest), 1);
            let (best, wins) = narrow.best(budget).unwrap();
            for tile in graph.tiles() {
                let branches = split(&graph, &layouts, tile);
                let plain = wins_by_safest(&graph, &branches);
                assert_eq!(
                    narrow.wins_after(tile, budget).unwrap(),
                    plain,
                    "graph {number}"
                );
                assert!(tile != best || plain == wins, "graph {number}");
                most = most.max(plain * usize::from(branches.len() > 1));
            }
            assert_eq!(wins, most, "graph {number}");
            short_of_best += usize::from(wins < endgame(Breadth::Full).best(budget).unwrap().1);
        }
        assert!(
            short_of_best >= 3,
            "only {short_of_best} tell the searches apart"
        );
    }
}
