//! Finds values that satisfy "at most so many of these" rules, by conflict-driven clause learning.
//!
//! A frontier is asked thousands of questions whose answers differ in a few tiles. So every
//! variable keeps its last value, and the search only ever decides one that is in a rule which
//! those values break. A question then costs as much as its repair, however large the frontier.
//! General SAT solvers assign every variable for every question.

use std::ops::Not;

use crate::error::Result;
use crate::work::Budget;

/// When the learned clauses have this many literals, the longer half of them is dropped.
const MAX_LEARNED_LITERALS: usize = 1 << 22;
const CONFLICTS_PER_RESTART: usize = 50;
/// How much more each conflict counts than the one before, in choosing what to decide.
const ACTIVITY_GROWTH: f64 = 1.05;

/// A variable or its negation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Literal(u32);

impl Literal {
    fn variable(self) -> usize {
        self.0 as usize / 2
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    /// The conflicts that were allowed ran out.
    Unknown,
}

struct Rule {
    literals: Vec<Literal>,
    limit: usize,
    /// How many of its literals hold in the current values, and how many of those are settled.
    holding: usize,
    settled: usize,
    is_listed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Decision,
    Rule(u32),
    Clause(u32),
}

#[derive(Clone)]
struct Variable {
    /// The one of its two literals that holds, or last held.
    value: Literal,
    /// Its place on the trail, if it is settled.
    place: Option<u32>,
    depth: u32,
    cause: Cause,
    activity: f64,
    is_marked: bool,
}

#[derive(Default)]
pub struct Sat {
    variables: Vec<Variable>,
    rules: Vec<Rule>,
    /// For each literal, the rules that it is in.
    rules_of: Vec<Vec<u32>>,
    /// Every rule that the current values break, and some that they no longer do.
    broken: Vec<u32>,
    /// In each, at least one literal must hold. The first two are watched.
    clauses: Vec<Vec<Literal>>,
    learned_literals: usize,
    /// For each literal, the clauses that watch it.
    watchers: Vec<Vec<u32>>,
    trail: Vec<Literal>,
    /// Where each decision stands on the trail.
    decisions: Vec<usize>,
    propagated: usize,
    bump: f64,
    is_contradictory: bool,
    /// The literals that came to hold since `take_changes`.
    changes: Vec<Literal>,
    is_changed: Vec<bool>,
    pub conflicts: usize,
}

impl Sat {
    /// A new variable, false at first.
    pub fn variable(&mut self) -> Literal {
        let literal = Literal(2 * self.variables.len() as u32);
        self.variables.push(Variable {
            value: !literal,
            place: None,
            depth: 0,
            cause: Cause::Decision,
            activity: 0.0,
            is_marked: false,
        });
        self.rules_of.extend([vec![], vec![]]);
        self.watchers.extend([vec![], vec![]]);
        self.changes.push(literal);
        self.is_changed.push(true);
        literal
    }

    /// All rules must be added before the first question. No variable may be in one twice.
    pub fn at_most(&mut self, limit: usize, literals: Vec<Literal>) {
        let index = self.rules.len() as u32;
        for literal in &literals {
            self.rules_of[literal.0 as usize].push(index);
        }
        let holding = literals
            .iter()
            .filter(|&&literal| self.holds(literal))
            .count();
        self.rules.push(Rule {
            literals,
            limit,
            holding,
            settled: 0,
            is_listed: true,
        });
        self.broken.push(index);
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.variables[literal.variable()].value == literal
    }

    /// The current value of each variable that may have changed since the last call.
    pub fn take_changes(&mut self) -> impl Iterator<Item = Literal> {
        self.changes.drain(..).map(|literal| {
            self.is_changed[literal.variable()] = false;
            self.variables[literal.variable()].value
        })
    }

    /// Whether the rules can all be kept, with `wanted` holding. On a yes, the values show how.
    pub fn ask(
        &mut self,
        wanted: Option<Literal>,
        conflicts: usize,
        budget: &mut Budget,
    ) -> Result<Answer> {
        if self.bump == 0.0 {
            self.bump = 1.0;
            for rule in 0..self.rules.len() {
                self.is_contradictory |= self.enforce(rule).is_some();
            }
        }
        let (mut met, mut restarts, mut restart_at) = (0, 0, CONFLICTS_PER_RESTART);
        let answer = loop {
            budget.spend(1)?;
            if self.is_contradictory {
                break Answer::No;
            }
            if let Some(conflict) = self.propagate() {
                budget.spend(16)?;
                self.learn_from(conflict);
                met += 1;
            } else if met > conflicts {
                break Answer::Unknown;
            } else if met >= restart_at {
                restarts += 1;
                restart_at = met + CONFLICTS_PER_RESTART * ruler(restarts);
                self.restart();
            } else if wanted.is_some_and(|wanted| self.is_settled(!wanted)) {
                break Answer::No;
            } else if let Some(next) = wanted
                .filter(|&it| !self.is_settled(it))
                .or_else(|| self.repair())
            {
                self.decisions.push(self.trail.len());
                self.settle(next, Cause::Decision);
            } else {
                break Answer::Yes;
            }
        };
        self.conflicts += met;
        self.restart();
        Ok(answer)
    }

