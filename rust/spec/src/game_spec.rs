//! The spec itself, and what follows from it: the size, the mines and the preset.

use penrose_mines::deal::Request;
use penrose_mines::game::Difficulty;
use penrose_mines::solver::Stalls;
use penrose_mines::{Error, Logic, Result};
use penrose_tilings::{Cutout, Level, Shape, TilingSpec};

use crate::choice::TilingChoice;

/// A puzzle has a mine for so many tiles.
const TILES_PER_PUZZLE_MINE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Patch {
    Number(u64),
    /// Another one for every game.
    Random,
}

/// A game's tiling, size, mines and difficulty. Every spec is within the limits.
///
/// It keeps a shape, a patch or a difficulty that does not apply to it, so that a player's choice
/// is still there after a game without it. [`Self::in_effect`] drops those.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GameSpec {
    pub(crate) tiling: TilingChoice,
    /// Whether it is a puzzle, or an ordinary game that is dealt at the first click.
    pub(crate) puzzle: bool,
    /// Sets the size and the density, unless the next three do.
    pub(crate) level: Level,
    pub(crate) tiles: Option<usize>,
    pub(crate) grid: Option<(u32, u32)>,
    pub(crate) mines: Option<usize>,
    pub(crate) wrap: bool,
    pub(crate) shape: Shape,
    pub(crate) patch: Patch,
    pub(crate) no_guess: bool,
    /// `None` for a board that was not dealt for any, such as a shared one.
    pub(crate) difficulty: Option<Difficulty>,
    /// In place of a difficulty, in a saved game that was dealt for a level of logic.
    pub(crate) logic: Option<Logic>,
}

impl Default for GameSpec {
    fn default() -> Self {
        Self {
            tiling: TilingChoice::named("p3").expect("it is in the catalog"),
            puzzle: false,
            level: Level::INTERMEDIATE,
            tiles: None,
            grid: None,
            mines: None,
            wrap: false,
            shape: Shape::Round,
            patch: Patch::Number(0),
            no_guess: true,
            difficulty: Some(Difficulty::default()),
            logic: None,
        }
    }
}

impl GameSpec {
    /// Of a game that exists. It does not know what difficulty it was dealt for.
    pub fn of(tiling: &TilingSpec, request: &Request, puzzle: bool) -> Self {
        let grid = tiling.grid_size();
        Self {
            tiling: TilingChoice::of(tiling),
            puzzle,
            tiles: grid.is_none().then_some(tiling.tiles()),
            grid,
            mines: Some(request.mines),
            wrap: tiling.wraps(),
            shape: tiling.cutout().map_or(Shape::Round, |cutout| cutout.shape),
            patch: Patch::Number(tiling.patch()),
            no_guess: request.no_guess,
            difficulty: None,
            logic: request.logic,
            ..Self::default()
        }
    }

    pub fn in_effect(mut self) -> Self {
        let takes = |option| self.tiling.options().contains(&option);
        if !takes("shape") {
            self.shape = Shape::Round;
        }
        if !takes("patch") {
            self.patch = Patch::Number(0);
        }
        if self.puzzle {
            (self.no_guess, self.logic) = (true, None);
            self.difficulty = self.difficulty.map(Difficulty::for_puzzle);
        }
        self.logic = self.logic.filter(|_| self.no_guess);
        self.difficulty = (self.difficulty).filter(|_| self.no_guess && self.logic.is_none());
        self
    }

    pub(crate) fn level_size(&self) -> (usize, (u32, u32)) {
        self.level.size(self.puzzle)
    }

    pub fn grid_size(&self) -> Option<(u32, u32)> {
        (self.tiling == TilingChoice::Grid).then(|| self.grid.unwrap_or(self.level_size().1))
    }

    pub fn tile_count(&self) -> usize {
        match self.grid_size() {
            Some((width, height)) => width as usize * height as usize,
            None => self.tiles.unwrap_or(self.level_size().0),
        }
    }

    pub fn mine_count(&self) -> usize {
        self.mines.unwrap_or_else(|| self.mines_at(self.level))
    }

    pub fn puzzle_mines(tiles: usize) -> usize {
        tiles / TILES_PER_PUZZLE_MINE
    }

    /// The level of logic that a puzzle of this difficulty needs.
    pub fn puzzle_logic(&self) -> Logic {
        self.difficulty.unwrap_or_default().puzzle_logic()
    }

    /// With the difficulty that a board or a puzzle with these stalls has.
    pub fn rated(self, stalls: Stalls) -> Self {
        let found = Difficulty::of_stalls(stalls, self.tile_count());
        let difficulty = Some(found);
        Self { difficulty, ..self }.in_effect()
    }

    fn mines_at(&self, level: Level) -> usize {
        match self.tiling {
            _ if self.puzzle => Self::puzzle_mines(self.tile_count()),
            TilingChoice::BuiltIn(entry) => entry.mines(level, self.tile_count()),
            _ => level.grid_mines(self.tile_count()),
        }
    }

    /// The level that has just this size and these mines, or had them when a stored game was made.
    pub fn preset(&self) -> Option<Level> {
        Level::ALL.into_iter().find(|&level| {
            let (tiles, grid) = level.size(self.puzzle);
            let has_size = match self.tiling {
                TilingChoice::BuiltIn(_) => self.tile_count() == tiles,
                TilingChoice::Grid => self.grid_size() == Some(grid),
                TilingChoice::Own(_) => false,
            };
            let counts = [Some(self.mines_at(level)), self.former_mines_at(level)];
            has_size && counts.contains(&Some(self.mine_count()))
        })
    }

    /// The other count that stored games of this preset can have.
    pub fn former_mines(&self) -> Option<usize> {
        self.former_mines_at(self.preset()?)
    }

    fn former_mines_at(&self, level: Level) -> Option<usize> {
        match self.tiling {
            TilingChoice::BuiltIn(entry) if !self.puzzle => entry.former_mines(level, level.tiles),
            _ => None,
        }
    }

    /// How many stalls the difficulty aims for, and how many a board of this level usually gets.
    pub fn stalls(&self) -> (usize, usize) {
        let aim = self.difficulty.and_then(|it| it.aim(self.tile_count()));
        match (aim.filter(|_| !self.puzzle), self.tiling) {
            (None, _) => (0, 0),
            (Some((logic, aim)), TilingChoice::BuiltIn(entry)) => {
                (aim, aim.min(entry.most_stalls(self.level, logic)))
            }
            (Some((_, aim)), _) => (aim, aim),
        }
    }

    /// The seed fixes a random patch, and a tiling that is drawn from one.
    pub fn tiling_spec(&self, seed: u64) -> Result<TilingSpec> {
        if let Some((width, height)) = self.grid_size() {
            return TilingSpec::grid(width, height, self.wrap);
        }
        let TilingChoice::BuiltIn(entry) = self.tiling else {
            return Err(Error::Invalid("only its game has these tiles".into()));
        };
        let patch = match self.patch {
            Patch::Number(number) => number,
            // Never the center, and short enough to read out.
            Patch::Random => 1 + (seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) % 999_999,
        };
        let cutout = Cutout {
            tiles: self.tile_count(),
            seed,
            shape: self.shape,
            patch,
        };
        TilingSpec::built_in(entry.name, cutout)
    }
}
