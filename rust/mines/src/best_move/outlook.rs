//! Tries each number that a tile can show, and rates the position that follows.

use itertools::Itertools;

use super::analysis::{Analysis, TINY, is_uncertain, rounded};
use super::supposing::{Outcome, PartCounts};
use crate::error::{Error, Result};
use crate::graph::Tile;
use crate::work::Budget;

/// The shares of the three safest living tiles in the chance of surviving the next move. One safe
/// tile often leads nowhere, so the others count too.
const SHARES: [f64; 3] = [0.6, 0.25, 0.15];

pub struct Outlook<'c> {
    count: &'c PartCounts<'c>,
    /// Hidden tiles that are certainly safe.
    safe: &'c [Tile],
    /// The risks under the latest supposition. Those of its interior are left as they were.
    risks: Vec<f64>,
}

/// What came of trying a tile.
pub struct Trial {
    /// The sum of each number's chance times its rating.
    pub survival: f64,
    /// The chance that it is safe and proves a living tile safe.
    pub progress: f64,
    /// Whether it can show only one number.
    pub is_dead: bool,
}

impl<'c> Outlook<'c> {
    pub fn new(count: &'c PartCounts<'c>, safe: &'c [Tile]) -> Self {
        let risks = count.analysis.risks.clone();
        Self { count, safe, risks }
    }

    /// Ratings are at most 1. It stops early, with too low a sum, once that cannot reach `to_beat`.
    pub fn try_tile(
        &mut self,
        tile: Tile,
        to_beat: f64,
        budget: &mut Budget,
        mut rate: impl FnMut(&Sequel, &mut Budget) -> Result<f64>,
    ) -> Result<Trial> {
        let (count, analysis) = (self.count, self.count.analysis);
        let around = analysis.undecided_around(tile).collect_vec();
        let verdict = analysis.is_undecided(tile).then_some((tile, false));
        let supposed = count.suppose(verdict.as_slice(), &around);
        let mut supposed = supposed.ok_or(Error::TooTangled)?;
        let fresh = around.iter().copied().filter(|&it| count.is_interior(it));
        let mut frontier = self.safe.to_vec();
        frontier.extend(count.frontier().chain(fresh));
        frontier.retain(|&it| it != tile);
        // The likeliest numbers come first, since they show soonest that a tile falls short.
        let expected: f64 = around.iter().map(|&near| analysis.risk(near)).sum();
        let by_likelihood = |&number: &usize| rounded((number as f64 - expected).abs());

        let (mut survival, mut progress, mut numbers) = (0.0, 0.0, 0);
        let mut unseen = analysis.safety(tile);
        self.risks[tile as usize] = 0.0;
        for number in (0..=around.len()).sorted_by_key(by_likelihood) {
            if unseen < TINY || survival + unseen < to_beat {
                break;
            }
            let Some(outcome) = supposed.outcome(number, &mut self.risks, budget)? else {
                continue;
            };
            let mut sequel = Sequel {
                analysis,
                opened: tile,
                number,
                outcome,
                frontier: &frontier,
                risks: &self.risks,
                least_risks: [1.0; SHARES.len()],
            };
            sequel.least_risks = sequel.find_least_risks();
            survival += outcome.chance * rate(&sequel, budget)?;
            progress += outcome.chance * f64::from(sequel.least_risks[0] == 0.0);
            unseen -= outcome.chance;
            numbers += 1;
        }
        for &touched in around.iter().chain([&tile]) {
            self.risks[touched as usize] = analysis.risk(touched);
        }
        Ok(Trial {
            survival,
            progress,
            is_dead: numbers == 1 && unseen < TINY,
        })
    }
}

/// What follows once a tile has shown a number.
pub struct Sequel<'s> {
    analysis: &'s Analysis<'s>,
    opened: Tile,
    /// The mines among its undecided neighbors.
    number: usize,
    outcome: Outcome,
    /// The hidden tiles that a clue touches, but for those that were certain mines before.
    pub frontier: &'s [Tile],
    risks: &'s [f64],
    /// Those of the safest living tiles.
    least_risks: [f64; SHARES.len()],
}

impl<'s> Sequel<'s> {
    /// A rough chance of surviving the next move.
    pub fn next_safety(&self) -> f64 {
        let weighed = self.least_risks.iter().zip(SHARES);
        weighed.fold(1.0, |safety, (risk, share)| safety - share * risk)
    }

    /// The living tiles of the frontier with their risks, the safest first.
    pub fn safest(&self, most: usize) -> Vec<(f64, Tile)> {
        let mut safest: Vec<(f64, Tile)> = Vec::with_capacity(most + 1);
        for &tile in self.frontier {
            let risk = self.risks[tile as usize];
            // A certainly safe tile goes ahead of any other, however small that one's risk.
            let bar = safest.get(most - 1).map_or(1.0, |&(risk, _)| risk);
            if (risk < bar - TINY || risk == 0.0 && bar > 0.0) && !self.looks_dead(tile) {
                let is_ahead = |&(it, _): &(f64, Tile)| it == 0.0 || risk > 0.0 && it < risk + TINY;
                safest.insert(safest.partition_point(is_ahead), (risk, tile));
                safest.truncate(most);
            }
        }
        safest
    }

