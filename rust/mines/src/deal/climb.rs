//! Makes a guess-free board harder: moves one mine, plays the board afresh, and keeps the move
//! unless that made it easier or in need of a guess.

use std::iter::once;

use itertools::Itertools;

use crate::board::{Minefield, flood};
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::rng::Rng;
use crate::solver::{Logic, SolverState, play_in_rounds};
use crate::work::Budget;

// A board scores for each stall of the wanted level, and by the square root of each run of tiles
// between two stalls of any level. The roots favor boards that are hard throughout, and lead on
// where no single move adds a stall.
const PAIR_STALL_SCORE: usize = 100;
const DEEP_STALL_SCORE: usize = 500;
const RUN_SCORE: usize = 10;
/// A move may lose up to so much, which lets the climb leave a local peak.
const TOLERATED_LOSS: usize = 10;

/// A climb that gains no stall in so many moves for each tile has got stuck.
const FRUITLESS_MOVES_PER_TILE: usize = 60;
/// After so many boards in a row that the judge refuses, the climb goes back to its best.
const REFUSALS_TO_TURN_BACK: usize = 4;

// Effort is counted in looks at a neighbor. A round of pairs takes about so many times the square
// of the mean neighbors, a search as many for each tile of its frontier, and judging for each link.
const PAIR_ROUND_EFFORT: usize = 5;
const SEARCH_EFFORT: usize = 2;
const JUDGING_EFFORT: usize = 40;

/// An early stall is sought among so many tiles around the first click, where the frontier is short.
const NEAR_TILES: usize = 80;
// Until there is one, a board scores for each early stall, for each tile by which its first stall
// comes sooner, and likewise for a deep one that is near. With one, it beats any board without.
const EARLY_STALL_SCORE: usize = 10;
const SOONER_SCORE: usize = 3;
const DEEP_SOONER_SCORE: usize = 2;
const IN_TIME_SCORE: usize = 1 << 30;

/// Asks for a deep stall before a third of the safe tiles are open.
pub struct EarlyStall {
    near: Vec<Tile>,
}

impl EarlyStall {
    pub fn after(graph: &Graph, start: Tile) -> Self {
        let (mut near, mut is_new) = (Vec::new(), vec![true; graph.len()]);
        let visit = |tile: Tile| std::mem::take(&mut is_new[tile as usize]);
        flood(graph, start, &mut near, |_| true, visit);
        near.truncate(NEAR_TILES);
        Self { near }
    }
}

/// Says whether a board that has gained a stall may be kept.
pub type Judge<'j> = dyn Fn(&Minefield, &mut Budget) -> Result<bool> + 'j;

pub struct Climb<'c, 'g> {
    pub state: &'c mut SolverState<'g>,
    /// The first click, and any other tiles that must stay safe.
    pub spared: &'c [Tile],
    pub level: Logic,
    pub wanted: usize,
    pub judge: &'c Judge<'c>,
    /// The effort that is left. It is counted in steps, and so is the same on every machine.
    pub effort: usize,
    /// With this, a board's stalls count only if it has such a one.
    pub early: Option<EarlyStall>,
    pub rng: &'c mut Rng,
    /// The most stalls reached so far, kept here so that they outlast a timeout.
    pub most_stalls: &'c mut usize,
}

/// A board that logic of the level clears, and its stalls of that level.
pub struct RatedBoard {
    pub minefield: Minefield,
    pub stalls: usize,
}

impl Climb<'_, '_> {
    /// The best board that is reached from this one, which `pair` logic must clear.
    pub fn run(&mut self, mut minefield: Minefield, budget: &mut Budget) -> Result<RatedBoard> {
        let graph = self.state.graph();
        let (mut score, stalls) = self.rate(&minefield, budget)?.unwrap_or_default();
        let mut best = self.record(&minefield, stalls);
        let (mut best_score, mut mines) = (score, Vec::from_iter(minefield.tiles_with(true)));
        let (mut fruitless, mut refusals, mut moved) = (0, 0, Vec::new());
        while best.stalls < self.wanted
            && self.effort > 0
            && fruitless < FRUITLESS_MOVES_PER_TILE * graph.len()
        {
            fruitless += 1;
            budget.spend(1)?;
            self.effort -= 1;
            if !self.choose_move(&minefield, &mines, best.stalls == 0, &mut moved) {
                continue;
            }
            moved
                .iter()
                .for_each(|&tile| _ = minefield.toggle(graph, tile));
            let least = score.saturating_sub(self.rng.below(TOLERATED_LOSS + 1));
            let mut rating = self
                .rate(&minefield, budget)?
                .filter(|&(score, _)| score >= least);
            if let Some((score, stalls)) = rating.filter(|&(_, stalls)| stalls > best.stalls) {
                self.effort = self
                    .effort
                    .saturating_sub(JUDGING_EFFORT * graph.targets().len());
                if (self.judge)(&minefield, budget)? {
                    best = self.record(&minefield, stalls);
                    (best_score, fruitless, refusals) = (score, 0, 0);
                } else {
                    (rating, refusals) = (None, refusals + 1);
                }
            }
            match rating {
                Some((new, _)) => score = new,
                None if refusals == REFUSALS_TO_TURN_BACK => {
                    (minefield, score, refusals) = (best.minefield.clone(), best_score, 0);
                }
                None => {
                    moved
                        .iter()
                        .for_each(|&tile| _ = minefield.toggle(graph, tile));
                    continue;
                }
            }
            mines = Vec::from_iter(minefield.tiles_with(true));
        }
        Ok(best)
    }

