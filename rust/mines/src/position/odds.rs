//! Each tile's exact chance of being a mine, in any view.

use super::recount::{self, open_constraints};
use crate::error::{Error, Result, ensure};
use crate::graph::{Graph, Tile};
use crate::phrases::counted;
use crate::solver::count::diagram::{Diagram, Room, diagrams};
use crate::solver::count::frontier::{Constraint, Frontier};
use crate::solver::count::layouts::{Counter, LayoutCount, Odds};
use crate::solver::count::weight::{MAX_TILES_FOR_FLOAT, Magnitude, Wide};
use crate::solver::decide::forced::{CLASH, Sought, forced};
use crate::solver::decide::probe::untangled;
use crate::solver::local::{Reason, SolverState, Verdict};
use crate::solver::logic::Logic;
use crate::work::budget::Budget;

/// For each tile, the share of the layouts that fit in which it is a mine. It is 0 or 1 only
/// where that is certain.
pub fn analyze(graph: &Graph, view: &[i8], mines: usize, budget: &mut Budget) -> Result<Vec<f64>> {
    Ok(analyze_and_count(graph, view, mines, budget)?.0)
}

/// As `analyze`, with the natural logarithm of the number of layouts.
pub fn analyze_and_count(
    graph: &Graph,
    view: &[i8],
    mines: usize,
    budget: &mut Budget,
) -> Result<(Vec<f64>, f64)> {
    Remainder::new(graph, view, mines, budget)?.ask(Probabilities, budget)
}

/// Fails if no layout fits the view. On a frontier that is too wide to count, a contradiction that
/// takes a long search to find goes unnoticed.
pub fn check_view(graph: &Graph, view: &[i8], mines: usize, budget: &mut Budget) -> Result<()> {
    let Remainder {
        constraints,
        counter,
        ..
    } = Remainder::new(graph, view, mines, budget)?;
    match forced(&constraints, Some(counter), Sought::Nothing, budget) {
        Err(Error::Invalid(cause)) => Err(contradiction(mines, &cause)),
        other => other.map(drop),
    }
}

/// What the simple rules leave of a view. They are cheap, and break the frontier into parts.
pub(crate) struct Remainder<'g> {
    state: SolverState<'g>,
    constraints: Vec<Constraint>,
    counter: Counter,
    mines: usize,
}

fn contradiction(mines: usize, cause: &str) -> Error {
    let mines = counted(mines, "mine");
    Error::Invalid(format!("no layout of {mines} fits this view: {cause}"))
}

impl<'g> Remainder<'g> {
    pub fn new(graph: &'g Graph, view: &[i8], mines: usize, budget: &mut Budget) -> Result<Self> {
        Self::supposing(graph, view, mines, None, budget)
    }

    /// With a hidden tile taken for a mine.
    pub fn supposing(
        graph: &'g Graph,
        view: &[i8],
        mines: usize,
        mined: Option<Tile>,
        budget: &mut Budget,
    ) -> Result<Self> {
        budget.check()?;
        ensure!(
            view.len() == graph.len(),
            "the view must have {} entries, not {}",
            graph.len(),
            view.len()
        );
        let (revealed, clues) = (recount::revealed(view), recount::clues(view));
        for &tile in &revealed {
            let (clue, neighbors) = (view[tile as usize], graph.neighbors(tile).len());
            if clue as usize > neighbors {
                let around = counted(neighbors, "neighbor");
                let cause = format!("tile {tile} shows {clue} but has {around}");
                return Err(contradiction(mines, &cause));
            }
        }
        let mut state = SolverState::new(graph, mines);
        state.start_from_clues(&revealed, Some(mines), &clues);
        if let Some(tile) = mined {
            state.accept(Reason::Given, [(tile, true)], &clues);
        }
        state.advance(Logic::Pair, &clues);
        let constraints = open_constraints(&state, &revealed, &clues)
            .map_err(|clue| contradiction(mines, &format!("{CLASH}, as at tile {clue}")))?;
        let left = usize::try_from(state.mines_left())
            .ok()
            .filter(|&left| left <= state.undecided());
        let left = left.ok_or_else(|| contradiction(mines, CLASH))?;
        Ok(Self {
            counter: Counter {
                mines: left,
                tiles: state.undecided(),
            },
            state,
            constraints,
            mines,
        })
    }

