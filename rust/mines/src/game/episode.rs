//! A game as an episode of reinforcement learning: its seed, its board and its rewards.

use std::sync::Arc;

use super::options::{GameOptions, first_with_moves_left};
use super::rules::{Action, Game, Status};
use crate::budget::Budget;
use crate::deal::{Dealer, Request};
use crate::error::Result;
use crate::graph::{Graph, Tile};

/// Reveals a tile. That earns the share of the safe tiles that it opens, 1 more for a win, or -1
/// for a mine. Once the game is over, it earns nothing.
pub fn step(game: &mut Game, tile: Tile) -> f64 {
    if game.status() != Status::Playing {
        return 0.0;
    }
    let safe = game.view().len() - game.options().mines;
    let share = game.make((Action::Reveal, tile)).len() as f64 / safe as f64;
    match game.status() {
        Status::Lost => -1.0,
        Status::Won => share + 1.0,
        _ => share,
    }
}

/// What all the episodes of an environment have in common.
#[derive(Clone)]
pub struct Episodes {
    blank: Game,
    request: Request,
}

impl Episodes {
    /// With no `start`, each board has a random one. The seed in `options` is not used.
    pub fn new(graph: Arc<Graph>, options: GameOptions, start: Option<Tile>) -> Result<Self> {
        // If any tile has room for an opening, this one does, and the dealer keeps to those.
        let roomiest = || graph.tiles().min_by_key(|&it| graph.neighbors(it).len());
        let request = Request {
            start,
            ..options.request(&graph, start.or_else(roomiest).unwrap_or(0))
        };
        let blank = Game::new(graph, options)?;
        Ok(Self { blank, request })
    }

    pub fn graph(&self) -> &Arc<Graph> {
        self.blank.graph()
    }

    /// A game that has no board yet.
    pub fn blank(&self) -> Game {
        self.blank.clone()
    }

    pub fn starter(&self) -> Result<Starter<'_>> {
        Dealer::new(self.graph(), self.request).map(Starter)
    }
}

/// Begins any number of episodes with one dealer.
pub struct Starter<'g>(Dealer<'g>);

impl Starter<'_> {
    /// Makes `game` the episode of this seed, just after its first click.
    pub fn start(&mut self, game: &mut Game, seed: u64, budget: &mut Budget) -> Result<()> {
        self.0.reseed(seed);
        first_with_moves_left(budget, |index, budget| {
            let (mines, start) = self.0.deal(index, budget)?;
            game.restart_on(mines, start)?;
            Ok(((), game.status() == Status::Playing))
        })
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
