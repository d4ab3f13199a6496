//! Each tile's exact chance of being a mine, in any view.

use crate::budget::Budget;
use crate::error::{Error, Result, ensure};
use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::minefield::HIDDEN;
use crate::phrases::counted;
use crate::solver::count::{Counter, Odds, census};
use crate::solver::diagram::{Room, diagrams};
use crate::solver::forced::{CLASH, Sought, forced};
use crate::solver::frontier::{Constraint, Frontier};
use crate::solver::probe::untangled;
use crate::solver::state::{Reason, SolverState, Verdict};
use crate::solver::weight::{MAX_TILES_FOR_FLOAT, Magnitude, Wide};

/// For each tile, the share of the layouts that fit in which it is a mine. It is 0 or 1 only
/// where that is certain.
pub fn analyze(graph: &Graph, view: &[i8], mines: usize, budget: &mut Budget) -> Result<Vec<f64>> {
    let remainder = Remainder::new(graph, view, mines, budget)?;
    if remainder.counter.tiles <= MAX_TILES_FOR_FLOAT {
        remainder.probabilities::<f64>(budget)
    } else {
        remainder.probabilities::<Wide>(budget)
    }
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
struct Remainder<'g> {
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
    fn new(graph: &'g Graph, view: &[i8], mines: usize, budget: &mut Budget) -> Result<Self> {
        budget.check()?;
        ensure!(
            view.len() == graph.len(),
            "the view must have {} entries, not {}",
            graph.len(),
            view.len()
        );
        let revealed = || graph.tiles().filter(|&tile| view[tile as usize] != HIDDEN);
        for tile in revealed() {
            let (clue, neighbors) = (view[tile as usize], graph.neighbors(tile).len());
            if clue as usize > neighbors {
                let around = counted(neighbors, "neighbor");
                let cause = format!("tile {tile} shows {clue} but has {around}");
                return Err(contradiction(mines, &cause));
            }
        }
        // As a byte, a hidden tile's entry is `NO_CLUE`.
        let clues: Vec<u8> = view.iter().map(|&clue| clue as u8).collect();
        let mut state = SolverState::new(graph, mines);
        state.accept(Reason::Given, revealed().map(|tile| (tile, false)), &clues);
        state.advance(Logic::Pair, &clues);

        // The rules take a layout for granted, so their results are counted afresh.
        let mut constraints = Vec::new();
        for clue in revealed() {
            let is_mine = |&&tile: &&Tile| state.verdict(tile) == Verdict::Mine;
            let proved = graph.neighbors(clue).iter().filter(is_mine).count();
            let tiles: Vec<Tile> = state.undecided_around(clue).collect();
            let needed = usize::from(clues[clue as usize]).wrapping_sub(proved);
            if needed > tiles.len() {
                return Err(contradiction(mines, &format!("{CLASH}, as at tile {clue}")));
            }
            constraints.extend((!tiles.is_empty()).then_some(Constraint {
                mines: needed,
                tiles,
            }));
        }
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

    fn probabilities<W: Magnitude>(&self, budget: &mut Budget) -> Result<Vec<f64>> {
        match self.weigh::<W>(&self.constraints, Room::Quick, budget) {
            Err(Error::TooTangled) => {}
            other => return other,
        }
        let loosened = untangled(&self.constraints, budget)?;
        self.weigh::<W>(
            &loosened.ok_or_else(|| contradiction(self.mines, CLASH))?,
            Room::Full,
            budget,
        )
    }

    fn weigh<W: Magnitude>(
        &self,
        constraints: &[Constraint],
        room: Room,
        budget: &mut Budget,
    ) -> Result<Vec<f64>> {
        let frontier = Frontier::new(constraints);
        let (diagrams, complete) = diagrams(&frontier, constraints, room, budget)?;
        if !complete && diagrams.iter().all(|diagram| diagram.has_layout()) {
            return Err(Error::TooTangled);
        }
        let census = census::<W>(&diagrams, self.counter, budget)?;
        let census = census.ok_or_else(|| contradiction(self.mines, CLASH))?;
        let groups = diagrams
            .iter()
            .flat_map(|diagram| &diagram.groups)
            .map(|group| group.tiles);
        let interior = probability(census.interior);
        let settled = |tile| match self.state.verdict(tile) {
            Verdict::Safe => 0.0,
            Verdict::Mine => 1.0,
            Verdict::Undecided => interior,
        };
        let mut probabilities: Vec<f64> = self.state.graph().tiles().map(settled).collect();
        for (tiles, odds) in groups.zip(census.groups) {
            let chance = probability(odds);
            tiles
                .iter()
                .for_each(|&tile| probabilities[tile as usize] = chance);
        }
        Ok(probabilities)
    }
}

fn probability<W: Magnitude>(odds: Odds<W>) -> f64 {
    match odds.certainty() {
        Some(mine) => f64::from(mine),
        None => odds
            .mined
            .share_of(odds.mined.plus(odds.safe))
            .clamp(f64::MIN_POSITIVE, 1f64.next_down()),
    }
}
