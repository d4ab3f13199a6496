//! The simplest proof found about a tile: the lowest level first, then the fewest clues.
//!
//! Nothing is revealed along the way, so every step but the last is there to prove mines.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::analysis::check_view;
use super::deep::{MAX_CLUES_READ, best_argument};
use super::knowledge::{Argument, Knowledge};
use super::simple::deductions;
use super::step::Step;
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::solver::forced::Sought;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    AnySafeTile,
    /// This tile, whether it is safe or mined.
    Tile(Tile),
}

impl Goal {
    fn is_met_by(self, tile: Tile, mine: bool) -> bool {
        self.sought().includes(tile, mine)
    }

    fn sought(self) -> Sought {
        match self {
            Self::AnySafeTile => Sought::AnySafe,
            Self::Tile(tile) => Sought::Tile(tile),
        }
    }
}

/// Empty if the view does not decide the goal.
pub fn explain(
    graph: &Graph,
    view: &[i8],
    mines: usize,
    goal: Goal,
    budget: &mut Budget,
) -> Result<Vec<Step>> {
    check_view(graph, view, mines, budget)?;
    let mut knowledge = Knowledge::new(graph, view.to_vec(), mines);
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
    for lemma in lemmas.needed_for(&ending, budget)? {
        let step = Step::new(&knowledge, lemmas.all[lemma].argument.clone(), None, budget)?;
        knowledge.set_proved(&step.mined, true);
        steps.push(step);
    }
    steps.push(Step::new(
        &knowledge,
        ending.argument,
        ending.deep_target,
        budget,
    )?);
    Ok(steps)
}

struct Lemma {
    argument: Argument,
    /// The mines that it rests on.
    premises: Vec<Tile>,
    proves: Vec<Tile>,
    /// Constraints in its whole proof; those that two premises share count twice.
    cost: usize,
}

/// The last step of a proof.
struct Ending {
    argument: Argument,
    premises: Vec<Tile>,
    /// The tile that a deep argument decides. Such an argument may not need all its premises.
    deep_target: Option<Tile>,
}

/// The mines that simple steps prove, each with the cheapest step found for it.
struct Lemmas<'g> {
    knowledge: Knowledge<'g>,
    /// Each rests only on earlier ones.
    all: Vec<Lemma>,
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
    fn grow(&mut self, goal: Goal, limit: Logic, budget: &mut Budget) -> Result<Option<Ending>> {
        let mut best: Option<(usize, Ending)> = None;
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
                        .any(|&tile| self.knowledge.is_unknown(tile) && goal.is_met_by(tile, mine))
                };
                if !meets(&safe, false) && !meets(&proves, true) {
                    fresh.push(Lemma {
                        argument,
                        premises,
                        proves,
                        cost,
                    });
                } else if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                    best = Some((
                        cost,
                        Ending {
                            argument,
                            premises,
                            deep_target: None,
                        },
                    ));
                }
            }
            if best.as_ref().is_some_and(|(cost, _)| *cost <= round + 1) || !self.adopt(fresh) {
                break;
            }
        }
        Ok(best.map(|(_, ending)| ending))
    }

    /// Keeps those that are the first to prove a mine, and tells whether any was.
    fn adopt(&mut self, mut fresh: Vec<Lemma>) -> bool {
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

    fn deep_ending(&self, goal: Goal, budget: &mut Budget) -> Result<Option<Ending>> {
        let knowledge = &self.knowledge;
        let premises = |argument: &Argument| -> Vec<Tile> {
            if argument.uses_counter {
                return self.prover.keys().copied().sorted().collect();
            }
            let around = argument
                .clues
                .iter()
                .flat_map(|&clue| knowledge.graph.neighbors(clue));
            around
                .copied()
                .filter(|&tile| knowledge.is_proved_mine(tile))
                .collect()
        };
        let cost = |argument: &Argument| {
            self.cost(argument, &premises(argument))
                .saturating_add(argument.size())
        };
        for uses_counter in [false, true] {
            let everything = Argument {
                clues: knowledge.open_clues(),
                uses_counter,
            };
            let verdicts = knowledge
                .consequences(&everything, goal.sought(), budget)?
                .verdicts(knowledge.unknown());
            let wanted = verdicts
                .into_iter()
                .filter(|&(tile, mine)| goal.is_met_by(tile, mine));
            let tiles: Vec<Tile> = wanted.map(|(tile, _)| tile).collect();
            if let Some((argument, tile)) = best_argument(knowledge, &tiles, cost, budget)? {
                return Ok(Some(Ending {
                    premises: premises(&argument),
                    argument,
                    deep_target: Some(tile),
                }));
            }
        }
        Ok(None)
    }

    /// The lemmas that the ending rests on, in order, without any that the rest make needless.
    fn needed_for(&mut self, ending: &Ending, budget: &mut Budget) -> Result<Vec<usize>> {
        let mut kept = vec![false; self.all.len()];
        ending
            .premises
            .iter()
            .for_each(|mine| kept[self.prover[mine]] = true);
        let mut provers: FxHashMap<Tile, Vec<usize>> = FxHashMap::default();
        for (index, lemma) in self.all.iter().enumerate().rev() {
            if kept[index] {
                lemma
                    .premises
                    .iter()
                    .for_each(|mine| kept[self.prover[mine]] = true);
                lemma
                    .proves
                    .iter()
                    .for_each(|&mine| provers.entry(mine).or_default().push(index));
            }
        }

        let mut read = 0;
        const ENDING: usize = usize::MAX;
        let mut first_use: FxHashMap<Tile, usize> =
            ending.premises.iter().map(|&mine| (mine, ENDING)).collect();
        for (index, lemma) in self.all.iter().enumerate().rev() {
            if !std::mem::take(&mut kept[index]) {
                continue;
            }
            let is_lost = |mine: &Tile| {
                first_use.get(mine).is_some_and(|&user| {
                    !provers[mine]
                        .iter()
                        .any(|&other| kept[other] && other < user)
                })
            };
            let lost: Vec<Tile> = lemma.proves.iter().copied().filter(is_lost).collect();
            let mut needed = !lost.is_empty();
            if let Some(target) = ending.deep_target
                && needed
                && read < MAX_CLUES_READ
                && lost.iter().all(|mine| first_use[mine] == ENDING)
            {
                read += ending.argument.size();
                self.knowledge.set_proved(&lost, false);
                needed = !self.knowledge.decides(&ending.argument, target, budget)?;
                self.knowledge.set_proved(&lost, needed);
            }
            if needed {
                kept[index] = true;
                first_use.extend(lemma.premises.iter().map(|&mine| (mine, index)));
            }
        }
        Ok(kept.into_iter().positions(|kept| kept).collect())
    }
}
