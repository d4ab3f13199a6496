//! Many episodes in step, which begin anew as Gymnasium's vector environments do.
//!
//! A call that fails leaves every game as it was. So it works on a copy of the games, which takes
//! their place only when all has gone well.

use super::episode::{self, Episodes, Seeds};
use super::packed_games::PackedGames;
use super::stock::Stock;
use crate::board::Board;
use crate::error::{Error, Result, ensure};
use crate::game::Status;
use crate::graph::Tile;
use crate::phrases::counted;
use crate::rng::Rng;
use crate::work::{Budget, memory};

/// The budget is checked each time that the games stepped add up to so many tiles.
const TILES_PER_CHECK: usize = 1 << 16;
/// A generous guess at what a game, its copies and its rows of the results take.
const BYTES_PER_GAME: usize = 1000;
const BYTES_PER_TILE: usize = 12;

/// One call and its results take at most half of that.
fn set_aside(games: usize, tiles: usize) -> Result<()> {
    memory::set_aside(games * (BYTES_PER_GAME + BYTES_PER_TILE * tiles) / 2)
}

/// When a game that has ended gets its next board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Autoreset {
    NextStep,
    SameStep,
    Disabled,
}

struct Slot {
    seeds: Seeds,
    steps: u64,
    /// Whether a step has reported the end of the episode.
    ended: bool,
}

/// A game's generator, its steps, whether it has ended, its mines and the tiles that were clicked.
pub type StoredSlot = ((u128, u128), u64, bool, Vec<Tile>, Vec<Tile>);

/// What a step gave each game.
pub struct StepResult {
    pub rewards: Vec<f64>,
    pub terminated: Vec<bool>,
    pub truncated: Vec<bool>,
}

pub struct VectorEnv {
    episodes: Episodes,
    autoreset: Autoreset,
    step_limit: u64,
    slots: Vec<Slot>,
    games: PackedGames,
    next: PackedGames,
    /// With `SameStep`, the games as the last step's moves left them.
    played: PackedGames,
    /// The games that the last call began anew, each with its generator from then on.
    restarts: Vec<(usize, Seeds)>,
    stock: Stock,
}

impl VectorEnv {
    /// `seed` serves the games that are never given a generator.
    pub fn new(
        episodes: Episodes,
        count: usize,
        autoreset: Autoreset,
        step_limit: Option<u64>,
        seed: u64,
        memory: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        let tiles = episodes.graph().len();
        if count > memory / (BYTES_PER_GAME + BYTES_PER_TILE * tiles) {
            return Err(Error::TooLarge(format!(
                "{} of {tiles} tiles would take more memory than there is; lower num_envs",
                counted(count, "game")
            )));
        }
        set_aside(count, tiles)?;
        let mut rng = Rng::new(seed, 0);
        let mut wide = || u128::from(rng.bits()) << 64 | u128::from(rng.bits());
        let mut slots = Vec::with_capacity(count);
        for _ in 0..count {
            budget.spend(1)?;
            let (state, increment) = (wide(), wide() | 1);
            slots.push(Slot {
                seeds: Seeds { state, increment },
                steps: 0,
                ended: false,
            });
        }
        let games = |count| PackedGames::new(episodes.graph().clone(), count);
        Ok(Self {
            games: games(count),
            next: games(0),
            played: games(0),
            episodes,
            autoreset,
            step_limit: step_limit.unwrap_or(u64::MAX),
            slots,
            restarts: Vec::new(),
            stock: Stock::default(),
        })
    }

    pub fn tiles(&self) -> usize {
        self.episodes.graph().len()
    }

    pub fn games(&self) -> &PackedGames {
        &self.games
    }

    /// Which games the last step both ended and replaced, if any, and the games as they ended.
    pub fn just_ended(&self) -> Option<(Vec<bool>, &PackedGames)> {
        if self.autoreset != Autoreset::SameStep || self.restarts.is_empty() {
            return None;
        }
        let mut ended = vec![false; self.slots.len()];
        (self.restarts.iter()).for_each(|&(place, _)| ended[place] = true);
        Some((ended, &self.played))
    }

    /// The first game that cannot take a step until it is reset.
    pub fn awaiting_reset(&self) -> Option<usize> {
        let stays_ended = self.autoreset == Autoreset::Disabled;
        (self.slots.iter().zip(self.games.scores()))
            .position(|(slot, score)| score.status() == Status::Ready || stays_ended && slot.ended)
    }

    /// Begins an episode in each chosen place: on `board`, or else on the next one of its
    /// generator, which `seeds` may replace first. The timeout is for each board.
    pub fn reset(
        &mut self,
        seeds: &[Option<Seeds>],
        chosen: &[bool],
        board: Option<&Board>,
        budget: &mut Budget,
    ) -> Result<()> {
        self.check_count("seeds", seeds.len())?;
        self.check_count("entries in reset_mask", chosen.len())?;
        ensure!(
            board.is_none_or(|board| board.graph() == self.episodes.graph()),
            "this board is of another tiling"
        );
        set_aside(chosen.len(), self.tiles())?;
        self.restarts = (0..chosen.len())
            .filter(|&place| chosen[place])
            .map(|place| (place, seeds[place].unwrap_or(self.slots[place].seeds)))
            .collect();
        self.next.copy_from(&self.games);
        self.restart(board, budget)?;
        self.commit();
        Ok(())
    }

