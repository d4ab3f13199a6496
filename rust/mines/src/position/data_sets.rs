//! Batches in bulk: how logic fares on each board, a position from each, and the odds in those.

use std::borrow::Cow;
use std::str::FromStr;

use itertools::Itertools;

use super::checked::Position;
use super::odds::analyze;
use crate::board::{Minefield, Seen};
use crate::error::{Error, Result, ensure, unknown_name};
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::rng::{Rng, fingerprint};
use crate::solver::{LayoutSolver, Logic, SolverState, play_in_rounds};
use crate::work::{Budget, Workers};

/// Which position to take from each board.
#[derive(Clone, Copy)]
pub struct ViewChoice {
    pub seed: u64,
    /// The index in its stream of the first board.
    pub first: u64,
    pub among: Among,
}

/// The positions of a game that a view is drawn from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Among {
    Clicks,
    /// Those of either level, and the position that needs a guess.
    Stalls,
    PairStalls,
    DeepStalls,
}

impl FromStr for Among {
    type Err = Error;

    fn from_str(level: &str) -> Result<Self> {
        match level {
            "pair" => Ok(Self::PairStalls),
            "deep" => Ok(Self::DeepStalls),
            _ => Err(unknown_name("level for stalled", level, ["pair", "deep"])),
        }
    }
}

/// Plays each board as far as logic goes. `board` is as for `views`.
pub fn solve_many(
    graph: &Graph,
    board: impl Fn(usize, &mut TileSet) -> Tile + Sync,
    (solved, pair, deep): (&mut [bool], &mut [i64], &mut [i64]),
    workers: Workers,
) -> Result<()> {
    let board = &board;
    workers.share(itertools::izip!(solved, pair, deep), graph.len(), || {
        let (mut solver, mut mines) = (LayoutSolver::new(graph), TileSet::empty(graph.len()));
        Ok(
            move |row,
                  (solved, pair, deep): (&mut bool, &mut i64, &mut i64),
                  budget: &mut Budget| {
                budget.renew()?;
                let start = board(row, &mut mines);
                let play = solver.play(&mines, start, Logic::Deep, budget)?;
                [*pair, *deep] = [Logic::Pair, Logic::Deep].map(|it| play.stalls_of(it) as i64);
                *solved = play.undecided == 0;
                Ok(())
            },
        )
    })
}

/// Fills each row of `views`. `board` writes the mines of a row, and returns its first click. A board
/// that has no position of the kind is invalid.
pub fn views(
    graph: &Graph,
    board: impl Fn(usize, &mut TileSet) -> Tile + Sync,
    draw: ViewChoice,
    views: &mut [i8],
    workers: Workers,
) -> Result<()> {
    let board = &board;
    workers.share(views.chunks_mut(graph.len()), graph.len(), || {
        let (mut replay, mut mines) = (Replay::new(graph), TileSet::empty(graph.len()));
        Ok(move |row, view: &mut [i8], budget: &mut Budget| {
            budget.renew()?;
            let start = board(row, &mut mines);
            let given = [
                draw.seed,
                graph.fingerprint(),
                draw.among as u64,
                start.into(),
            ];
            let seed = fingerprint(given.into_iter().chain(mines.iter().map(u64::from)));
            let mut rng = Rng::new(seed, draw.first.wrapping_add(row as u64));
            replay.play(&mines, start, budget)?;
            let moments = replay.moments(draw.among);
            ensure!(!moments.is_empty(), "board {row} has no such stall");
            replay.show(moments[rng.below(moments.len())], view);
            Ok(())
        })
    })
}

/// A board as logic plays it. A moment of the game is the number of tiles that are revealed.
struct Replay<'g> {
    state: SolverState<'g>,
    minefield: Minefield,
    /// In order.
    revealed: Vec<Tile>,
    /// At the end of the game.
    view: Vec<Seen>,
    /// The moment after each click, but for one that wins a game that took more.
    clicks: Vec<usize>,
    /// The moments at which `single` logic is stuck, each with the level that leads on, if any. A
    /// round that proves only mines leaves the view as it was, so a moment can come several times.
    stalls: Vec<(usize, Option<Logic>)>,
}

