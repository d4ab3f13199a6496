//! What each level of logic finds in a question.

use crate::board::Seen;
use crate::error::Result;
use crate::explain::knowledge::Knowledge;
use crate::explain::{Step, steps_from};
use crate::graph::{Graph, Tile};
use crate::solver::{Logic, NO_CLUE, SolverState, Verdict, play_out};
use crate::work::Budget;

/// The solver, given no more than a question tells.
pub struct Reader<'g> {
    state: SolverState<'g>,
    open: Vec<Tile>,
    clues: Vec<u8>,
}

impl<'g> Reader<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self {
            state: SolverState::new(graph),
            open: Vec::new(),
            clues: Vec::new(),
        }
    }

    fn start(&mut self, view: &[Seen], total: Option<usize>) {
        self.open.clear();
        self.open.extend(
            (0..)
                .zip(view)
                .filter(|it| !it.1.is_hidden())
                .map(|it| it.0),
        );
        self.clues.clear();
        self.clues
            .extend(view.iter().map(|seen| seen.clue().unwrap_or(NO_CLUE)));
        self.state.start_from_clues(&self.open, total, &self.clues);
    }

    /// How many hidden tiles are certainly safe, and the least level that finds them all.
    pub fn read(
        &mut self,
        view: &[Seen],
        total: Option<usize>,
        budget: &mut Budget,
    ) -> Result<(usize, Logic)> {
        self.start(view, total);
        self.state.advance_singly(&self.clues);
        let mut found = (self.proved(Verdict::Safe).count(), Logic::Single);
        for level in [Logic::Pair, Logic::Deep] {
            play_out(&mut self.state, &self.clues, level, budget)?;
            let safe = self.proved(Verdict::Safe).count();
            if safe > found.0 {
                found = (safe, level);
            }
        }
        Ok(found)
    }

    /// The hidden tiles that the last reading gave this verdict.
    pub fn proved(&self, verdict: Verdict) -> impl Iterator<Item = Tile> {
        let hidden = self.state.trail()[self.open.len()..].iter().copied();
        hidden.filter(move |&tile| self.state.verdict(tile) == verdict)
    }

    /// Every deduction, the simplest first.
    pub fn steps(
        graph: &Graph,
        view: &[Seen],
        total: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Vec<Step>> {
        let mut reader = Reader::new(graph);
        reader.start(view, total);
        let knowledge = Knowledge::new(graph, view.to_vec(), &total.into());
        steps_from(reader.state, knowledge, &reader.clues, budget)
    }

    /// Those that find a safe tile, or a mine that a later one of them reads.
    pub fn steps_to_safe_tiles(
        graph: &Graph,
        view: &[Seen],
        total: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Vec<Step>> {
        let (mut is_read, mut reads_all) = (vec![false; graph.len()], false);
        let mut steps = Self::steps(graph, view, total, budget)?;
        steps.reverse();
        steps.retain(|step| {
            let is_needed = reads_all
                || !step.safe.is_empty()
                || step.mined.iter().any(|&it| is_read[it as usize]);
            if is_needed {
                reads_all |= step.uses_counter;
                let read = step.clues.iter().flat_map(|&clue| graph.neighbors(clue));
                read.for_each(|&tile| is_read[tile as usize] = true);
            }
            is_needed
        });
        steps.reverse();
        Ok(steps)
    }
}
