//! How logic fares on a puzzle, by the solver that sees only what a player sees.

use super::setup::Puzzle;
use crate::board::Seen;
use crate::error::Result;
use crate::explain::knowledge::Knowledge;
use crate::explain::{Step, explain, steps_from};
use crate::graph::Tile;
use crate::position::Position;
use crate::solver::{Logic, NO_CLUE, SolverState, Stalls, play_in_rounds, view_of};
use crate::work::Budget;

pub struct Rating {
    /// The least level that solves it, if any does.
    pub logic: Option<Logic>,
    pub stalls: Stalls,
    /// Where logic ends.
    pub view: Vec<Seen>,
    /// The tiles in the order in which they were decided, and how many were at each deep stall.
    trail: Vec<Tile>,
    at_deep_stalls: Vec<usize>,
}

impl Puzzle {
    /// The solver at the start, and the clues for it.
    fn solver(&self) -> Result<(SolverState<'_>, Vec<u8>)> {
        self.graph().set_aside_working_memory()?;
        let clue = |tile| self.shown(tile).clue().unwrap_or(NO_CLUE);
        let clues: Vec<u8> = self.graph().tiles().map(clue).collect();
        let mut state = SolverState::new(self.graph());
        state.start_with_totals(&Vec::from_iter(self.open_tiles()), &self.totals(), &clues);
        Ok((state, clues))
    }

    /// Whether a tile has to be decided before the puzzle is solved.
    fn is_sought(&self, tile: Tile) -> bool {
        self.is_paper() || !self.minefield().is_mine(tile)
    }

    /// Plays it with logic up to `limit`.
    pub fn rate(&self, limit: Logic, budget: &mut Budget) -> Result<Rating> {
        let ((mut state, clues), mut met) = (self.solver()?, Vec::new());
        let note = |decided, level| met.push((decided, level));
        play_in_rounds(&mut state, &clues, limit, budget, note)?;
        let is_solved = !state.undecided_tiles().any(|tile| self.is_sought(tile));
        if is_solved {
            let end = state.trail().iter().rposition(|&tile| self.is_sought(tile));
            met.retain(|&(decided, _)| Some(decided) <= end);
        }
        let of_level = |level| met.iter().filter(move |it| it.1 == level).map(|it| it.0);
        let hardest = met.iter().map(|it| it.1).max().unwrap_or(Logic::Single);
        Ok(Rating {
            logic: is_solved.then_some(hardest),
            stalls: Stalls {
                pair: of_level(Logic::Pair).count(),
                deep: of_level(Logic::Deep).count(),
            },
            view: view_of(&state, &clues),
            trail: state.trail().to_vec(),
            at_deep_stalls: of_level(Logic::Deep).collect(),
        })
    }

    /// Every deduction from the start. Each opens the tiles that it proves safe.
    pub fn walkthrough(&self, budget: &mut Budget) -> Result<Vec<Step>> {
        let (state, clues) = self.solver()?;
        let knowledge = Knowledge::new(self.graph(), self.view().to_vec(), &self.totals());
        let mut steps = steps_from(state, knowledge, &clues, budget)?;
        let safe = self.graph().len() - self.minefield().mine_count();
        let opened: usize = steps.iter().map(|step| step.safe.len()).sum();
        let is_won = self.open_tiles().count() + opened == safe && !self.is_paper();
        while is_won && steps.pop_if(|step| step.safe.is_empty()).is_some() {}
        Ok(steps)
    }

    /// Whether it needs just this level, has so many stalls of it, and asks nothing that a person
    /// could not find: its solution and its hints have only short arguments, and at most one deep
    /// one reads a total.
    pub(super) fn is_fair(&self, level: Logic, stalls: usize, budget: &mut Budget) -> Result<bool> {
        let rating = self.rate(level, budget)?;
        if rating.logic != Some(level) || rating.stalls.of(level) < stalls {
            return Ok(false);
        }
        if level < Logic::Deep {
            return Ok(true);
        }
        let reads_total = |step: &Step| step.size() > 2 && step.size() > step.clues.len();
        let steps = self.walkthrough(budget)?;
        if !steps.iter().all(Step::is_easy) || steps.iter().filter(|it| reads_total(it)).count() > 1
        {
            return Ok(false);
        }
        let mut with_total = 0;
        for &decided in &rating.at_deep_stalls {
            let hint = self.hint_after(&rating.trail[..decided], budget)?;
            with_total += usize::from(hint.iter().any(reads_total));
            if with_total > 1 || !hint.iter().all(Step::is_easy) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For a player who has opened or flagged these tiles.
    fn hint_after(&self, decided: &[Tile], budget: &mut Budget) -> Result<Vec<Step>> {
        let tiles = self.graph().len();
        let (mut view, mut flags) = (vec![Seen::HIDDEN; tiles], vec![false; tiles]);
        for &tile in decided {
            match self.minefield().is_mine(tile) {
                true => flags[tile as usize] = true,
                false => view[tile as usize] = self.shown(tile),
            }
        }
        let position = Position::new(self.graph(), &view, self.totals())?;
        explain(&position, None, Some(&flags), budget)
    }
}