impl<'g> Replay<'g> {
    fn new(graph: &'g Graph) -> Self {
        Self {
            state: SolverState::new(graph),
            minefield: Minefield::empty(graph),
            revealed: Vec::new(),
            view: vec![Seen::HIDDEN; graph.len()],
            clicks: Vec::new(),
            stalls: Vec::new(),
        }
    }

    fn play(&mut self, mines: &TileSet, start: Tile, budget: &mut Budget) -> Result<()> {
        let (state, minefield) = (&mut self.state, &mut self.minefield);
        let graph = state.graph();
        minefield.lay(graph, mines.iter());
        state.start(minefield, start);
        let mut stuck_after = Vec::new();
        let note = |decided, level| stuck_after.push((decided, Some(level)));
        play_in_rounds(state, minefield.clues(), Logic::Deep, budget, note)?;
        let is_won = state.undecided() == 0;
        stuck_after.extend((!is_won).then_some((state.trail().len(), None)));

        self.revealed.clear();
        self.view.fill(Seen::HIDDEN);
        self.clicks.clear();
        self.stalls.clear();
        let mut stuck_after = stuck_after.into_iter().peekable();
        for (decided, &tile) in (1..).zip(state.trail()) {
            if !minefield.is_mine(tile) && self.view[tile as usize].is_hidden() {
                minefield.reveal(graph, tile, &mut self.view, &mut self.revealed);
                self.clicks.push(self.revealed.len());
            }
            if let Some((_, level)) = stuck_after.next_if(|stall| stall.0 == decided) {
                self.stalls.push((self.revealed.len(), level));
            }
        }
        if is_won && self.clicks.len() > 1 {
            self.clicks.pop();
        }
        Ok(())
    }

    fn moments(&self, among: Among) -> Cow<'_, [usize]> {
        let by_view = || self.stalls.chunk_by(|one, other| one.0 == other.0);
        let level = match among {
            Among::Clicks => return Cow::from(&self.clicks),
            Among::Stalls => return by_view().map(|stalls| stalls[0].0).collect(),
            Among::PairStalls => Some(Logic::Pair),
            Among::DeepStalls => Some(Logic::Deep),
        };
        // A view that needs more than this level to open its next tile is a last resort.
        let needs_more = |stall: &(_, Option<Logic>)| stall.1.is_none() || stall.1 > level;
        by_view()
            .filter(|stalls| stalls.iter().any(|stall| stall.1 == level))
            .min_set_by_key(|stalls| stalls.iter().any(needs_more))
            .iter()
            .map(|stalls| stalls[0].0)
            .collect()
    }

    fn show(&self, moment: usize, view: &mut [i8]) {
        view.fill(Seen::HIDDEN.to_byte());
        for &tile in &self.revealed[..moment] {
            view[tile as usize] = self.view[tile as usize].to_byte();
        }
    }
}

/// Fills each row of `probabilities` as `analyze` does. `read_row` writes the view of a row, and
/// returns its number of mines. An error names its row.
pub fn analyze_many(
    graph: &Graph,
    read_row: impl Fn(usize, &mut [i8]) -> usize + Sync,
    probabilities: &mut [f64],
    workers: Workers,
) -> Result<()> {
    let read_row = &read_row;
    workers.share(probabilities.chunks_mut(graph.len()), graph.len(), || {
        graph.set_aside_working_memory()?;
        let mut bytes = vec![0; graph.len()];
        Ok(move |row, odds: &mut [f64], budget: &mut Budget| {
            let mines = read_row(row, &mut bytes);
            let found = budget.renew().and_then(|()| {
                let view = Seen::from_bytes(&bytes)?;
                analyze(&Position::new(graph, &view, Some(mines))?, budget)
            });
            odds.copy_from_slice(&found.map_err(|error| naming_view(error, row))?.0);
            Ok(())
        })
    })
}

fn naming_view(error: Error, row: usize) -> Error {
    match error {
        Error::TooTangled => Error::TooTangledView(row),
        Error::Timeout(cause) => Error::Timeout(format!("view {row}: {cause}")).advising_patience(),
        other => other.at(format_args!("view {row}")),
    }
}
