//! Makes a guess-free board harder: moves one mine, plays the board afresh, and keeps the move
//! unless that made it easier or in need of a guess.

use std::iter::once;

use itertools::Itertools;

use crate::board::flood;
use crate::error::Result;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::rng::Rng;
use crate::solver::{LayoutSolver, Logic, Play};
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
pub type Judge<'j> = dyn Fn(&TileSet, &mut Budget) -> Result<bool> + 'j;

pub struct Climb<'c, 'g> {
    pub solver: &'c mut LayoutSolver<'g>,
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
    pub mines: TileSet,
    pub stalls: usize,
}

impl Climb<'_, '_> {
    /// The best board that is reached from this one, which `pair` logic must clear.
    pub fn run(&mut self, mut layout: TileSet, budget: &mut Budget) -> Result<RatedBoard> {
        let graph = self.solver.graph();
        let (mut score, stalls) = self
            .rate(&layout, (&Play::default(), &[]), budget)?
            .unwrap_or_default();
        let mut play = Play::default();
        self.solver.swap_play(&mut play);
        let mut best = self.record(&layout, stalls);
        let (mut best_score, mut mines) = (score, Vec::from_iter(layout.iter()));
        let (mut fruitless, mut refusals, mut moved) = (0, 0, Vec::new());
        while best.stalls < self.wanted
            && self.effort > 0
            && fruitless < FRUITLESS_MOVES_PER_TILE * graph.len()
        {
            fruitless += 1;
            budget.spend(1)?;
            self.effort -= 1;
            if !self.choose_move(&layout, &mines, best.stalls == 0, &mut moved) {
                continue;
            }
            moved.iter().for_each(|&tile| layout.toggle(tile));
            let least = score.saturating_sub(self.rng.below(TOLERATED_LOSS + 1));
            let mut rating = self
                .rate(&layout, (&play, &moved), budget)?
                .filter(|&(score, _)| score >= least);
            if let Some((score, stalls)) = rating.filter(|&(_, stalls)| stalls > best.stalls) {
                self.effort = self
                    .effort
                    .saturating_sub(JUDGING_EFFORT * graph.targets().len());
                if (self.judge)(&layout, budget)? {
                    best = self.record(&layout, stalls);
                    (best_score, fruitless, refusals) = (score, 0, 0);
                } else {
                    (rating, refusals) = (None, refusals + 1);
                }
            }
            match rating {
                Some((new, _)) => {
                    score = new;
                    self.solver.swap_play(&mut play);
                }
                None if refusals == REFUSALS_TO_TURN_BACK => {
                    (layout, score, refusals) = (best.mines.clone(), best_score, 0);
                    play = Play::default();
                }
                None => {
                    moved.iter().for_each(|&tile| layout.toggle(tile));
                    continue;
                }
            }
            mines = Vec::from_iter(layout.iter());
        }
        Ok(best)
    }

    fn record(&mut self, layout: &TileSet, stalls: usize) -> RatedBoard {
        *self.most_stalls = stalls.max(*self.most_stalls);
        RatedBoard {
            mines: layout.clone(),
            stalls,
        }
    }

    /// Lists a mine and a safe tile, half the time neighbors, each with its twins. While an early
    /// stall is still to be found, one of them is near the first click.
    fn choose_move(
        &mut self,
        layout: &TileSet,
        mines: &[Tile],
        has_no_stall: bool,
        moved: &mut Vec<Tile>,
    ) -> bool {
        let graph = self.solver.graph();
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
        let (from, to) = match layout.contains(first) {
            true => (first, second),
            false => (second, first),
        };
        moved.clear();
        moved.extend(graph.twins(from).chain([from]));
        let lifted = moved.len();
        moved.extend(graph.twins(to).chain([to]));
        let (old, new) = moved.split_at(lifted);
        old.len() == new.len()
            && old.iter().all(|&tile| layout.contains(tile))
            && new
                .iter()
                .all(|tile| !layout.contains(*tile) && !self.spared.contains(tile))
    }

    /// The score and the stalls of the level, or `None` if that level does not clear the board.
    fn rate(
        &mut self,
        layout: &TileSet,
        since: (&Play, &[Tile]),
        budget: &mut Budget,
    ) -> Result<Option<(usize, usize)>> {
        let graph = self.solver.graph();
        let play = self
            .solver
            .replay(layout, self.spared[0], self.level, since, budget)?;

        let (decided, is_cleared) = (graph.len() - play.undecided, play.undecided == 0);
        let searches = if self.level == Logic::Deep {
            play.stalls_of(Logic::Deep) + usize::from(!is_cleared)
        } else {
            0
        };
        let degree = graph.targets().len().div_ceil(graph.len());
        let frontier = 2 * graph.len().isqrt();
        let rounds =
            PAIR_ROUND_EFFORT * play.stalls_of(Logic::Pair) + SEARCH_EFFORT * frontier * searches;
        let spent = degree * (decided + degree * rounds);
        self.effort = self.effort.saturating_sub(spent);
        budget.spend(decided / 16)?;

        let safe = self
            .early
            .as_ref()
            .map(|_| decided.saturating_sub(layout.len()));
        Ok(is_cleared.then(|| score(play, self.level, decided, safe)))
    }
}

/// Of a play that cleared so many tiles. An early stall is asked for if the `safe` ones are given.
fn score(play: &Play, level: Logic, tiles: usize, safe: Option<usize>) -> (usize, usize) {
    let met = &play.stalls;
    let runs = |end: usize| {
        let stops = met.iter().map(|it| it.decided.min(end));
        let ends = once(0).chain(stops).chain([end]).tuple_windows();
        ends.map(|(began, ended)| (RUN_SCORE * RUN_SCORE * (ended - began)).isqrt())
            .sum::<usize>()
    };
    let deep = met.iter().find(|it| it.level == Logic::Deep);
    if let Some(safe) = safe.filter(|safe| deep.is_none_or(|it| it.opened > safe / 3)) {
        // Early on, mines are decided more slowly than safe tiles are.
        let horizon = (tiles + safe) / 6;
        // The very smallest openings leave no room for a deep stall.
        let first = met
            .first()
            .map_or(tiles, |it| it.decided.max(2 * horizon / 3));
        let score = runs(horizon)
            + EARLY_STALL_SCORE * met.iter().filter(|it| it.opened <= safe / 3).count()
            + SOONER_SCORE * (tiles - first)
            + DEEP_SOONER_SCORE * deep.map_or(0, |it| NEAR_TILES.saturating_sub(it.decided));
        return (score, 0);
    }
    let each = match level {
        Logic::Deep => DEEP_STALL_SCORE,
        _ => PAIR_STALL_SCORE,
    };
    let stalls = play.stalls_of(level);
    (IN_TIME_SCORE + runs(tiles) + each * stalls, stalls)
}
