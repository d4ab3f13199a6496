//! A game as JSON: its board and its moves. Loading plays the moves again, so a save cannot hold
//! a position that the rules would not reach.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::check_version;
use crate::board::Board;
use crate::deal::check_logic;
use crate::error::{Error, Result, counted, ensure};
use crate::game::{Action, Game, Move, Setup};
use crate::graph::{Tile, tile_among};
use crate::solver::Logic;
use crate::tiling::{Entry, Polygon, Tiling};

const FORMAT: &str = "penrose-game";
const VERSION: u64 = 1;

/// Read first and alone, since the rest may differ in a newer version.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: String,
    version: u64,
    tiling: TilingRecord,
    mines: usize,
    no_guess: bool,
    logic: Option<Logic>,
    seed: u64,
    timeout: Option<f64>,
    board: Option<BoardRecord>,
    moves: Vec<Move>,
    /// The next to redo comes last.
    undone: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<Box<RawValue>>,
}

#[derive(Serialize, Deserialize)]
struct TilingRecord {
    name: String,
    tiles: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    polygons: Option<Vec<Polygon>>,
}

#[derive(Serialize, Deserialize)]
struct BoardRecord {
    start: Tile,
    mines: Vec<Tile>,
}

/// A game at one moment. Taking one is cheap, so the writing can be left to another thread.
pub struct Snapshot {
    setup: Setup,
    timeout: Option<f64>,
    board: Option<Arc<Board>>,
    moves: Vec<Move>,
    undone: Vec<Move>,
}

pub struct Loaded {
    pub game: Game,
    /// Seconds for the deal, if it is yet to come.
    pub timeout: Option<f64>,
    /// JSON that the desktop game keeps with the save.
    pub window: Option<String>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::Invalid(format!("this is not a readable saved game: {cause}"))
}

impl Snapshot {
    pub fn new(game: &Game, timeout: Option<f64>) -> Self {
        Self {
            setup: game.setup().clone(),
            timeout,
            board: game.board().cloned(),
            moves: game.moves().to_vec(),
            undone: game.undone().to_vec(),
        }
    }

    pub fn to_json(&self, window: Option<String>) -> Result<Vec<u8>> {
        let unwritable = |error| Error::Invalid(format!("the game cannot be saved: {error}"));
        let record = Record {
            format: FORMAT.into(),
            version: VERSION,
            tiling: TilingRecord::new(&self.setup.tiling),
            mines: self.setup.mines,
            no_guess: self.setup.no_guess,
            logic: self.setup.logic,
            seed: self.setup.seed,
            timeout: self.timeout,
            board: self.board.as_deref().map(BoardRecord::new),
            moves: self.moves.clone(),
            undone: self.undone.clone(),
            window: window
                .map(RawValue::from_string)
                .transpose()
                .map_err(unwritable)?,
        };
        let mut json = serde_json::to_vec(&record).map_err(unwritable)?;
        json.push(b'\n');
        Ok(json)
    }
}

pub fn load(json: &str) -> Result<Loaded> {
    let header: Header = serde_json::from_str(json).map_err(damaged)?;
    if header.format != FORMAT {
        return Err(damaged(format!(
            "its format is {:?}, not {FORMAT:?}",
            header.format
        )));
    }
    check_version("saved game", header.version, VERSION)?;
    let record: Record = serde_json::from_str(json).map_err(damaged)?;
    record.check().map_err(damaged)?;
    let Record {
        tiling,
        mines,
        no_guess,
        logic,
        seed,
        timeout,
        board,
        moves,
        undone,
        window,
        ..
    } = record;
    let rebuild = || {
        let tiling = tiling.build()?;
        let board = board.map(|board| board.build(&tiling)).transpose()?;
        replay(
            Game::new(Setup {
                tiling,
                mines,
                no_guess,
                logic,
                seed,
            })?,
            board,
            &moves,
            &undone,
        )
    };
    Ok(Loaded {
        game: rebuild().map_err(|error| match error {
            Error::TooLarge(_) => error,
            _ => damaged(error),
        })?,
        timeout,
        window: window.map(|raw| raw.get().into()),
    })
}