    fn is_settled(&self, literal: Literal) -> bool {
        let variable = &self.variables[literal.variable()];
        variable.value == literal && variable.place.is_some()
    }

    fn is_free(&self, literal: Literal) -> bool {
        self.variables[literal.variable()].place.is_none()
    }

    /// A change that helps the rule that broke last, or `None` if no rule is broken.
    fn repair(&mut self) -> Option<Literal> {
        while let Some(&index) = self.broken.last() {
            let rule = &self.rules[index as usize];
            if rule.holding > rule.limit {
                let activity = |literal: &Literal| self.variables[literal.variable()].activity;
                let spare = rule
                    .literals
                    .iter()
                    .copied()
                    .filter(|&it| self.holds(it) && self.is_free(it));
                return spare
                    .max_by(|a, b| activity(a).total_cmp(&activity(b)))
                    .map(Literal::not);
            }
            self.rules[index as usize].is_listed = false;
            self.broken.pop();
        }
        None
    }

    fn settle(&mut self, literal: Literal, cause: Cause) {
        let variable = &mut self.variables[literal.variable()];
        let flips = std::mem::replace(&mut variable.value, literal) != literal;
        variable.place = Some(self.trail.len() as u32);
        (variable.depth, variable.cause) = (self.decisions.len() as u32, cause);
        self.trail.push(literal);
        for &index in &self.rules_of[literal.0 as usize] {
            let rule = &mut self.rules[index as usize];
            rule.settled += 1;
            rule.holding += usize::from(flips);
            if rule.holding > rule.limit && !std::mem::replace(&mut rule.is_listed, true) {
                self.broken.push(index);
            }
        }
        if flips {
            for &index in &self.rules_of[(!literal).0 as usize] {
                self.rules[index as usize].holding -= 1;
            }
            if !std::mem::replace(&mut self.is_changed[literal.variable()], true) {
                self.changes.push(literal);
            }
        }
    }

    /// Settles what a rule leaves no choice about. Returns the rule if settled values break it.
    fn enforce(&mut self, index: usize) -> Option<Cause> {
        let (rule, cause) = (&self.rules[index], Cause::Rule(index as u32));
        if rule.settled != rule.limit {
            return (rule.settled > rule.limit).then_some(cause);
        }
        for at in 0..rule.literals.len() {
            let literal = self.rules[index].literals[at];
            if self.is_free(literal) {
                self.settle(!literal, cause);
            }
        }
        None
    }

    fn propagate(&mut self) -> Option<Cause> {
        while let Some(&literal) = self.trail.get(self.propagated) {
            self.propagated += 1;
            for at in 0..self.rules_of[literal.0 as usize].len() {
                if let Some(conflict) = self.enforce(self.rules_of[literal.0 as usize][at] as usize)
                {
                    return Some(conflict);
                }
            }
            if let Some(conflict) = self.visit_watchers(!literal) {
                return Some(conflict);
            }
        }
        None
    }

    fn visit_watchers(&mut self, failed: Literal) -> Option<Cause> {
        let (mut watchers, mut conflict) =
            (std::mem::take(&mut self.watchers[failed.0 as usize]), None);
        watchers.retain(|&index| {
            let clause = &mut self.clauses[index as usize];
            if clause[0] == failed {
                clause.swap(0, 1);
            }
            let other = clause[0];
            if conflict.is_some() || self.is_settled(other) {
                return true;
            }
            let clause = &self.clauses[index as usize];
            if let Some(at) = (2..clause.len()).find(|&at| !self.is_settled(!clause[at])) {
                self.watchers[clause[at].0 as usize].push(index);
                self.clauses[index as usize].swap(1, at);
                return false;
            }
            if self.is_free(other) {
                self.settle(other, Cause::Clause(index));
            } else {
                conflict = Some(Cause::Clause(index));
            }
            true
        });
        self.watchers[failed.0 as usize] = watchers;
        conflict
    }

