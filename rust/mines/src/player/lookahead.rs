//! Weighs a guess by the chance of surviving both it and the next move.
//!
//! The measure follows David Hill's solver: the next move is a blend of the two safest living tiles,
//! and a risk that a fifty-fifty would bring in any case is not held against a tile.

use itertools::Itertools;

use super::position::{Position, rounded};
use super::supposing::{Count, Outcome};
use super::swaps::swaps;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::graph::Tile;

/// The share of the second safest tile in the worth of a position.
const SECOND_SHARE: f64 = 0.2;
/// What a sure next move adds. It does little more than break ties.
const PROGRESS_BONUS: f64 = 0.001;
/// Only tiles that are this nearly the safest are weighed.
const NEARLY: f64 = 0.88;
/// Of the tiles that no clue touches, so many next to the frontier and so many away from it.
const BESIDE_FRONTIER: usize = 12;
const AWAY_FROM_FRONTIER: usize = 4;
/// No further tile is weighed after so many steps.
const EFFORT: usize = 2_000_000;
/// Chances that differ by less are taken as equal.
const TINY: f64 = 1e-9;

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
    count: &'c Count<'c>,
    position: &'c Position<'c>,
    /// The frontier, and the most promising tiles of the interior.
    candidates: Vec<Tile>,
    reliefs: Vec<f64>,
    unavoidable: Vec<Tile>,
    /// The risks under the latest supposition. Those of its interior are left as they were.
    risks: Vec<f64>,
}

impl<'c> Lookahead<'c> {
    pub fn new(count: &'c Count<'c>, budget: &mut Budget) -> Result<Self> {
        let position = count.position;
        let mut lookahead = Self {
            count,
            position,
            candidates: count.frontier().chain(promising_interior(count)).collect(),
            reliefs: vec![1.0; position.graph.len()],
            unavoidable: Vec::new(),
            risks: position.risks.clone(),
        };
        lookahead.weigh_swaps(budget)?;
        Ok(lookahead)
    }

    /// Half of the layouts with a fifty-fifty are lost anyway, so each counts for half.
    fn weigh_swaps(&mut self, budget: &mut Budget) -> Result<()> {
        let (count, position) = (self.count, self.position);
        for swap in swaps(position, self.candidates.iter().copied()) {
            let mut verdicts = swap.members.clone();
            verdicts.extend(swap.witnesses.iter().map(|&tile| (tile, true)));
            let Some(mut supposed) = count.suppose(&verdicts, &[]) else {
                continue;
            };
            let Some(outcome) = supposed.outcome(0, &mut self.risks, budget)? else {
                continue;
            };
            let lost = outcome.chance;
            for &tile in &self.candidates {
                let risk = match verdicts.iter().any(|&(it, _)| it == tile) {
                    true => 1.0,
                    false if count.is_interior(tile) => outcome.interior_risk,
                    false => self.risks[tile as usize],
                };
                let still_lost = lost * (1.0 - risk) / position.safety(tile);
                self.reliefs[tile as usize] *= (1.0 - still_lost) / (1.0 - lost);
            }
            let members = swap.members.iter().map(|&(tile, _)| tile);
            let is_all_its_risk =
                |&tile: &Tile| outcome.chance > position.risk(tile) * (1.0 - TINY);
            self.unavoidable.extend(members.filter(is_all_its_risk));
            if !self.unavoidable.is_empty() || count.steps() > EFFORT / 2 {
                break;
            }
        }
        Ok(())
    }

    /// The most that a tile can score, but for the bonus.
    fn promise(&self, tile: Tile) -> f64 {
        self.position.safety(tile) * self.reliefs[tile as usize]
    }

    pub fn best(&mut self, budget: &mut Budget) -> Result<Prospect> {
        let mut tiles = match self.unavoidable.is_empty() {
            true => self.candidates.clone(),
            false => self.unavoidable.clone(),
        };
        tiles.sort_by_key(|&tile| -rounded(self.promise(tile)));
        let mut best = self.prospect(tiles[0], 0.0, budget)?;
        let mut highest = (!best.is_dead).then(|| self.promise(tiles[0]));
        for &tile in &tiles[1..] {
            let (promise, to_beat) = (self.promise(tile), best.score * f64::from(!best.is_dead));
            let is_hopeless = promise * (1.0 + PROGRESS_BONUS) < to_beat
                || highest.is_some_and(|highest| promise < highest * NEARLY);
            if is_hopeless || self.count.steps() > EFFORT {
                break;
            }
            let prospect = self.prospect(tile, to_beat, budget)?;
            highest = highest.or((!prospect.is_dead).then_some(promise));
            if prospect.rank() > best.rank() {
                best = prospect;
            }
        }
        Ok(best)
    }