fn replay(
    mut game: Game,
    mut board: Option<Board>,
    moves: &[Move],
    undone: &[Move],
) -> Result<Game> {
    for (count, &(action, tile)) in (1..).zip(moves.iter().chain(undone.iter().rev())) {
        match board.take_if(|board| (action, tile) == (Action::Reveal, board.start())) {
            Some(board) => game.begin(Arc::new(board))?,
            None => game.play((action, tile)),
        };
        if game.moves().len() != count {
            return Err(impossible(count, (action, tile)));
        }
    }
    ensure!(
        undone.iter().all(|_| game.undo()),
        "the first click cannot have been undone"
    );
    Ok(game)
}

impl Record {
    /// Finds the damage that shows without the tiling, which can take many seconds to build.
    fn check(&self) -> Result<()> {
        let (tiles, mines) = (self.tiling.tiles, self.mines);
        self.tiling.check()?;
        check_logic(self.no_guess, self.logic)?;
        ensure!(
            self.timeout.is_none_or(|seconds| seconds >= 0.0),
            "its timeout is negative"
        );
        ensure!(
            mines < tiles,
            "its mine count must be less than its tile count, {tiles}, not {mines}"
        );
        let all_moves = || self.moves.iter().chain(self.undone.iter().rev());
        all_moves().try_for_each(|&(_, tile)| check_tile(tile, tiles))?;
        let first_click = self.board.as_ref().map(|it| (Action::Reveal, it.start));
        if let Some(board) = &self.board {
            board.check(tiles, mines)?;
            ensure!(
                self.moves.iter().any(|&made| Some(made) == first_click),
                "it has a board, but the first click is missing or undone"
            );
        }
        let first_to_open = (1..).zip(all_moves()).find(|(_, it)| it.0 != Action::Flag);
        match first_to_open {
            Some((count, &made)) if Some(made) != first_click => Err(impossible(count, made)),
            _ => Ok(()),
        }
    }
}

fn impossible(count: usize, (action, tile): Move) -> Error {
    let action = action.name();
    Error::Invalid(format!(
        "move {count}, to {action} tile {tile}, is not possible"
    ))
}

fn check_tile(tile: Tile, tiles: usize) -> Result<()> {
    tile_among(tile.into(), tiles).map(drop)
}

impl TilingRecord {
    fn new(tiling: &Tiling) -> Self {
        let mesh = tiling.mesh();
        Self {
            name: tiling.name().into(),
            tiles: tiling.graph().len(),
            seed: tiling.seed(),
            grid: tiling.grid_size(),
            polygons: tiling.is_custom().then(|| {
                mesh.tiles()
                    .map(|tile| mesh.polygon(tile).collect())
                    .collect()
            }),
        }
    }

    fn check(&self) -> Result<()> {
        let (tiles, seeded) = match (self.name.as_str(), self.grid, &self.polygons) {
            ("custom", None, Some(polygons)) => (Some(polygons.len()), false),
            ("grid", Some((width, height)), None) => {
                ((width as usize).checked_mul(height as usize), false)
            }
            (name, None, None) if !["custom", "grid"].contains(&name) => {
                (Some(self.tiles), Entry::named(name)?.seeded)
            }
            _ => (None, false),
        };
        ensure!(
            (tiles, seeded) == (Some(self.tiles), self.seed.is_some()),
            "its tiling's name ({:?}), size and seed do not go together",
            self.name
        );
        Ok(())
    }

    fn build(self) -> Result<Arc<Tiling>> {
        let seed = self.seed.unwrap_or(0);
        match self.polygons {
            Some(polygons) => Tiling::from_polygons(polygons, Some(0.0)).map(Arc::new),
            None => super::tiling(None, &self.name, self.tiles, seed, self.grid),
        }
    }
}

impl BoardRecord {
    fn new(board: &Board) -> Self {
        Self {
            start: board.start(),
            mines: board.mined_tiles().collect(),
        }
    }

    fn check(&self, tiles: usize, mines: usize) -> Result<()> {
        let mut taken = [&self.mines[..], &[self.start]].concat();
        taken.iter().try_for_each(|&tile| check_tile(tile, tiles))?;
        taken.sort_unstable();
        if let Some(&[tile, _]) = taken.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::Invalid(if tile == self.start {
                format!("the first click, tile {tile}, must not be a mine")
            } else {
                format!("tile {tile} is listed as a mine twice")
            }));
        }
        ensure!(
            self.mines.len() == mines,
            "the board has {}, but the game has {mines}",
            counted(self.mines.len(), "mine")
        );
        Ok(())
    }

    fn build(&self, tiling: &Arc<Tiling>) -> Result<Board> {
        Board::with_mines_on(tiling.clone(), &self.mines, self.start.into())
    }
}
