//! The three classic levels, carried over to any tiling.

use penrose_mines::error::{Result, unknown_name};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Level {
    pub name: &'static str,
    /// The size of the preset board.
    pub tiles: usize,
    /// The classic game's width and height.
    pub grid: (u32, u32),
    classic_mines: u64,
    /// The same two for a puzzle, in which every tile takes thought.
    puzzle_size: (usize, (u32, u32)),
}

impl Level {
    pub const BEGINNER: Self = Self::new("beginner", 80, (9, 9), 10, (40, (8, 5)));
    pub const INTERMEDIATE: Self = Self::new("intermediate", 256, (16, 16), 40, (64, (8, 8)));
    pub const EXPERT: Self = Self::new("expert", 480, (30, 16), 99, (100, (12, 8)));
    pub const ALL: [Self; 3] = [Self::BEGINNER, Self::INTERMEDIATE, Self::EXPERT];

    const fn new(
        name: &'static str,
        tiles: usize,
        grid: (u32, u32),
        classic_mines: u64,
        puzzle_size: (usize, (u32, u32)),
    ) -> Self {
        Self {
            name,
            tiles,
            grid,
            classic_mines,
            puzzle_size,
        }
    }

    /// The tiles of a tiling, and the width and height of a grid.
    pub fn size(self, is_puzzle: bool) -> (usize, (u32, u32)) {
        match is_puzzle {
            true => self.puzzle_size,
            false => (self.tiles, self.grid),
        }
    }

    pub fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|level| level.name == name);
        found.ok_or_else(|| unknown_name("level", name, Self::ALL.map(|level| level.name)))
    }

    pub fn grid_mines(self, tiles: usize) -> usize {
        self.mines(tiles, (8, 1))
    }

    /// The count that gives a clue as many mines, on average, as it has in the classic game.
    /// `neighbors` is the tiling's mean as a fraction. Halves round to even, as in Python.
    pub(crate) fn mines(self, tiles: usize, neighbors: (u64, u64)) -> usize {
        let above = tiles as u64 * self.classic_mines * 8 * neighbors.1;
        let below = u64::from(self.grid.0 * self.grid.1) * neighbors.0;
        let (whole, rest) = (above / below, above % below);
        (whole + u64::from(2 * rest + whole % 2 > below)) as usize
    }
}
