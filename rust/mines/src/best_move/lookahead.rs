//! Weighs a guess by the chance of surviving it and the moves that follow.
//!
//! The first measure follows David Hill's solver: the next move is a blend of the safest living
//! tiles, and a risk that a fifty-fifty would bring in any case is not held against a tile. The few
//! tiles that do best by that are then weighed a move further.

use std::cmp::Reverse;

use itertools::Itertools;

use super::analysis::{Analysis, TINY, rounded};
use super::outlook::{Outlook, Sequel};
use super::supposing::PartCounts;
use super::swaps::swaps;
use crate::error::{Error, Result, if_in_reach};
use crate::graph::Tile;
use crate::solver::count::Room;
use crate::work::Budget;

/// Only tiles with this share of the safest one's safety are weighed.
const NEARLY: f64 = 0.88;
/// Of the tiles that no clue touches, so many next to the frontier and so many away from it.
const BESIDE_FRONTIER: usize = 12;
const AWAY_FROM_FRONTIER: usize = 4;
/// Up to so many tiles, with this share of the best score, are weighed a move further.
const FINALISTS: usize = 8;
const NEARLY_BEST: f64 = 0.97;
/// So many tiles are tried as that move, and of those so many from the interior.
const REPLIES: usize = 5;
const INTERIOR_REPLIES: usize = 2;
/// No further tile is weighed after so many steps.
const EFFORT: usize = 2_000_000;

/// What opening a tile leads to.
#[derive(Debug, Clone, Copy)]
pub struct Prospect {
    pub tile: Tile,
    pub score: f64,
    /// The chance that it is safe and proves a living tile safe.
    pub progress: f64,
    /// Whether it can show only one number.
    pub is_dead: bool,
    /// Whether it is a mine only in a fifty-fifty that no clue can settle.
    pub is_unavoidable: bool,
    /// How much it gains from settling fifty-fifties; 1 for nothing.
    pub relief: f64,
}

impl Prospect {
    pub fn rank(&self) -> (bool, bool, i64) {
        (self.is_unavoidable, !self.is_dead, rounded(self.score))
    }
}

pub struct Lookahead<'c> {
    count: &'c PartCounts<'c>,
    analysis: &'c Analysis<'c>,
    promising_interior: Vec<Tile>,
    /// Those, and the frontier.
    candidates: Vec<Tile>,
    reliefs: Vec<f64>,
    unavoidable: Vec<Tile>,
}

impl<'c> Lookahead<'c> {
    pub fn new(count: &'c PartCounts<'c>, budget: &mut Budget) -> Result<Self> {
        let analysis = count.analysis;
        let promising_interior = promising_interior(count);
        let mut lookahead = Self {
            count,
            analysis,
            candidates: count.frontier().chain(promising_interior.clone()).collect(),
            promising_interior,
            reliefs: vec![1.0; analysis.graph.len()],
            unavoidable: Vec::new(),
        };
        lookahead.weigh_swaps(budget)?;
        Ok(lookahead)
    }

    /// Half of the layouts with a fifty-fifty are lost anyway, so each counts for half.
    fn weigh_swaps(&mut self, budget: &mut Budget) -> Result<()> {
        let (count, analysis) = (self.count, self.analysis);
        let mut risks = analysis.risks.clone();
        for swap in swaps(analysis, self.candidates.iter().copied()) {
            let mut verdicts = swap.members.clone();
            verdicts.extend(swap.witnesses.iter().map(|&tile| (tile, true)));
            let Some(mut supposed) = count.suppose(&verdicts, &[]) else {
                continue;
            };
            let Some(outcome) = supposed.outcome(0, &mut risks, budget)? else {
                continue;
            };
            let lost = outcome.chance;
            for &tile in &self.candidates {
                let risk = match verdicts.iter().any(|&(it, _)| it == tile) {
                    true => 1.0,
                    false if count.is_interior(tile) => outcome.interior_risk,
                    false => risks[tile as usize],
                };
                let still_lost = lost * (1.0 - risk) / analysis.safety(tile);
                self.reliefs[tile as usize] *= (1.0 - still_lost) / (1.0 - lost);
            }
            let members = swap.members.iter().map(|&(tile, _)| tile);
            let is_all_its_risk =
                |&tile: &Tile| outcome.chance > analysis.risk(tile) * (1.0 - TINY);
            self.unavoidable.extend(members.filter(is_all_its_risk));
            if !self.unavoidable.is_empty() || count.steps() > EFFORT / 2 {
                break;
            }
        }
        Ok(())
    }

