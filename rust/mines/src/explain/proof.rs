//! The simplest proof found about a tile: the lowest level first, then the fewest clues.
//!
//! Nothing is revealed along the way, so every step but the last is there to prove mines.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::deep::{best_argument, trim};
use super::inference::{Deep, Inference, Users};
use super::knowledge::{Argument, Knowledge};
use super::simple::deductions;
use super::step::Step;
use crate::error::Result;
use crate::graph::Tile;
use crate::position::{Position, check_for_layout};
use crate::solver::{Logic, Sought};
use crate::work::Budget;

/// Sizes of a deep step that smaller steps may replace. None is smaller than three, and huge ones
/// are slow to find twice.
const WORTH_A_DETOUR: RangeInclusive<usize> = 4..=40;
const MAX_DETOURS: usize = 4;

/// That `tile` is safe or mined, or else that some tile is safe. Empty if the position does not
/// decide that. Fails if no layout fits.
pub fn explain(position: &Position, tile: Option<Tile>, budget: &mut Budget) -> Result<Vec<Step>> {
    check_for_layout(position, budget)?;
    let goal = tile.map_or(Sought::AnySafe, Sought::Tile);
    let mut knowledge = Knowledge::of(position);
    let mut lemmas = Lemmas::new(knowledge.clone());
    let mut ending = lemmas.grow(goal, Logic::Single, budget)?;
    if ending.is_none() {
        lemmas = Lemmas::new(knowledge.clone());
        ending = lemmas.grow(goal, Logic::Pair, budget)?;
    }
    if ending.is_none() {
        ending = lemmas.deep_ending(goal, budget)?;
    }
    let Some(ending) = ending else {
        return Ok(Vec::new());
    };
    let mut steps = Vec::new();
    for inference in lemmas.proof(ending, budget)? {
        let targets = inference.deep.map(|deep| deep.targets).unwrap_or_default();
        let step = Step::new(&knowledge, inference.argument, &targets, budget)?;
        knowledge.set_proved(&step.mined, true);
        steps.push(step);
    }
    Ok(steps)
}

struct Lemma<'g> {
    inference: Inference<'g>,
    proves: Vec<Tile>,
    /// Constraints in its whole proof; those that two premises share count twice.
    cost: usize,
}

/// The mines proved so far, each with the cheapest step found for it.
struct Lemmas<'g> {
    knowledge: Knowledge<'g>,
    /// Each rests only on earlier ones.
    all: Vec<Lemma<'g>>,
    prover: FxHashMap<Tile, usize>,
}

impl<'g> Lemmas<'g> {
    fn new(knowledge: Knowledge<'g>) -> Self {
        Self {
            knowledge,
            all: Vec::new(),
            prover: FxHashMap::default(),
        }
    }

    fn cost(&self, argument: &Argument, premises: &[Tile]) -> usize {
        let provers = premises.iter().map(|mine| self.prover[mine]).unique();
        provers.fold(argument.size(), |cost, lemma| {
            cost.saturating_add(self.all[lemma].cost)
        })
    }

