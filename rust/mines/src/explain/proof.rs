//! The simplest proof found about a tile: the lowest level first, then the fewest clues.
//!
//! Nothing is revealed along the way, so every step but the last is there to prove mines.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::deep::{Found, best_argument, trim};
use super::flags::{note, proved_flags};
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
/// decide that. Fails if no layout fits. Those of the `flags` that the proof's level proves right
/// need no step.
pub fn explain(
    position: &Position,
    tile: Option<Tile>,
    flags: Option<&[bool]>,
    budget: &mut Budget,
) -> Result<Vec<Step>> {
    check_for_layout(position, budget)?;
    let goal = tile.map_or(Sought::AnySafe, Sought::Tile);
    let given_at = |level, budget: &mut Budget| -> Result<Knowledge> {
        let mut knowledge = Knowledge::of(position);
        if let Some(flags) = flags {
            let mut known = proved_flags(position, flags, level, budget)?;
            known.retain(|&it| Some(it) != tile);
            knowledge.set_proved(&known, true);
        }
        Ok(knowledge)
    };
    let mut lemmas = Lemmas::new(given_at(Logic::Single, budget)?);
    let mut ending = lemmas.grow(goal, Logic::Single, budget)?;
    if ending.is_none() {
        lemmas = Lemmas::new(given_at(Logic::Pair, budget)?);
        ending = lemmas.grow(goal, Logic::Pair, budget)?;
    }
    if ending.is_none() && flags.is_some() {
        lemmas = Lemmas::new(given_at(Logic::Deep, budget)?);
        ending = lemmas.grow(goal, Logic::Pair, budget)?;
    }
    if ending.is_none() {
        ending = lemmas.deep_ending(goal, budget)?;
    }
    let Some(ending) = ending else {
        return Ok(Vec::new());
    };
    let (mut knowledge, mut steps) = (lemmas.given.clone(), Vec::new());
    for inference in lemmas.proof(ending, budget)? {
        let targets = inference.deep.map(|deep| deep.targets).unwrap_or_default();
        // An earlier argument may have proved more than it was chosen for.
        if matches!(targets[..], [tile] if !knowledge.is_unknown(tile)) {
            continue;
        }
        let note = flags.map(|flags| note(&knowledge, &inference.argument, flags));
        let step = Step::new(&knowledge, inference.argument, &targets, budget)?;
        knowledge.set_proved(&step.mined, true);
        steps.push(step.noting(note.unwrap_or_default()));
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
    /// What needs no step.
    given: Knowledge<'g>,
    knowledge: Knowledge<'g>,
    /// Each rests only on earlier ones.
    all: Vec<Lemma<'g>>,
    prover: FxHashMap<Tile, usize>,
}

impl<'g> Lemmas<'g> {
    fn new(knowledge: Knowledge<'g>) -> Self {
        Self {
            given: knowledge.clone(),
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
                let (mut premises, safe) = simple.premises_and_safe(&self.knowledge);
                let (argument, mut proves) = (simple.argument(), simple.mines(&self.knowledge));
                for mines in [&mut premises, &mut proves] {
                    mines.retain(|&mine| self.given.is_unknown(mine));
                }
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
        if !argument.totals.is_empty() {
            return self.prover.keys().copied().sorted().collect();
        }
        let around = argument
            .clues
            .iter()
            .flat_map(|&clue| self.knowledge.graph.neighbors(clue));
        let proved = around.filter(|tile| self.prover.contains_key(tile));
        proved.copied().sorted().collect()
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

    /// The easiest argument found for a tile whose verdict is wanted.
    fn deep_argument(
        &self,
        sought: Sought,
        is_wanted: impl Fn(Tile, bool) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Found>> {
        let knowledge = &self.knowledge;
        let cost = |argument: &Argument| self.cost(argument, &self.premises(argument));
        for totals in knowledge.choices_of_totals() {
            let everything = Argument {
                clues: knowledge.open_clues(),
                totals,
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
        Ok(found.map(|it| self.deep_inference(it.argument, vec![it.tile])))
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
            let Some(Found {
                argument,
                tile,
                step,
            }) = found.filter(|it| it.argument.size() < size)
            else {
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
            let proves = if step.is_one_sum() {
                step.mined
            } else {
                vec![tile]
            };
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