    pub fn analysis(&self) -> Analysis<'s> {
        let risks = self
            .frontier
            .iter()
            .map(|&it| (it, self.risks[it as usize]));
        (self.analysis).after(self.opened, self.number, risks, self.outcome.interior_risk)
    }

    fn find_least_risks(&self) -> [f64; SHARES.len()] {
        let interior = self.outcome.interior_risk;
        let mut least = [interior; SHARES.len()];
        for &tile in self.frontier {
            let mut risk = self.risks[tile as usize];
            if risk < least[SHARES.len() - 1] && risk < 1.0 - TINY && !self.looks_dead(tile) {
                for known in &mut least {
                    (*known, risk) = (known.min(risk), known.max(risk));
                }
            }
        }
        if interior < 1.0 - TINY {
            return least;
        }
        // With no interior, living tiles may run out. A dead one must then be risked, if any is left.
        let risks = self.frontier.iter().map(|&it| self.risks[it as usize]);
        let Some(least_open) = risks.filter(|&risk| is_uncertain(risk)).reduce(f64::min) else {
            return [0.0; SHARES.len()];
        };
        let last = least.into_iter().rfind(|&risk| risk < 1.0 - TINY);
        least.map(|risk| risk.min(last.unwrap_or(least_open)))
    }

    /// Whether the tile has no undecided neighbors, or just those of some clue. That finds most
    /// dead tiles without a count.
    fn looks_dead(&self, tile: Tile) -> bool {
        let graph = self.analysis.graph;
        let open_around = |center: Tile| {
            let around = graph.neighbors(center).iter();
            around.filter(move |&&near| near != tile && is_uncertain(self.risks[near as usize]))
        };
        let Some(&first) = open_around(tile).next() else {
            return true;
        };
        let is_clue = |&&near: &&Tile| near == self.opened || self.analysis.has_clue(near);
        let mut clues = graph.neighbors(first).iter().filter(is_clue);
        clues.any(|&clue| open_around(clue).eq(open_around(tile)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Minefield, Seen};
    use crate::position::Position;
    use crate::rng::Rng;
    use crate::solver::count::Room;
    use crate::testing::random_graph;

    #[test]
    fn a_sequel_is_the_position_of_the_view_with_that_number() {
        let (budget, mut checked) = (&mut Budget::unlimited(), 0);
        for number in 0..60 {
            let (graph, mut rng) = (random_graph(&(12..=40), number), Rng::new(number, 0));
            let mines = graph.tiles().map(|_| rng.below(4) == 0).collect_vec();
            let minefield = Minefield::new(&graph, &mines);
            let seen = |tile| match !minefield.is_mine(tile) && rng.below(4) == 0 {
                true => minefield.shown(tile),
                false => Seen::HIDDEN,
            };
            let (view, mines) = (
                graph.tiles().map(seen).collect_vec(),
                minefield.mine_count(),
            );
            let before =
                Analysis::new(&Position::new(&graph, &view, Some(mines)).unwrap(), budget).unwrap();
            let count = PartCounts::new(&before, Room::Full, budget).unwrap();
            for &tile in &before.undecided {
                let around = graph.neighbors(tile).iter();
                let proved = around.filter(|&&near| before.risk(near) == 1.0).count();
                let check = |sequel: &Sequel, budget: &mut Budget| {
                    let mut view = view.clone();
                    view[tile as usize] = Seen::showing((proved + sequel.number) as u8);
                    let position = Position::new(&graph, &view, Some(mines))?;
                    let (own, real) = (sequel.analysis(), Analysis::new(&position, budget)?);
                    assert_eq!(own.undecided, real.undecided);
                    assert_eq!(own.mines_left, real.mines_left);
                    assert!(own.moves().eq(real.moves()));
                    assert!(
                        graph
                            .tiles()
                            .all(|it| (own.risk(it) - real.risk(it)).abs() < TINY)
                    );
                    assert_eq!(own.constraints.len(), real.constraints.len());
                    assert!(
                        real.constraints
                            .iter()
                            .all(|it| own.constraints.contains(it))
                    );
                    checked += 1;
                    Ok(1.0)
                };
                let trial = Outlook::new(&count, &[])
                    .try_tile(tile, 0.0, budget, check)
                    .unwrap();
                assert!((trial.survival - before.safety(tile)).abs() < 2.0 * TINY);
            }
        }
        assert!(checked > 1000, "only {checked} were checked");
    }
}
