//! A game as an episode of reinforcement learning: its seed, its board and its rewards.

use std::sync::Arc;

use super::packed_games::PackedGames;
use crate::board::Board;
use crate::deal::{Request, SuitableBoards};
use crate::error::Result;
use crate::game::{Action, Game, Status};
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::work::{Budget, memory};

/// The reward for a mine, or for a tile that is already revealed. Either ends the episode, though
/// the second leaves its game as it was.
pub(super) const LOSS: f64 = -1.0;

/// Reveals a tile, and gives the reward. Once the game is over, there is none.
pub fn step(game: &mut Game, tile: Tile) -> f64 {
    if game.status() != Status::Playing {
        return 0.0;
    }
    let safe = game.view().len() - game.request().mines;
    let opened = game.play((Action::Reveal, tile)).len();
    reward(opened as u32, safe as u32, game.status())
}

/// The same for one of many packed games.
pub(super) fn step_at(games: &mut PackedGames, game: usize, tile: Tile) -> f64 {
    if games.scores()[game].status() != Status::Playing {
        return 0.0;
    }
    let opened = games.reveal(game, tile);
    let score = games.scores()[game];
    reward(opened, score.safe, score.status())
}

/// The share of the safe tiles that a move opened, and 1 more for a win.
fn reward(opened: u32, safe: u32, status: Status) -> f64 {
    let share = f64::from(opened) / f64::from(safe);
    match status {
        _ if opened == 0 => LOSS,
        Status::Won => share + 1.0,
        _ => share,
    }
}

/// What all the episodes of an environment have in common.
#[derive(Clone)]
pub struct Episodes {
    graph: Arc<Graph>,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Dealt(Request),
    /// The mines and first clicks of a batch.
    Given(Arc<[(TileSet, Tile)]>),
}

impl Episodes {
    /// An episode's seed is the index of its board in the request's stream.
    pub fn new(graph: Arc<Graph>, mut request: Request) -> Result<Self> {
        // Boards get an opening if any tile has room for one, as the dealer starts only on those.
        let roomiest = || graph.tiles().min_by_key(|&it| graph.neighbors(it).len());
        let start = request.start.or_else(roomiest).unwrap_or(0);
        request.opening = request.for_click(&graph, start).opening;
        request.check_for_game(graph.len())?;
        request.starts(&graph)?;
        let source = Source::Dealt(request);
        Ok(Self { graph, source })
    }

    /// Drawn from so many boards, at least one. `board` writes a board's mines, and returns its
    /// first click.
    pub fn given(
        graph: Arc<Graph>,
        count: usize,
        board: impl Fn(usize, &mut TileSet) -> Tile,
        budget: &mut Budget,
    ) -> Result<Self> {
        memory::set_aside(count * (128 + graph.len() / 8))?;
        let mut boards = Vec::with_capacity(count);
        for row in 0..count {
            budget.spend(graph.len() / 64 + 1)?;
            let mut mines = TileSet::empty(graph.len());
            let start = board(row, &mut mines);
            boards.push((mines, start));
        }
        let source = Source::Given(boards.into());
        Ok(Self { graph, source })
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// `None` if the boards are given.
    pub(super) fn request(&self) -> Option<Request> {
        match self.source {
            Source::Dealt(request) => Some(request),
            Source::Given(_) => None,
        }
    }

    /// The board of this seed's episode.
    pub fn board(&self, seed: u64, budget: &mut Budget) -> Result<Board> {
        let mut games = PackedGames::new(self.graph.clone(), 1);
        let start = self.starter()?.start(&mut games, 0, seed, budget)?;
        let mines: Vec<_> = games.mines(0).collect();
        Board::with_mines_on(self.graph.clone(), &mines, start.into())
    }

    pub(super) fn starter(&self) -> Result<Starter<'_>> {
        Ok(match &self.source {
            Source::Dealt(request) => {
                Starter::Dealing(SuitableBoards::leaving_a_move(&self.graph, *request)?.into())
            }
            Source::Given(boards) => Starter::Drawing(boards),
        })
    }
}

pub(super) enum Starter<'e> {
    Dealing(Box<SuitableBoards<'e>>),
    Drawing(&'e [(TileSet, Tile)]),
}

impl Starter<'_> {
    /// Makes a game the episode of this seed, just after its first click, which it returns.
    pub fn start(
        &mut self,
        games: &mut PackedGames,
        game: usize,
        seed: u64,
        budget: &mut Budget,
    ) -> Result<Tile> {
        match self {
            Self::Dealing(boards) => {
                boards.skip_to(seed);
                boards.deal_into(budget, |mines, start| {
                    games.lay(game, mines.iter(), start);
                    games.scores()[game].opened as usize
                })
            }
            Self::Drawing(boards) => {
                let (mines, start) = &boards[(seed % boards.len() as u64) as usize];
                games.lay(game, mines.iter(), *start);
                Ok(*start)
            }
        }
    }
}

/// The seeds of one episode after another: what `integers(2**63)` draws from NumPy's PCG64 in this
/// state. `rand_pcg` has that generator too, but does not tell its state, which a pickle needs.
#[derive(Debug, Clone, Copy)]
pub struct Seeds {
    pub state: u128,
    pub increment: u128,
}

impl Seeds {
    const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

    pub fn draw(&mut self) -> u64 {
        self.state = (self.state.wrapping_mul(Self::MULTIPLIER)).wrapping_add(self.increment);
        let folded = (self.state >> 64) as u64 ^ self.state as u64;
        folded.rotate_right((self.state >> 122) as u32) >> 1
    }
}