    /// It stops early, with too low a score, once that cannot reach `to_beat`.
    pub fn prospect(&mut self, tile: Tile, to_beat: f64, budget: &mut Budget) -> Result<Prospect> {
        let position = self.position;
        let around = position.undecided_around(tile).collect_vec();
        let supposed = self.count.suppose(&[(tile, false)], &around);
        let mut supposed = supposed.ok_or(Error::TooTangled)?;
        let fresh = around.iter().filter(|&&it| self.count.is_interior(it));
        let frontier = self.count.frontier().filter(|&it| it != tile);
        let frontier = frontier.chain(fresh.copied()).collect_vec();
        // The likeliest numbers come first, since they show soonest that a tile falls short.
        let expected: f64 = around.iter().map(|&near| position.risk(near)).sum();
        let by_likelihood = |&number: &usize| rounded((number as f64 - expected).abs());

        let relief = self.reliefs[tile as usize];
        let (mut survival, mut progress, mut numbers) = (0.0, 0.0, 0);
        let mut unseen = position.safety(tile);
        let score = |survival, progress| survival * relief * (1.0 + PROGRESS_BONUS * progress);
        self.risks[tile as usize] = 0.0;
        for number in (0..=around.len()).sorted_by_key(by_likelihood) {
            if unseen < TINY || score(survival + unseen, progress + unseen) < to_beat {
                break;
            }
            if let Some(outcome) = supposed.outcome(number, &mut self.risks, budget)? {
                let [first, second] = self.least_risks(tile, &frontier, outcome);
                survival += outcome.chance * (1.0 - first - SECOND_SHARE * (second - first));
                progress += outcome.chance * f64::from(first == 0.0);
                unseen -= outcome.chance;
                numbers += 1;
            }
        }
        for &touched in around.iter().chain([&tile]) {
            self.risks[touched as usize] = position.risk(touched);
        }
        Ok(Prospect {
            tile,
            score: score(survival, progress),
            progress,
            is_dead: numbers == 1 && unseen < TINY,
            is_unavoidable: self.unavoidable.contains(&tile),
            relief,
        })
    }

    /// The risks of the two safest living tiles, once `opened` has shown its number.
    fn least_risks(&self, opened: Tile, frontier: &[Tile], outcome: Outcome) -> [f64; 2] {
        let (mut least, mut least_dead) = ([outcome.interior_risk; 2], 1.0f64);
        let mut is_settled = outcome.interior_risk == 1.0;
        for &tile in frontier {
            let risk = self.risks[tile as usize];
            is_settled &= !is_open(risk);
            if risk >= least[1] || risk > 1.0 - TINY {
                continue;
            } else if !self.looks_dead(tile, opened) {
                least = [least[0].min(risk), least[0].max(risk)];
            } else if risk > 0.0 {
                least_dead = least_dead.min(risk);
            }
        }
        match least {
            _ if is_settled => [0.0; 2],
            [1.0, _] => [least_dead; 2],
            [first, 1.0] => [first; 2],
            _ => least,
        }
    }

    /// Whether the tile has no undecided neighbors, or just those of some clue. That finds most dead
    /// tiles without a count.
    fn looks_dead(&self, tile: Tile, opened: Tile) -> bool {
        let graph = self.position.graph;
        let open_around = |center: Tile| {
            let around = graph.neighbors(center).iter();
            around.filter(move |&&near| near != tile && is_open(self.risks[near as usize]))
        };
        let Some(&first) = open_around(tile).next() else {
            return true;
        };
        let is_clue = |&&near: &&Tile| near == opened || self.position.is_revealed(near);
        let mut clues = graph.neighbors(first).iter().filter(is_clue);
        clues.any(|&clue| open_around(clue).eq(open_around(tile)))
    }
}

fn is_open(risk: f64) -> bool {
    risk > 0.0 && risk < 1.0 - TINY
}

/// They are all equally safe, and those that bring the fewest new tiles into play tell the most.
fn promising_interior(count: &Count) -> Vec<Tile> {
    let position = count.position;
    let (mut beside, mut away) = (Vec::new(), Vec::new());
    for &tile in (position.undecided.iter()).filter(|&&tile| count.is_interior(tile)) {
        let (mut fresh, mut known) = (0, 0);
        for near in position.undecided_around(tile) {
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