    /// The most that a tile can score.
    fn promise(&self, tile: Tile) -> f64 {
        self.analysis.safety(tile) * self.reliefs[tile as usize]
    }

    pub fn best(&self, budget: &mut Budget) -> Result<Prospect> {
        let finalists = self.finalists(budget)?;
        if finalists.len() == 1 {
            return Ok(finalists[0]);
        }
        let mut best: Option<Prospect> = None;
        for &finalist in &finalists {
            let to_beat = best.map_or(0.0, |best| best.score);
            let Some(prospect) = self.deepened(finalist, to_beat, EFFORT, budget)? else {
                break;
            };
            if best.is_none_or(|best| prospect.rank() > best.rank()) {
                best = Some(prospect);
            }
        }
        Ok(best.unwrap_or(finalists[0]))
    }

    /// Whether a tile scores this share of the best one's score, by the furthest look in reach.
    pub fn rivals_best(&self, tile: Tile, share: f64, budget: &mut Budget) -> Result<bool> {
        let (best, outlook) = (self.best(budget)?, &mut Outlook::new(self.count, &[]));
        let mut best = self.prospect(outlook, best.tile, 0.0, budget)?;
        let mut own = self.prospect(outlook, tile, 0.0, budget)?;
        let limit = self.count.steps() + EFFORT;
        if let Some(deep_best) = self.deepened(best, 0.0, limit, budget)?
            && let Some(deep_own) = self.deepened(own, 0.0, limit, budget)?
        {
            (best, own) = (deep_best, deep_own);
        }
        Ok(own.is_unavoidable || own.score >= best.score * share && (best.is_dead || !own.is_dead))
    }

    /// The best tiles by the chance of surviving two moves, in order. There is at least one.
    fn finalists(&self, budget: &mut Budget) -> Result<Vec<Prospect>> {
        let mut tiles = match self.unavoidable.is_empty() {
            true => self.candidates.clone(),
            false => self.unavoidable.clone(),
        };
        tiles.sort_by_key(|&tile| -rounded(self.promise(tile)));
        let mut outlook = Outlook::new(self.count, &[]);
        let (mut found, mut least_promise, mut to_beat) = (Vec::<Prospect>::new(), 0.0, 0.0);
        for tile in tiles {
            let is_hopeless = self.promise(tile) < f64::max(least_promise, to_beat);
            if is_hopeless || self.count.steps() > EFFORT && !found.is_empty() {
                break;
            }
            let prospect = self.prospect(&mut outlook, tile, to_beat, budget)?;
            if !prospect.is_dead {
                least_promise = least_promise.max(self.promise(tile) * NEARLY);
                to_beat = to_beat.max(prospect.score * NEARLY_BEST);
            }
            found.push(prospect);
        }
        found.sort_by_key(|prospect| Reverse(prospect.rank()));
        // Tiles that score just the same are nearly always mirror images.
        found.dedup_by_key(|prospect| prospect.rank());
        let close = found
            .iter()
            .take_while(|it| !it.is_dead && it.score >= to_beat);
        found.truncate(close.count().clamp(1, FINALISTS));
        Ok(found)
    }

    /// It stops early, with too low a score, once that cannot reach `to_beat`.
    fn prospect(
        &self,
        outlook: &mut Outlook,
        tile: Tile,
        to_beat: f64,
        budget: &mut Budget,
    ) -> Result<Prospect> {
        let relief = self.reliefs[tile as usize];
        let trial = outlook.try_tile(tile, to_beat / relief, budget, at_a_glance)?;
        Ok(Prospect {
            tile,
            score: trial.survival * relief,
            progress: trial.progress,
            is_dead: trial.is_dead,
            is_unavoidable: self.unavoidable.contains(&tile),
            relief,
        })
    }