    fn record(&mut self, minefield: &Minefield, stalls: usize) -> RatedBoard {
        *self.most_stalls = stalls.max(*self.most_stalls);
        RatedBoard {
            minefield: minefield.clone(),
            stalls,
        }
    }

    /// Lists a mine and a safe tile, half the time neighbors, each with its twins. While an early
    /// stall is still to be found, one of them is near the first click.
    fn choose_move(
        &mut self,
        minefield: &Minefield,
        mines: &[Tile],
        has_no_stall: bool,
        moved: &mut Vec<Tile>,
    ) -> bool {
        let graph = self.state.graph();
        let early = self.early.as_ref().filter(|_| has_no_stall);
        let firsts = early.map_or(mines, |early| &early.near);
        let Some(&first) = firsts.get(self.rng.below(firsts.len())) else {
            return false;
        };
        let around = graph.neighbors(first);
        let second = match self.rng.below(2) {
            0 => around[self.rng.below(around.len())],
            _ => self.rng.below(graph.len()) as Tile,
        };
        let (from, to) = match minefield.is_mine(first) {
            true => (first, second),
            false => (second, first),
        };
        moved.clear();
        moved.extend(graph.twins(from).chain([from]));
        let lifted = moved.len();
        moved.extend(graph.twins(to).chain([to]));
        let (old, new) = moved.split_at(lifted);
        old.len() == new.len()
            && old.iter().all(|&tile| minefield.is_mine(tile))
            && new
                .iter()
                .all(|tile| !minefield.is_mine(*tile) && !self.spared.contains(tile))
    }

    /// The score and the stalls of the level, or `None` if that level does not clear the board.
    fn rate(
        &mut self,
        minefield: &Minefield,
        budget: &mut Budget,
    ) -> Result<Option<(usize, usize)>> {
        let graph = self.state.graph();
        let mut met = Vec::new();
        self.state.start(minefield, self.spared[0]);
        let note = |decided, level| met.push((decided, level));
        let stalls = play_in_rounds(self.state, minefield.clues(), self.level, budget, note)?;

        let (decided, is_cleared) = (self.state.trail().len(), self.state.undecided() == 0);
        let searches = if self.level == Logic::Deep {
            stalls.deep + usize::from(!is_cleared)
        } else {
            0
        };
        let degree = graph.targets().len().div_ceil(graph.len());
        let frontier = 2 * graph.len().isqrt();
        let rounds = PAIR_ROUND_EFFORT * stalls.pair + SEARCH_EFFORT * frontier * searches;
        let spent = degree * (decided + degree * rounds);
        self.effort = self.effort.saturating_sub(spent);
        budget.spend(decided / 16)?;

        Ok(is_cleared.then(|| self.score(minefield, &met)))
    }

    /// `met` has each stall's level, after the number of tiles that were decided before it.
    fn score(&self, minefield: &Minefield, met: &[(usize, Logic)]) -> (usize, usize) {
        let trail = self.state.trail();
        let runs = |end: usize| {
            let stops = met.iter().map(|it| it.0.min(end));
            let ends = once(0).chain(stops).chain([end]).tuple_windows();
            ends.map(|(began, ended)| (RUN_SCORE * RUN_SCORE * (ended - began)).isqrt())
                .sum::<usize>()
        };
        if self.early.is_some() {
            let third = (trail.len() - minefield.mine_count()) / 3;
            let horizon = trail
                .iter()
                .positions(|&it| !minefield.is_mine(it))
                .nth(third)
                .unwrap_or(0);
            let deep = met.iter().find(|it| it.1 == Logic::Deep).map(|it| it.0);
            if deep.is_none_or(|decided| decided > horizon) {
                // The very smallest openings leave no room for a deep stall.
                let first = met
                    .first()
                    .map_or(trail.len(), |it| it.0.max(2 * horizon / 3));
                let score = runs(horizon)
                    + EARLY_STALL_SCORE * met.iter().filter(|it| it.0 <= horizon).count()
                    + SOONER_SCORE * (trail.len() - first)
                    + DEEP_SOONER_SCORE * deep.map_or(0, |it| NEAR_TILES.saturating_sub(it));
                return (score, 0);
            }
        }
        let each = match self.level {
            Logic::Deep => DEEP_STALL_SCORE,
            _ => PAIR_STALL_SCORE,
        };
        let stalls = met.iter().filter(|it| it.1 == self.level).count();
        (IN_TIME_SCORE + runs(trail.len()) + each * stalls, stalls)
    }
}
