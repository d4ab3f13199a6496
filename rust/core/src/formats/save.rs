//! A game as JSON: its board and its moves. Loading plays the moves again, so a save cannot hold
//! a position that the rules would not reach.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::check_version;
use crate::board::Board;
use crate::error::{Error, Result, ensure};
use crate::game::{Action, Game, Move, Setup};
use crate::graph::Tile;
use crate::solver::Logic;
use crate::tiling::{Polygon, Tiling};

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
    } = serde_json::from_str(json).map_err(damaged)?;
    if timeout.is_some_and(|seconds| seconds < 0.0) {
        return Err(damaged("its timeout is negative"));
    }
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
        game: rebuild().map_err(damaged)?,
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
        game.setup().tiling.graph().tile(tile.into())?;
        match board.take_if(|board| (action, tile) == (Action::Reveal, board.start())) {
            Some(board) => game.begin(Arc::new(board))?,
            None => game.play((action, tile)),
        };
        ensure!(
            game.moves().len() == count,
            "move {count}, to {} tile {tile}, is not possible",
            action.name()
        );
    }
    ensure!(board.is_none(), "it has a board but not the first click");
    ensure!(
        undone.iter().all(|_| game.undo()),
        "the first click cannot have been undone"
    );
    Ok(game)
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

    fn build(self) -> Result<Arc<Tiling>> {
        let tiling = match self.polygons {
            Some(polygons) => Arc::new(Tiling::from_polygons(polygons, Some(0.0))?),
            None => super::tiling(
                None,
                &self.name,
                self.tiles,
                self.seed.unwrap_or(0),
                self.grid,
            )?,
        };
        ensure!(
            (tiling.name(), tiling.graph().len(), tiling.seed())
                == (&self.name, self.tiles, self.seed),
            "its tiling's name, size and seed do not go together"
        );
        Ok(tiling)
    }
}

impl BoardRecord {
    fn new(board: &Board) -> Self {
        Self {
            start: board.start(),
            mines: board.mined_tiles().collect(),
        }
    }

    fn build(&self, tiling: &Arc<Tiling>) -> Result<Board> {
        Board::with_mines_on(tiling.clone(), &self.mines, self.start.into())
    }
}