    /// Proves mines in rounds, until no later round can meet the goal more cheaply.
    fn grow(
        &mut self,
        goal: Sought,
        limit: Logic,
        budget: &mut Budget,
    ) -> Result<Option<Inference<'g>>> {
        let mut best: Option<(usize, Inference)> = None;
        for round in 1.. {
            budget.check()?;
            let mut fresh = Vec::new();
            for simple in deductions(&self.knowledge, limit) {
                let (premises, safe) = simple.premises_and_safe(&self.knowledge);
                let (argument, proves) = (simple.argument(), simple.mines(&self.knowledge));
                let cost = self.cost(&argument, &premises);
                let meets = |tiles: &[Tile], mine| {
                    tiles
                        .iter()
                        .any(|&tile| self.knowledge.is_unknown(tile) && goal.includes(tile, mine))
                };
                let inference = Inference {
                    argument,
                    premises,
                    deep: None,
                };
                if !meets(&safe, false) && !meets(&proves, true) {
                    fresh.push(Lemma {
                        inference,
                        proves,
                        cost,
                    });
                } else if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                    best = Some((cost, inference));
                }
            }
            if best.as_ref().is_some_and(|(cost, _)| *cost <= round + 1) || !self.adopt(fresh) {
                break;
            }
        }
        Ok(best.map(|(_, ending)| ending))
    }

    /// Keeps those that are the first to prove a mine, and tells whether any was.
    fn adopt(&mut self, mut fresh: Vec<Lemma<'g>>) -> bool {
        let before = self.all.len();
        fresh.sort_by_key(|lemma| (lemma.cost, usize::MAX - lemma.proves.len()));
        for lemma in fresh {
            if lemma
                .proves
                .iter()
                .any(|&mine| self.knowledge.is_unknown(mine))
            {
                self.knowledge.set_proved(&lemma.proves, true);
                for &mine in &lemma.proves {
                    self.prover.entry(mine).or_insert(self.all.len());
                }
                self.all.push(lemma);
            }
        }
        self.all.len() > before
    }

    /// The mines that a deep argument may rest on.
    fn premises(&self, argument: &Argument) -> Vec<Tile> {
        if argument.uses_counter {
            return self.prover.keys().copied().sorted().collect();
        }
        let around = argument
            .clues
            .iter()
            .flat_map(|&clue| self.knowledge.graph.neighbors(clue));
        around
            .copied()
            .filter(|&tile| self.knowledge.is_proved_mine(tile))
            .sorted()
            .collect()
    }

    fn deep_inference(&self, argument: Argument, targets: Vec<Tile>) -> Inference<'g> {
        Inference {
            premises: self.premises(&argument),
            argument,
            deep: Some(Deep {
                targets,
                knowledge: self.knowledge.clone(),
            }),
        }
    }

    /// The smallest argument found for a tile whose verdict is wanted.
    fn deep_argument(
        &self,
        sought: Sought,
        is_wanted: impl Fn(Tile, bool) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<(Argument, Tile)>> {
        let knowledge = &self.knowledge;
        let cost = |argument: &Argument| {
            (
                argument.size(),
                self.cost(argument, &self.premises(argument)),
            )
        };
        for uses_counter in [false, true] {
            if uses_counter && knowledge.counter.is_none() {
                break;
            }
            let everything = Argument {
                clues: knowledge.open_clues(),
                uses_counter,
            };
            let verdicts = knowledge
                .consequences(&everything, sought, budget)?
                .verdicts(knowledge.unknown());
            let wanted = verdicts
                .into_iter()
                .filter(|&(tile, mine)| is_wanted(tile, mine));
            let tiles: Vec<Tile> = wanted.map(|(tile, _)| tile).collect();
            if let Some(found) = best_argument(knowledge, &tiles, cost, budget)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn direct_ending(&self, goal: Sought, budget: &mut Budget) -> Result<Option<Inference<'g>>> {
        let meets = |tile, mine| goal.includes(tile, mine);
        let found = self.deep_argument(goal, meets, budget)?;
        Ok(found.map(|(argument, tile)| self.deep_inference(argument, vec![tile])))
    }

    /// Goes by way of mines that have smaller proofs, where that makes the largest step smaller.
    fn deep_ending(&mut self, goal: Sought, budget: &mut Budget) -> Result<Option<Inference<'g>>> {
        let Some(mut best) = self.direct_ending(goal, budget)? else {
            return Ok(None);
        };
        for _ in 0..MAX_DETOURS {
            let size = best.argument.size();
            if !WORTH_A_DETOUR.contains(&size) {
                break;
            }
            let found = self.deep_argument(Sought::Any, |_, mine| mine, budget)?;
            let Some((argument, mine)) = found.filter(|found| found.0.size() < size) else {
                break;
            };
            let knowledge = &self.knowledge;
            let verdicts = knowledge
                .consequences(&argument, Sought::All, budget)?
                .verdicts(knowledge.unknown());
            if let Some(&(tile, _)) = verdicts.iter().find(|each| goal.includes(each.0, each.1)) {
                let argument = trim(knowledge, argument, tile, budget)?;
                return Ok(Some(self.deep_inference(argument, vec![tile])));
            }
            let proves = Step::new(knowledge, argument.clone(), &[mine], budget)?.mined;
            let inference = self.deep_inference(argument, proves.clone());
            self.adopt(vec![Lemma {
                cost: self.cost(&inference.argument, &inference.premises),
                inference,
                proves,
            }]);
            if let Some(ending) = self.grow(goal, Logic::Pair, budget)? {
                return Ok(Some(ending));
            }
            let next = self.direct_ending(goal, budget)?;
            best = next
                .filter(|next| next.argument.size() < size)
                .unwrap_or(best);
        }
        Ok(Some(best))
    }

    /// The proof: the ending, after those lemmas that it cannot do without.
    fn proof(self, ending: Inference<'g>, budget: &mut Budget) -> Result<Vec<Inference<'g>>> {
        let mut kept = vec![false; self.all.len()];
        ending
            .premises
            .iter()
            .for_each(|mine| kept[self.prover[mine]] = true);
        let mut provers: FxHashMap<Tile, Vec<usize>> = FxHashMap::default();
        for (index, lemma) in self.all.iter().enumerate().rev() {
            if kept[index] {
                (lemma.inference.premises.iter()).for_each(|mine| kept[self.prover[mine]] = true);
                lemma
                    .proves
                    .iter()
                    .for_each(|&mine| provers.entry(mine).or_default().push(index));
            }
        }

        let mut users = Users::default();
        users.add(self.all.len(), ending);
        for (index, lemma) in self.all.into_iter().enumerate().rev() {
            if !std::mem::take(&mut kept[index]) {
                continue;
            }
            let has_other_prover = |mine: Tile, user: usize| {
                provers[&mine]
                    .iter()
                    .any(|&other| kept[other] && other < user)
            };
            if !users.do_without(&lemma.proves, has_other_prover, budget)? {
                kept[index] = true;
                users.add(index, lemma.inference);
            }
        }
        Ok(users.all.into_iter().rev().map(|(_, user)| user).collect())
    }
}
