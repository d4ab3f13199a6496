//! Positions in bulk: one from each board of a batch, and the odds in each.

use super::checked::Position;
use super::odds::analyze;
use crate::board::{Minefield, Seen};
use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::rng::{Rng, scramble};
use crate::solver::{Logic, SolverState, play_in_rounds};
use crate::work::{Budget, Workers};

/// Which position to take from each board.
#[derive(Clone, Copy)]
pub struct ViewChoice {
    pub seed: u64,
    /// The index in its stream of the first board.
    pub first: u64,
    /// Whether to take one at which `single` logic is stuck, if there is any.
    pub stalled: bool,
}

/// Fills each row of `views`. `board` lists the mines of a row, and returns its first click.
pub fn views(
    graph: &Graph,
    board: impl Fn(usize, &mut Vec<Tile>) -> Tile + Sync,
    draw: ViewChoice,
    views: &mut [i8],
    workers: Workers,
) -> Result<()> {
    let board = &board;
    workers.share(views.chunks_mut(graph.len()), graph.len(), || {
        let (mut replay, mut mines) = (Replay::new(graph), Vec::new());
        Ok(move |row, view: &mut [i8], budget: &mut Budget| {
            budget.renew()?;
            mines.clear();
            let start = board(row, &mut mines);
            // With the mines stirred in, batches of other seeds do not stop at the same moments.
            let stir = |seed, &tile: &Tile| scramble(seed) ^ u64::from(tile);
            let seed = mines.iter().fold(draw.seed, stir);
            let mut rng = Rng::new(seed, draw.first.wrapping_add(row as u64));
            replay.play(&mines, start, budget)?;
            replay.show(replay.moment(draw.stalled, &mut rng), view);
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
    /// The moments at which `single` logic is stuck.
    stalls: Vec<usize>,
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

    fn play(&mut self, mines: &[Tile], start: Tile, budget: &mut Budget) -> Result<()> {
        let (state, minefield) = (&mut self.state, &mut self.minefield);
        let graph = state.graph();
        minefield.lay(graph, mines.iter().copied());
        state.start(minefield, start);
        let mut stuck_after = Vec::new();
        let note = |decided| stuck_after.push(decided);
        play_in_rounds(state, minefield.clues(), Logic::Deep, budget, note)?;
        let is_won = state.undecided() == 0;
        stuck_after.extend((!is_won).then_some(state.trail().len()));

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
            if stuck_after.next_if_eq(&decided).is_some() {
                self.stalls.push(self.revealed.len());
            }
        }
        // A round that proves only mines leaves the view as it was.
        self.stalls.dedup();
        if is_won && self.clicks.len() > 1 {
            self.clicks.pop();
        }
        Ok(())
    }

    fn moment(&self, stalled: bool, rng: &mut Rng) -> usize {
        let moments = if stalled && !self.stalls.is_empty() {
            &self.stalls
        } else {
            &self.clicks
        };
        moments[rng.below(moments.len())]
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
        Error::Timeout(cause) => Error::Timeout(format!("view {row}: {cause}")),
        other => other.at(format_args!("view {row}")),
    }
}