    /// Reveals a tile in each game. One that is about to be replaced ignores its action.
    pub fn step(&mut self, actions: &[i64], budget: &mut Budget) -> Result<StepResult> {
        self.check_actions(actions)?;
        let count = self.slots.len();
        set_aside(count, self.tiles())?;
        let mut outcome = StepResult {
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
        };
        self.next.copy_from(&self.games);
        self.play(actions, &mut outcome, budget)?;
        if self.autoreset == Autoreset::SameStep {
            self.played.copy_from(&self.next);
        }
        self.restart(None, budget)?;
        for (place, slot) in self.slots.iter_mut().enumerate() {
            slot.steps += 1;
            slot.ended = outcome.terminated[place] || outcome.truncated[place];
        }
        self.commit();
        Ok(outcome)
    }

    fn check_count(&self, what: &str, count: usize) -> Result<()> {
        let games = self.slots.len();
        ensure!(
            count == games,
            "there must be as many {what} as games, which is {games}, not {count}"
        );
        Ok(())
    }

    fn check_actions(&self, actions: &[i64]) -> Result<()> {
        self.check_count("actions", actions.len())?;
        let tiles = 0..self.tiles() as i64;
        let is_bad = |&place: &usize| !tiles.contains(&actions[place]) && !self.slots[place].ended;
        (0..actions.len()).find(is_bad).map_or(Ok(()), |place| {
            Err(Error::NoSuchTile(format!(
                "the action of game {place} must be from 0 to {}, not {}",
                tiles.end - 1,
                actions[place]
            )))
        })
    }

    /// Makes the moves, and lists the games that are to be replaced.
    fn play(
        &mut self,
        actions: &[i64],
        outcome: &mut StepResult,
        budget: &mut Budget,
    ) -> Result<()> {
        let (tiles, mut unchecked) = (self.tiles(), 0);
        self.restarts.clear();
        for (place, slot) in self.slots.iter().enumerate() {
            if slot.ended {
                self.restarts.push((place, slot.seeds));
                continue;
            }
            unchecked += tiles;
            if unchecked >= TILES_PER_CHECK {
                unchecked = 0;
                budget.renew()?;
            }
            let tile = actions[place] as Tile;
            outcome.rewards[place] = episode::step_at(&mut self.next, place, tile);
            outcome.terminated[place] = outcome.rewards[place] == episode::LOSS
                || self.next.scores()[place].status() != Status::Playing;
            outcome.truncated[place] = slot.steps + 1 >= self.step_limit;
            let ends = outcome.terminated[place] || outcome.truncated[place];
            if self.autoreset == Autoreset::SameStep && ends {
                self.restarts.push((place, slot.seeds));
            }
        }
        Ok(())
    }

    fn restart(&mut self, board: Option<&Board>, budget: &mut Budget) -> Result<()> {
        if self.restarts.is_empty() {
            return Ok(());
        }
        if let Some(request) = self.episodes.request().filter(|_| board.is_none()) {
            let seeds = self.slots.iter().map(|slot| slot.seeds);
            self.stock
                .renew(self.episodes.graph(), request, seeds, budget)?;
        }
        let mut starter = self.episodes.starter()?;
        for (place, seeds) in &mut self.restarts {
            if let Some(board) = board {
                budget.renew()?;
                self.next.lay(*place, board.mined_tiles(), board.start());
                continue;
            }
            let seed = seeds.draw();
            if let Some((mines, start)) = self.stock.take(*place, seed) {
                self.next.lay(*place, mines, start);
                // The dealer passes over a board that its first click clears.
                if self.next.scores()[*place].status() == Status::Playing {
                    continue;
                }
            }
            budget.renew()?;
            if let Err(error) = starter.start(&mut self.next, *place, seed, budget) {
                // The seed is used up, as in a single environment, so a retry gets another board.
                if !matches!(error, Error::Canceled | Error::OutOfMemory) {
                    self.slots[*place].seeds = *seeds;
                }
                return Err(error);
            }
        }
        Ok(())
    }

    fn commit(&mut self) {
        std::mem::swap(&mut self.games, &mut self.next);
        for &(place, seeds) in &self.restarts {
            let slot = &mut self.slots[place];
            (slot.seeds, slot.steps, slot.ended) = (seeds, 0, false);
        }
    }

    pub fn store(&self, budget: &mut Budget) -> Result<Vec<StoredSlot>> {
        set_aside(self.slots.len(), 0)?;
        let stored = |(place, slot): (usize, &Slot)| {
            budget.spend(self.tiles())?;
            let mines = self.games.mines(place).collect();
            let clicks = self.games.clicks(place).collect();
            let seeds = (slot.seeds.state, slot.seeds.increment);
            Ok((seeds, slot.steps, slot.ended, mines, clicks))
        };
        self.slots.iter().enumerate().map(stored).collect()
    }

    /// Plays the stored games again in a new environment.
    pub fn restore(&mut self, stored: Vec<StoredSlot>, budget: &mut Budget) -> Result<()> {
        self.check_count("stored games", stored.len())?;
        let graph = self.episodes.graph();
        for (place, (seeds, steps, ended, mines, clicks)) in stored.into_iter().enumerate() {
            budget.spend(graph.len())?;
            let slot = &mut self.slots[place];
            (slot.seeds.state, slot.seeds.increment) = seeds;
            (slot.steps, slot.ended) = (steps, ended);
            if let Some(&start) = clicks.first() {
                let board = Board::with_mines_on(graph.clone(), &mines, start.into())?;
                self.games.lay(place, board.mined_tiles(), start);
            }
            for click in clicks {
                episode::step_at(&mut self.games, place, graph.tile(click.into())?);
            }
        }
        Ok(())
    }
}