    /// The same, scored by three moves. `None` if the steps so far would pass `limit`.
    fn deepened(
        &self,
        prospect: Prospect,
        to_beat: f64,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<Option<Prospect>> {
        let Prospect { tile, relief, .. } = prospect;
        let rate = |sequel: &Sequel, budget: &mut Budget| self.best_reply(sequel, limit, budget);
        let trial = Outlook::new(self.count, &[]).try_tile(tile, to_beat / relief, budget, rate);
        Ok(if_in_reach(trial)?.map(|trial| Prospect {
            score: trial.survival * relief,
            ..prospect
        }))
    }

    /// The chance of surviving two more moves.
    fn best_reply(&self, sequel: &Sequel, limit: usize, budget: &mut Budget) -> Result<f64> {
        let glance = sequel.next_safety();
        if glance == 1.0 {
            return Ok(glance);
        }
        let mut replies = sequel.safest(REPLIES);
        let analysis = sequel.analysis();
        let count = PartCounts::new(&analysis, Room::Quick, budget)?;
        // Building the position took a pass over the board.
        self.count.add_steps(analysis.graph.len());
        let is_interior = |&&tile: &&Tile| analysis.is_undecided(tile) && count.is_interior(tile);
        let interior = self.promising_interior.iter().filter(is_interior);
        replies.extend(
            interior
                .take(INTERIOR_REPLIES)
                .map(|&tile| (analysis.risk(tile), tile)),
        );
        replies.sort_by_key(|&(risk, _)| rounded(risk));
        let mut safe = sequel.frontier.to_vec();
        safe.retain(|&tile| analysis.risk(tile) == 0.0);
        let (mut outlook, mut best) = (Outlook::new(&count, &safe), None);
        for &(risk, tile) in replies.iter().take(REPLIES) {
            let to_beat = best.unwrap_or(0.0);
            let is_needless_risk = risk > 0.0 && replies[0].0 == 0.0;
            if 1.0 - risk <= to_beat || is_needless_risk {
                break;
            } else if self.count.steps() + count.steps() > limit {
                return Err(Error::TooTangled);
            }
            let trial = outlook.try_tile(tile, to_beat, budget, at_a_glance)?;
            best = Some(trial.survival.max(to_beat));
        }
        self.count.add_steps(count.steps());
        Ok(best.unwrap_or(glance))
    }
}

fn at_a_glance(sequel: &Sequel, _: &mut Budget) -> Result<f64> {
    Ok(sequel.next_safety())
}

/// The interior tiles worth weighing. All are equally safe, and those that bring the fewest new
/// tiles into play tell the most.
fn promising_interior(count: &PartCounts) -> Vec<Tile> {
    let analysis = count.analysis;
    let (mut beside, mut away) = (Vec::new(), Vec::new());
    for &tile in (analysis.undecided.iter()).filter(|&&tile| count.is_interior(tile)) {
        let (mut fresh, mut known) = (0, 0);
        for near in analysis.undecided_around(tile) {
            fresh += usize::from(count.is_interior(near));
            known += usize::from(!count.is_interior(near));
        }
        let list = if known > 0 { &mut beside } else { &mut away };
        list.push((fresh + known == 0, fresh, known, tile));
    }
    let beside = beside.into_iter().k_smallest(BESIDE_FRONTIER);
    let away = away.into_iter().k_smallest(AWAY_FROM_FRONTIER);
    away.chain(beside).map(|(.., tile)| tile).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Seen;
    use crate::position::Position;
    use crate::testing::{random_graph, random_mines};

    #[test]
    fn stopping_early_never_loses_the_best_finalist() {
        let (budget, mut overturned) = (&mut Budget::unlimited(), 0);
        for number in 0..200 {
            let graph = random_graph(&(30..=48), number);
            let minefield = random_mines(&graph, 4, number);
            let mut view = vec![Seen::HIDDEN; graph.len()];
            view[0] = minefield.shown(0);
            let position = Position::new(&graph, &view, Some(minefield.mine_count())).unwrap();
            let analysis = Analysis::new(&position, budget).unwrap();
            if analysis.moves().any(|tile| analysis.risk(tile) == 0.0) {
                continue;
            }
            let count = PartCounts::new(&analysis, Room::Full, budget).unwrap();
            let lookahead = Lookahead::new(&count, budget).unwrap();
            let best = lookahead.best(budget).unwrap();
            let finalists = lookahead.finalists(budget).unwrap();
            let mut in_full = |prospect| {
                let deepened = lookahead.deepened(prospect, 0.0, usize::MAX, budget);
                deepened.unwrap().unwrap()
            };
            let rank = in_full(best).rank();
            for &finalist in &finalists {
                let rival = in_full(finalist);
                assert!(rival.rank() <= rank, "graph {number}");
                assert!(rival.score <= lookahead.promise(rival.tile) + TINY);
            }
            overturned += usize::from(best.tile != finalists[0].tile);
        }
        assert!(overturned >= 10, "the third move told in only {overturned}");
    }
}
