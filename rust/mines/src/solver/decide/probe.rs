//! Asks a SAT solver what a frontier can hold, where that is too wide to count.

use rustc_hash::FxHashSet;

use super::sat::{Answer, Literal, Sat};
use crate::error::Result;
use crate::solver::constraint::{Constraint, Counter};
use crate::solver::count::{Frontier, Group};
use crate::work::Budget;

/// In a short search, the conflicts allowed for one question, and for all of them on a small
/// frontier.
const CONFLICTS_PER_QUESTION: usize = 300;
const CONFLICTS_IN_ALL: usize = 10_000;
const CONFLICTS_PER_GROUP: usize = 10;

/// How long to go on. It is counted in conflicts, so no result depends on the clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Short,
    Endless,
}

/// Whether some tiles can hold at least so many mines, or at most.
#[derive(Clone, Copy)]
pub struct Question(Literal);

pub struct Probe<'f> {
    sat: Sat,
    pub groups: Vec<Group<'f>>,
    /// For each group: whether it has one mine or more, two or more, and so on.
    thresholds: Vec<Vec<Literal>>,
    /// Whether the tiles that no constraint covers have a safe tile, and whether they have a mine.
    interior: Option<[Literal; 2]>,
    /// What has held in some layout.
    witnessed: FxHashSet<Literal>,
    patience: Patience,
}

impl<'f> Probe<'f> {
    pub fn new(
        frontier: &'f Frontier,
        constraints: &[Constraint],
        counter: Option<Counter>,
        patience: Patience,
    ) -> Self {
        let (mut sat, groups) = (
            Sat::default(),
            frontier.parts().flatten().collect::<Vec<_>>(),
        );
        let (mut thresholds, mut covered) = (Vec::new(), vec![Vec::new(); constraints.len()]);
        for group in &groups {
            let own: Vec<Literal> = group.tiles.iter().map(|_| sat.variable()).collect();
            own.windows(2)
                .for_each(|pair| sat.at_most(1, vec![!pair[0], pair[1]]));
            group
                .constraints
                .iter()
                .for_each(|&index| covered[index as usize].extend(&own));
            thresholds.push(own);
        }
        let negated =
            |literals: &[Literal]| literals.iter().map(|&literal| !literal).collect::<Vec<_>>();
        let interior = counter.and_then(|counter| {
            let mut mined = thresholds.concat();
            let mut safe = negated(&mined);
            let flags = (counter.tiles > mined.len()).then(|| [sat.variable(), sat.variable()]);
            if let Some([has_safe, has_mine]) = flags {
                safe.push(has_safe);
                mined.push(has_mine);
            }
            // The solver repairs the latest broken rule first, so these come after all the clues.
            sat.at_most(counter.mines, mined);
            sat.at_most(counter.safe(), safe);
            flags
        });
        for (constraint, literals) in constraints.iter().zip(covered) {
            sat.at_most(literals.len() - constraint.mines, negated(&literals));
            sat.at_most(constraint.mines, literals);
        }
        Self {
            sat,
            groups,
            thresholds,
            interior,
            witnessed: FxHashSet::default(),
            patience,
        }
    }

    pub fn has_layout(&mut self, budget: &mut Budget) -> Result<Answer> {
        self.search(None, usize::MAX, budget)
    }

    /// Whether any tile of a group can be a mine, or with `false`, safe.
    pub fn any_in_group(&self, group: usize, mine: bool) -> Question {
        let own = &self.thresholds[group];
        Question(if mine { own[0] } else { !own[own.len() - 1] })
    }

    /// The same for the interior, if there is one and the counter is known.
    pub fn any_in_interior(&self, mine: bool) -> Option<Question> {
        self.interior
            .map(|flags| Question(flags[usize::from(mine)]))
    }

    pub fn ask(&mut self, Question(literal): Question, budget: &mut Budget) -> Result<Answer> {
        if self.witnessed.contains(&literal) {
            return Ok(Answer::Yes);
        }
        self.search(Some(literal), CONFLICTS_PER_QUESTION, budget)
    }

    fn search(
        &mut self,
        wanted: Option<Literal>,
        short_limit: usize,
        budget: &mut Budget,
    ) -> Result<Answer> {
        let in_all = CONFLICTS_IN_ALL + CONFLICTS_PER_GROUP * self.groups.len();
        let conflicts = match (self.patience, in_all.checked_sub(self.sat.conflicts)) {
            (Patience::Endless, _) => usize::MAX,
            (Patience::Short, Some(left)) => short_limit.min(left),
            (Patience::Short, None) => return Ok(Answer::Unknown),
        };
        let answer = self.sat.ask(wanted, conflicts, budget)?;
        if answer == Answer::Yes {
            self.witnessed.extend(self.sat.take_changes());
        }
        Ok(answer)
    }

    /// The number of mines that a group holds in every layout, if that can be shown.
    fn fixed_count(&mut self, group: usize, budget: &mut Budget) -> Result<Option<usize>> {
        let own = self.thresholds[group].clone();
        let count = own
            .iter()
            .take_while(|&literal| self.witnessed.contains(literal))
            .count();
        let (more, fewer) = (
            own.get(count).copied(),
            own[..count].last().map(|&literal| !literal),
        );
        for other in more.into_iter().chain(fewer) {
            if self.ask(Question(other), budget)? != Answer::No {
                return Ok(None);
            }
        }
        Ok(Some(count))
    }
}

/// Constraints that say the same, but in which each group whose number of mines is certain stands
/// alone. Such groups, coin flips above all, are what ties a whole board into one part. `None` if
/// no layout fits.
pub fn untangled(
    constraints: &[Constraint],
    budget: &mut Budget,
) -> Result<Option<Vec<Constraint>>> {
    let frontier = Frontier::new(constraints)?;
    let mut probe = Probe::new(&frontier, constraints, None, Patience::Short);
    let mut loosened = constraints.to_vec();
    match probe.has_layout(budget)? {
        Answer::Yes => {}
        Answer::No => return Ok(None),
        Answer::Unknown => return Ok(Some(loosened)),
    }
    for index in 0..probe.groups.len() {
        if let Some(mines) = probe.fixed_count(index, budget)? {
            let group = probe.groups[index];
            for &covering in group.constraints {
                let constraint = &mut loosened[covering as usize];
                constraint.mines -= mines;
                constraint.tiles.retain(|tile| !group.tiles.contains(tile));
            }
            loosened.push(Constraint {
                mines,
                tiles: group.tiles.into(),
            });
        }
    }
    loosened.retain(|constraint| !constraint.tiles.is_empty());
    // Clues that differed only in such groups now say the same.
    loosened.sort_unstable_by(|a, b| a.tiles.cmp(&b.tiles));
    loosened.dedup();
    Ok(Some(loosened))
}
