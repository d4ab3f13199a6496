//! A board or a puzzle with its tiling. The rules need only the graph, but every file names a tiling.

use std::sync::Arc;

use penrose_mines::board::Told;
use penrose_mines::puzzle::Puzzle;
use penrose_mines::{Board, Budget, Error, Minefield, Result};
use penrose_tilings::{Tiling, TilingSpec};

#[derive(Clone)]
pub struct TiledBoard {
    pub tiling: Arc<Tiling>,
    pub board: Arc<Board>,
}

impl TiledBoard {
    pub fn new(tiling: Arc<Tiling>, mines: &[bool], start: i64) -> Result<Self> {
        let board = Arc::new(Board::new(tiling.graph().clone(), mines, start)?);
        Ok(Self { tiling, board })
    }
}

#[derive(Clone)]
pub struct TiledPuzzle {
    pub tiling: Arc<Tiling>,
    pub puzzle: Arc<Puzzle>,
}

impl TiledPuzzle {
    /// From the masks of its mines, its open tiles and its mute ones, and a `Told::number`.
    pub fn new(tiling: Arc<Tiling>, [mines, open, mute]: [Vec<bool>; 3], told: u8) -> Result<Self> {
        let (graph, told) = (tiling.graph(), told_by_number(told, &tiling)?);
        let minefield = Minefield::new(graph, &mines);
        let puzzle = Arc::new(Puzzle::new(graph.clone(), minefield, &open, mute, told)?);
        Ok(Self { tiling, puzzle })
    }
}

pub fn told_by_number(number: u8, tiling: &Tiling) -> Result<Told> {
    let invalid = |cause: &str| Error::Invalid(cause.into());
    match (number, tiling.spec().has_geometry()) {
        (0, _) => Ok(Told::Nothing),
        (1, _) => Ok(Told::Mines),
        (2, true) => Ok(Told::Kinds(tiling.kinds()?).simplest()),
        (2, false) => Err(invalid("a graph's tiles have no kinds to give totals for")),
        _ => Err(invalid("this puzzle has totals of an unknown sort")),
    }
}

/// What a code stands for.
pub enum Coded {
    Board(TiledBoard),
    Puzzle(TiledPuzzle),
}

impl Coded {
    pub fn into_board(self) -> Result<TiledBoard> {
        match self {
            Self::Board(board) => Ok(board),
            Self::Puzzle(_) => Err(Error::Invalid(
                "this is a puzzle's code, not a board's".into(),
            )),
        }
    }
}

/// Builds a tiling only when it differs from the last one.
#[derive(Default)]
pub struct TilingCache(Option<Arc<Tiling>>);

impl TilingCache {
    pub fn get(&mut self, spec: TilingSpec, budget: &mut Budget) -> Result<Arc<Tiling>> {
        let tiling = match self.0.take_if(|last| *last.spec() == spec) {
            Some(last) => last,
            None => Arc::new(Tiling::build(spec, budget)?),
        };
        Ok(self.0.insert(tiling).clone())
    }
}