    /// Counts the layouts, and puts a question to the count.
    pub fn ask<Q: CountReader>(&self, mut question: Q, budget: &mut Budget) -> Result<Q::Answer> {
        let weigh = if self.counter.tiles <= MAX_TILES_FOR_FLOAT {
            Self::weigh::<f64, Q>
        } else {
            Self::weigh::<Wide, Q>
        };
        match weigh(self, &self.constraints, Room::Quick, &mut question, budget) {
            Err(Error::TooTangled) => {}
            other => return other,
        }
        let loosened = untangled(&self.constraints, budget)?;
        let loosened = loosened.ok_or_else(|| contradiction(self.mines, CLASH))?;
        weigh(self, &loosened, Room::Full, &mut question, budget)
    }

    fn weigh<W: Magnitude, Q: CountReader>(
        &self,
        constraints: &[Constraint],
        room: Room,
        question: &mut Q,
        budget: &mut Budget,
    ) -> Result<Q::Answer> {
        let frontier = Frontier::new(constraints);
        let (diagrams, complete) = diagrams(&frontier, constraints, room, budget)?;
        if !complete && diagrams.iter().all(|diagram| diagram.has_layout()) {
            return Err(Error::TooTangled);
        }
        let count = LayoutCount::<W>::new(&diagrams, self.counter, budget)?;
        let count = count.ok_or_else(|| contradiction(self.mines, CLASH))?;
        question.answer(&self.state, &diagrams, count, budget)
    }
}

/// Something to learn from a count, in whichever kind of number the view needs.
pub(crate) trait CountReader {
    type Answer;

    /// The count is of the tiles that `state` leaves undecided.
    fn answer<W: Magnitude>(
        &mut self,
        state: &SolverState,
        diagrams: &[Diagram],
        count: LayoutCount<W>,
        budget: &mut Budget,
    ) -> Result<Self::Answer>;
}

struct Probabilities;

impl CountReader for Probabilities {
    type Answer = (Vec<f64>, f64);

    fn answer<W: Magnitude>(
        &mut self,
        state: &SolverState,
        diagrams: &[Diagram],
        count: LayoutCount<W>,
        budget: &mut Budget,
    ) -> Result<Self::Answer> {
        let log_layouts = count.layouts().ln();
        let census = count.census(diagrams, budget)?;
        let groups = diagrams
            .iter()
            .flat_map(|diagram| &diagram.groups)
            .map(|group| group.tiles);
        let interior = probability(census.interior);
        let mut by_verdict = [0.0; 3];
        by_verdict[Verdict::Mine as usize] = 1.0;
        by_verdict[Verdict::Undecided as usize] = interior;
        let settled = |tile| by_verdict[state.verdict(tile) as usize];
        let mut probabilities: Vec<f64> = state.graph().tiles().map(settled).collect();
        for (tiles, odds) in groups.zip(census.groups) {
            let chance = probability(odds);
            tiles
                .iter()
                .for_each(|&tile| probabilities[tile as usize] = chance);
        }
        Ok((probabilities, log_layouts))
    }
}

fn probability<W: Magnitude>(odds: Odds<W>) -> f64 {
    chance(odds.mined, odds.safe)
}

/// The share of some layouts among them and the others. It is 0 or 1 only where that is certain.
pub(crate) fn chance<W: Magnitude>(layouts: W, others: W) -> f64 {
    if layouts.is_zero() || others.is_zero() {
        return f64::from(!layouts.is_zero());
    }
    let share = layouts.share_of(layouts.plus(others));
    share.clamp(f64::MIN_POSITIVE, 1f64.next_down())
}
