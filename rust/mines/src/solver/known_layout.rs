//! Plays boards whose layouts are at hand, by the quickest form of the rules that suits the graph.

use std::ops::Range;

use super::decide::forced::Sought;
use super::decide::search::search_layout;
use super::local::{Reason, SolverState};
use super::logic::Logic;
use super::sets::SetSolver;
use super::stalls::play_in_rounds;
use crate::board::Minefield;
use crate::error::Result;
use crate::graph::tile_set::{TileSet, ones};
use crate::graph::{Graph, Tile};
use crate::work::Budget;

/// Where `single` logic was stuck: the level that led on, and the tiles that were decided by then.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stall {
    pub level: Logic,
    pub decided: usize,
    pub opened: usize,
}

/// How a play went.
#[derive(Debug, Clone, Default)]
pub struct Play {
    pub stalls: Vec<Stall>,
    pub undecided: usize,
    /// With sets, three for each stall: the undecided tiles, the open clues, and the tiles that its
    /// round left undecided.
    positions: Vec<u64>,
}

impl Play {
    /// Adds these stalls of another play on sets of so many words.
    fn copy(&mut self, other: &Self, stalls: Range<usize>, words: usize) {
        self.positions
            .extend(&other.positions[3 * words * stalls.start..3 * words * stalls.end]);
        self.stalls.extend(&other.stalls[stalls]);
    }

    pub fn stalls_of(&self, level: Logic) -> usize {
        self.stalls.iter().filter(|it| it.level == level).count()
    }
}

pub struct LayoutSolver<'g> {
    graph: &'g Graph,
    pub sets: Option<SetSolver>,
    /// Made when first needed.
    tallies: Option<(SolverState<'g>, Minefield)>,
    undecided: TileSet,
    play: Play,
}

impl<'g> LayoutSolver<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self {
            graph,
            sets: SetSolver::new(graph),
            tallies: None,
            undecided: TileSet::empty(graph.len()),
            play: Play::default(),
        }
    }

    pub fn graph(&self) -> &'g Graph {
        self.graph
    }

    pub fn tallies(&mut self) -> &mut SolverState<'g> {
        &mut self.tallies_and_minefield().0
    }

    /// Of the last solve on the tallies. There must have been one.
    pub fn deduction(&self, index: usize) -> (Reason, &[Tile]) {
        let (state, _) = self.tallies.as_ref().expect("the tallies have been used");
        state.deduction(index)
    }

    fn tallies_and_minefield(&mut self) -> &mut (SolverState<'g>, Minefield) {
        (self.tallies)
            .get_or_insert_with(|| (SolverState::new(self.graph), Minefield::empty(self.graph)))
    }

    /// Takes the last play, and leaves the room of another.
    pub fn swap_play(&mut self, other: &mut Play) {
        std::mem::swap(&mut self.play, other);
    }

    /// As `play_in_rounds`, from the first click.
    pub fn play(
        &mut self,
        mines: &TileSet,
        start: Tile,
        limit: Logic,
        budget: &mut Budget,
    ) -> Result<&Play> {
        self.replay(mines, start, limit, (&Play::default(), &[]), budget)
    }

    /// The same, where an earlier play was on mines that differed only on the `moved` tiles. It is
    /// followed until a clue touches one of those, and again once the two come to the same stall.
    pub fn replay(
        &mut self,
        mines: &TileSet,
        start: Tile,
        limit: Logic,
        (earlier, moved): (&Play, &[Tile]),
        budget: &mut Budget,
    ) -> Result<&Play> {
        let (graph, safe, words) = (
            self.graph,
            self.graph.len() - mines.len(),
            mines.words.len(),
        );
        let Some(sets) = &mut self.sets else {
            return self.play_by_tallies(mines, start, limit, budget);
        };
        let has = |set: &[u64], tile: &Tile| set[*tile as usize / 64] >> (tile % 64) & 1 == 1;
        let position = |stall: usize| {
            [0, 1, 2].map(|set| &earlier.positions[words * (3 * stall + set)..][..words])
        };
        let is_untouched = |&stall: &usize| {
            let [undecided, open, _] = position(stall);
            let is_unread =
                |tile: &Tile| graph.neighbors(*tile).iter().all(|near| !has(open, near));
            moved
                .iter()
                .all(|tile| has(undecided, tile) && is_unread(tile))
        };
        self.play.stalls.clear();
        self.play.positions.clear();
        if let Some(last) = (0..earlier.stalls.len()).take_while(is_untouched).last() {
            let [undecided, open, after] = position(last);
            self.play.copy(earlier, 0..last + 1, words);
            self.undecided.words.copy_from_slice(after);
            sets.rewind(mines, undecided, open);
            sets.resume(mines, &self.undecided, true);
        } else {
            self.undecided.fill(graph.len());
            self.undecided.remove(start);
            sets.resume(mines, &self.undecided, false);
        }
        self.play.undecided = loop {
            if sets.advance_singly() {
                break 0;
            }
            budget.spend(graph.len() / 64)?;
            let left = sets.left();
            let (undecided, mut level) = (left[0] + left[1], Logic::Pair);
            let decided = graph.len() - undecided;
            let is_here = |&stall: &usize| {
                let [undecided, open, _] = position(stall);
                undecided == sets.undecided()
                    && sets.open().eq(open.iter().copied())
                    && !moved.iter().any(|tile| has(undecided, tile))
            };
            let same = earlier.stalls.iter().position(|it| it.decided == decided);
            if let Some(stall) = same.filter(is_here) {
                self.play.copy(earlier, stall..earlier.stalls.len(), words);
                break earlier.undecided;
            }
            self.play
                .positions
                .extend(sets.undecided().iter().copied().chain(sets.open()));
            if limit < level || !sets.pair_round(left) {
                if limit < Logic::Deep {
                    break undecided;
                }
                self.undecided.words.copy_from_slice(sets.undecided());
                let found = search_layout(
                    Sought::All,
                    graph,
                    mines,
                    &self.undecided,
                    ones(sets.open()),
                    budget,
                )?;
                if found.is_empty() {
                    break undecided;
                }
                found
                    .iter()
                    .for_each(|&(tile, _)| self.undecided.remove(tile));
                sets.resume(mines, &self.undecided, true);
                level = Logic::Deep;
            }
            self.play.positions.extend(sets.undecided());
            self.play.stalls.push(Stall {
                level,
                decided,
                opened: safe - left[1],
            });
        };
        Ok(&self.play)
    }

    fn play_by_tallies(
        &mut self,
        mines: &TileSet,
        start: Tile,
        limit: Logic,
        budget: &mut Budget,
    ) -> Result<&Play> {
        let (graph, mut stalls) = (self.graph, Vec::new());
        let (state, minefield) = self.tallies_and_minefield();
        minefield.lay(graph, mines.iter());
        state.start(minefield, start);
        let note = |decided, level| {
            stalls.push(Stall {
                level,
                decided,
                opened: 0,
            })
        };
        play_in_rounds(state, minefield.clues(), limit, budget, note)?;
        let (mut opened, mut counted) = (0, 0);
        for stall in &mut stalls {
            let run = &state.trail()[std::mem::replace(&mut counted, stall.decided)..counted];
            opened += run.iter().filter(|&&tile| !mines.contains(tile)).count();
            stall.opened = opened;
        }
        self.play = Play {
            stalls,
            undecided: state.undecided(),
            positions: Vec::new(),
        };
        Ok(&self.play)
    }
}
