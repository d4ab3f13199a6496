//! The fewest clues that show why no layout fits a view.
//!
//! Dropping clues gives a clash with none to spare. To find a smaller one, note that whenever some
//! clues fit together, every clash has a clue outside them. So the search takes the smallest set
//! that meets all such remainders so far. Either it clashes, or it grows into a new remainder.

use itertools::Itertools;

use super::certainties::certainties;
use super::checked::Position;
use crate::board::Seen;
use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::solver::count::{Frontier, Room, diagrams};
use crate::solver::{Constraint, Counter, Sought, forced, given_verdicts};
use crate::work::Budget;

/// The clues that may be read in search of a clash smaller than the first.
const EFFORT: usize = 1_000_000;

#[derive(Default)]
pub struct Clash {
    /// `None` if time ran out. It is empty if the total is more than the hidden tiles.
    pub clues: Option<Vec<Tile>>,
    /// Whether the clues agree among themselves, and clash only with the total.
    pub blames_total: bool,
    /// If so, the fewest and the most mines that they allow, where that is quick to count.
    pub totals: Option<[usize; 2]>,
}

/// For a view that no layout fits. It must have an entry for each tile.
pub fn clash(
    graph: &Graph,
    view: &[Seen],
    mines: Option<usize>,
    budget: &mut Budget,
) -> Result<Clash> {
    graph.set_aside_working_memory()?;
    let verdicts = given_verdicts(view);
    let constraint = |tile: Tile| {
        let said = Constraint::of_clue(
            view[tile as usize].clue()?,
            graph.neighbors(tile),
            &verdicts,
        );
        (said.mines > 0 || !said.tiles.is_empty()).then_some((tile, said))
    };
    let (clues, constraints): (Vec<Tile>, Vec<_>) = graph.tiles().filter_map(constraint).unzip();
    let by_clues = match Position::new(graph, view, None) {
        Ok(position) => certainties(position, budget)?,
        Err(_) => None,
    };
    if by_clues.as_ref().is_some_and(|found| !found.is_complete) {
        return Ok(Clash::default());
    }
    let blames_total = by_clues.is_some();
    let hidden = view.iter().filter(|seen| seen.is_hidden()).count();
    let totals = match blames_total {
        true => in_time(totals(&constraints, hidden, budget))?.flatten(),
        false => None,
    };
    let mut search = ClashSearch {
        constraints: &constraints,
        counter: mines.filter(|_| blames_total).map(|mines| Counter {
            mines,
            tiles: hidden,
        }),
        effort: 0,
    };
    let found = in_time(search.smallest(budget))?;
    Ok(Clash {
        clues: found.map(|found| found.into_iter().sorted().map(|at| clues[at]).collect()),
        blames_total,
        totals,
    })
}

fn in_time<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Timeout(_) | Error::TooTangled) => Ok(None),
        other => other.map(Some),
    }
}

fn totals(
    constraints: &[Constraint],
    hidden: usize,
    budget: &mut Budget,
) -> Result<Option<[usize; 2]>> {
    let frontier = Frontier::new(constraints)?;
    let found = diagrams(&frontier, constraints, Room::Quick, budget)?;
    Ok(found.filter(|it| it.is_complete).map(|diagrams| {
        let [least, most] = diagrams.extremes();
        [least, most + hidden - diagrams.covered()]
    }))
}

/// Its sets hold places in `constraints`.
struct ClashSearch<'c> {
    constraints: &'c [Constraint],
    counter: Option<Counter>,
    effort: usize,
}

impl ClashSearch<'_> {
    fn smallest(&mut self, budget: &mut Budget) -> Result<Vec<usize>> {
        if self.counter.is_some_and(|total| total.mines > total.tiles) {
            return Ok(Vec::new());
        }
        let is_too_high = |each: &Constraint| !each.can_be_met();
        if let Some(alone) = self.constraints.iter().position(is_too_high) {
            return Ok(vec![alone]);
        }
        let first = self.with_none_to_spare(budget)?;
        self.effort = 0;
        let smaller = in_time(self.fewer_than(first.len(), budget))?;
        Ok(smaller.flatten().unwrap_or(first))
    }

    fn clashes(&mut self, set: &[usize], budget: &mut Budget) -> Result<bool> {
        budget.check()?;
        self.effort += set.len() + 1;
        let chosen: Vec<_> = set.iter().map(|&at| self.constraints[at].clone()).collect();
        match forced(&chosen, self.counter, Sought::Nothing, budget) {
            Err(Error::Invalid(_)) => Ok(true),
            other => other.map(|_| false),
        }
    }

    /// Drops clues in ever shorter runs, down to one at a time.
    fn with_none_to_spare(&mut self, budget: &mut Budget) -> Result<Vec<usize>> {
        let mut set: Vec<usize> = (0..self.constraints.len()).collect();
        let mut run = set.len();
        while run > 1 {
            run = run.div_ceil(2);
            for start in (0..set.len()).step_by(run).rev() {
                let rest = [&set[..start], &set[set.len().min(start + run)..]].concat();
                if self.clashes(&rest, budget)? {
                    set = rest;
                }
            }
        }
        Ok(set)
    }

    /// A smallest clash, if it has fewer clues than `limit` and the effort suffices.
    fn fewer_than(&mut self, limit: usize, budget: &mut Budget) -> Result<Option<Vec<usize>>> {
        let (mut remainders, mut size) = (Vec::new(), 0);
        while size < limit && self.effort < EFFORT {
            let mut set = Vec::new();
            if !self.meet(&remainders, size, &mut set) {
                size += 1;
            } else if self.clashes(&set, budget)? {
                return Ok(Some(set));
            } else {
                let others = (0..self.constraints.len()).filter(|at| !set.contains(at));
                let (others, mut remainder) = (others.collect_vec(), Vec::new());
                self.grow(&mut set, &others, &mut remainder, budget)?;
                remainders.push(remainder);
                remainders.sort_by_key(Vec::len);
            }
        }
        Ok(None)
    }

    /// Fills `set` up to `size` so that it has a clue of every remainder, if that can be done.
    fn meet(&mut self, remainders: &[Vec<usize>], size: usize, set: &mut Vec<usize>) -> bool {
        self.effort += 1;
        let is_missed = |remainder: &Vec<usize>| !remainder.iter().any(|at| set.contains(at));
        let Some(missed) = remainders.iter().position(is_missed) else {
            return true;
        };
        for &clue in &remainders[missed] {
            if set.len() == size || self.effort >= EFFORT {
                break;
            }
            set.push(clue);
            if self.meet(&remainders[missed + 1..], size, set) {
                return true;
            }
            set.pop();
        }
        false
    }

    /// Adds to `set` each of `others` that fits, and the rest to `remainder`.
    fn grow(
        &mut self,
        set: &mut Vec<usize>,
        others: &[usize],
        remainder: &mut Vec<usize>,
        budget: &mut Budget,
    ) -> Result<()> {
        let before = set.len();
        set.extend(others);
        if self.effort >= EFFORT || !self.clashes(set, budget)? {
            return Ok(());
        }
        set.truncate(before);
        if others.len() <= 1 {
            remainder.extend(others);
            return Ok(());
        }
        let (front, back) = others.split_at(others.len() / 2);
        self.grow(set, front, remainder, budget)?;
        self.grow(set, back, remainder, budget)
    }
}