    /// The settled literals through which `cause` acted at this place on the trail.
    fn premises(&self, cause: Cause, place: usize) -> impl Iterator<Item = Literal> {
        let (literals, negation) = match cause {
            Cause::Decision => (&[][..], 0),
            Cause::Rule(index) => (&self.rules[index as usize].literals[..], 0),
            Cause::Clause(index) => (&self.clauses[index as usize][..], 1),
        };
        literals
            .iter()
            .map(move |literal| Literal(literal.0 ^ negation))
            .filter(move |&literal| {
                let variable = &self.variables[literal.variable()];
                variable.value == literal
                    && variable.place.is_some_and(|its| (its as usize) < place)
            })
    }

    /// Traces the conflict back to one literal of the last decision, and rules that out.
    fn learn_from(&mut self, conflict: Cause) {
        if self.decisions.is_empty() {
            self.is_contradictory = true;
            return;
        }
        let (mut clause, mut premises) = (Vec::new(), Vec::new());
        let (mut cause, mut place, mut open) = (conflict, self.trail.len(), 0);
        let culprit = loop {
            premises.extend(self.premises(cause, place));
            for premise in premises.drain(..) {
                let variable = &mut self.variables[premise.variable()];
                if variable.depth > 0 && !std::mem::replace(&mut variable.is_marked, true) {
                    variable.activity += self.bump;
                    if variable.depth as usize == self.decisions.len() {
                        open += 1;
                    } else {
                        clause.push(!premise);
                    }
                }
            }
            place = self.trail[..place]
                .iter()
                .rposition(|literal| self.variables[literal.variable()].is_marked)
                .expect("a conflict involves the last decision");
            let variable = &mut self.variables[self.trail[place].variable()];
            (variable.is_marked, cause, open) = (false, variable.cause, open - 1);
            if open == 0 {
                break self.trail[place];
            }
        };
        let mut needed: Vec<Literal> = clause
            .iter()
            .copied()
            .filter(|&it| !self.follows_from_marked(it))
            .collect();
        for literal in clause {
            self.variables[literal.variable()].is_marked = false;
        }
        self.age_activities();
        needed.sort_unstable_by_key(|literal| !self.variables[literal.variable()].depth);
        self.backtrack(
            needed
                .first()
                .map_or(0, |it| self.variables[it.variable()].depth as usize),
        );
        needed.insert(0, !culprit);
        let cause = if needed.len() > 1 {
            self.add_clause(needed)
        } else {
            Cause::Decision
        };
        self.settle(!culprit, cause);
    }

    fn follows_from_marked(&self, literal: Literal) -> bool {
        let Variable { cause, place, .. } = self.variables[literal.variable()];
        let is_given = |premise: Literal| {
            let variable = &self.variables[premise.variable()];
            variable.is_marked || variable.depth == 0
        };
        cause != Cause::Decision
            && self
                .premises(cause, place.unwrap_or(0) as usize)
                .all(is_given)
    }

    fn age_activities(&mut self) {
        self.bump *= ACTIVITY_GROWTH;
        if self.bump > 1e200 {
            self.variables
                .iter_mut()
                .for_each(|variable| variable.activity /= self.bump);
            self.bump = 1.0;
        }
    }

    fn add_clause(&mut self, clause: Vec<Literal>) -> Cause {
        let index = self.clauses.len() as u32;
        for watched in &clause[..2] {
            self.watchers[watched.0 as usize].push(index);
        }
        self.learned_literals += clause.len();
        self.clauses.push(clause);
        Cause::Clause(index)
    }

    fn backtrack(&mut self, depth: usize) {
        let Some(&kept) = self.decisions.get(depth) else {
            return;
        };
        self.decisions.truncate(depth);
        self.propagated = kept;
        for literal in self.trail.drain(kept..) {
            self.variables[literal.variable()].place = None;
            for &index in &self.rules_of[literal.0 as usize] {
                self.rules[index as usize].settled -= 1;
            }
        }
    }

    fn restart(&mut self) {
        self.backtrack(0);
        if self.learned_literals > MAX_LEARNED_LITERALS {
            // What is settled before any decision is never traced back, so its cause may go.
            let mut clauses = std::mem::take(&mut self.clauses);
            clauses.sort_by_key(Vec::len);
            clauses.truncate(clauses.len() / 2);
            self.watchers.iter_mut().for_each(Vec::clear);
            self.learned_literals = 0;
            clauses
                .into_iter()
                .for_each(|clause| _ = self.add_clause(clause));
        }
    }
}

/// 1, 2, 1, 4, 1, 2, 1, 8…: mostly short runs, and now and then a long one.
fn ruler(count: usize) -> usize {
    1 << count.trailing_zeros().min(6)
}
