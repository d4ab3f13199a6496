//! A game as JSON: its board or puzzle, and its moves. Loading plays the moves again, so a save cannot hold
//! a position that the rules would not reach.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use penrose_mines::deal::Request;
use penrose_mines::game::{Action, Game, Move};
use penrose_mines::graph::tile_among;
use penrose_mines::phrases::counted;
use penrose_mines::puzzle::Puzzle;
use penrose_mines::{Board, Budget, Error, Logic, Result, Tile, ensure};
use penrose_tilings::{SpecFields, Tiling, TilingSpec};

use crate::board::TiledPuzzle;
use crate::version::check_version;

const FORMAT: &str = "penrose-game";
/// Version 2 added `stalls`, `opening` and more kinds of tiling, and version 3 `puzzle`.
const VERSION: u64 = 3;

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
    tiling: SpecFields,
    mines: usize,
    no_guess: bool,
    logic: Option<Logic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stalls: Option<usize>,
    /// Written only if it is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<bool>,
    seed: u64,
    timeout: Option<f64>,
    board: Option<BoardRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<PuzzleRecord>,
    moves: Vec<Move>,
    /// The next to redo comes last.
    undone: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    window: Option<Box<RawValue>>,
}

#[derive(Serialize, Deserialize)]
struct BoardRecord {
    start: Tile,
    mines: Vec<Tile>,
}

#[derive(Serialize, Deserialize)]
struct PuzzleRecord {
    mines: Vec<Tile>,
    open: Vec<Tile>,
    mute: Vec<Tile>,
    /// A `Told::number`.
    totals: u8,
}

/// All that a save holds, but for the desktop game's part.
#[derive(Clone)]
pub struct TiledGame {
    pub tiling: Arc<Tiling>,
    pub game: Game,
    /// Seconds for the deal, if it is yet to come.
    pub timeout: Option<f64>,
}

/// A game at one moment. Taking one is cheap, so the writing can be left to another thread.
pub struct Snapshot {
    spec: TilingSpec,
    options: Request,
    timeout: Option<f64>,
    board: Option<Arc<Board>>,
    puzzle: Option<Arc<Puzzle>>,
    moves: Vec<Move>,
    undone: Vec<Move>,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::Invalid(format!("this is not a readable saved game: {cause}"))
}

impl Snapshot {
    pub fn new(
        TiledGame {
            tiling,
            game,
            timeout,
        }: &TiledGame,
    ) -> Self {
        Self {
            spec: tiling.spec().clone(),
            options: game.request(),
            timeout: *timeout,
            board: game.board().cloned(),
            puzzle: game.puzzle().cloned(),
            moves: game.moves().to_vec(),
            undone: game.undone().to_vec(),
        }
    }

    /// The most memory that `to_json` takes: thrice the text, as it grows, and copies of the lists.
    pub fn bytes_to_write(&self) -> usize {
        let tiling = match &self.spec {
            TilingSpec::Custom(mesh) => {
                160 * (mesh.vertices.len() + mesh.extras.items()) + 24 * mesh.corners.len()
            }
            TilingSpec::Graph(graph) => 36 * graph.targets().len(),
            _ => 0,
        };
        let listed = self
            .puzzle
            .as_ref()
            .map_or(self.options.mines, |it| 2 * it.graph().len());
        tiling + 32 * listed + 72 * (self.moves.len() + self.undone.len())
    }

    pub fn to_json(&self, window: Option<String>) -> Result<Vec<u8>> {
        let unwritable = |error| Error::Invalid(format!("the game cannot be saved: {error}"));
        let record = Record {
            format: FORMAT.into(),
            version: VERSION,
            tiling: self.spec.fields(),
            mines: self.options.mines,
            no_guess: self.options.no_guess,
            logic: self.options.logic,
            stalls: self.options.stalls,
            opening: (!self.options.opening).then_some(false),
            seed: self.options.seed,
            timeout: self.timeout,
            board: self.board.as_deref().map(BoardRecord::new),
            puzzle: self.puzzle.as_deref().map(PuzzleRecord::new),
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

/// The game, and the JSON that the desktop game keeps with it.
pub fn load(text: &str, budget: &mut Budget) -> Result<(TiledGame, Option<String>)> {
    let as_damage = |error| match error {
        Error::Invalid(cause) | Error::NoSuchTile(cause) => damaged(cause),
        other => other,
    };
    let header: Header = serde_json::from_str(text).map_err(damaged)?;
    if header.format != FORMAT {
        return Err(damaged(format!(
            "its format is {:?}, not {FORMAT:?}",
            header.format
        )));
    }
    check_version("saved game", header.version, VERSION)?;
    let record: Record = serde_json::from_str(text).map_err(damaged)?;
    let window = record.window.as_ref().map(|raw| raw.get().into());
    Ok((record.rebuild(budget).map_err(as_damage)?, window))
}

fn replay(
    mut game: Game,
    mut board: Option<Board>,
    moves: &[Move],
    undone: &[Move],
    budget: &mut Budget,
) -> Result<Game> {
    for (count, &(action, tile)) in (1..).zip(moves.iter().chain(undone.iter().rev())) {
        budget.spend(1)?;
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
    fn options(&self) -> Request {
        Request {
            no_guess: self.no_guess,
            logic: self.logic,
            stalls: self.stalls,
            opening: self.opening.unwrap_or(true),
            seed: self.seed,
            ..Request::new(self.mines)
        }
    }

    fn rebuild(self, budget: &mut Budget) -> Result<TiledGame> {
        let spec = TilingSpec::from_fields(self.tiling.clone(), budget)?;
        self.check()?;
        let tiling = Arc::new(Tiling::build(spec, budget)?);
        let board = self
            .board
            .as_ref()
            .map(|board| board.build(&tiling))
            .transpose()?;
        let fresh = match &self.puzzle {
            Some(puzzle) => Game::from_puzzle(puzzle.build(&tiling)?)?,
            None => Game::new(tiling.graph().clone(), self.options())?,
        };
        let mines = fresh.request().mines;
        ensure!(
            mines == self.mines,
            "the puzzle has {}, but the game has {}",
            counted(mines, "mine"),
            self.mines
        );
        let game = replay(fresh, board, &self.moves, &self.undone, budget)?;
        Ok(TiledGame {
            tiling,
            game,
            timeout: self.timeout,
        })
    }

    /// Finds the damage that shows without the tiling, which can take many seconds to build.
    fn check(&self) -> Result<()> {
        let (tiles, mines) = (self.tiling.tiles, self.mines);
        ensure!(
            self.timeout.is_none_or(|seconds| seconds >= 0.0),
            "its timeout is negative"
        );
        ensure!(
            mines < tiles,
            "its mine count must be less than its tile count, {tiles}, not {mines}"
        );
        self.options().check_for_game(tiles)?;
        let all_moves = || self.moves.iter().chain(self.undone.iter().rev());
        all_moves().try_for_each(|&(_, tile)| check_tile(tile, tiles))?;
        if let Some(puzzle) = &self.puzzle {
            ensure!(self.board.is_none(), "it has both a board and a puzzle");
            let mut listed = puzzle.lists().into_iter().flatten();
            return listed.try_for_each(|&tile| check_tile(tile, tiles));
        }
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

    fn build(&self, tiling: &Tiling) -> Result<Board> {
        Board::with_mines_on(tiling.graph().clone(), &self.mines, self.start.into())
    }
}

impl PuzzleRecord {
    fn new(puzzle: &Puzzle) -> Self {
        let is_mute = |&tile: &Tile| puzzle.mute()[tile as usize];
        Self {
            mines: puzzle.minefield().tiles_with(true).collect(),
            open: puzzle.open_tiles().collect(),
            mute: puzzle.graph().tiles().filter(is_mute).collect(),
            totals: puzzle.told().number(),
        }
    }

    fn lists(&self) -> [&Vec<Tile>; 3] {
        [&self.mines, &self.open, &self.mute]
    }

    fn build(&self, tiling: &Arc<Tiling>) -> Result<Arc<Puzzle>> {
        let masks = self.lists().map(|tiles| {
            let mut mask = vec![false; tiling.graph().len()];
            tiles.iter().for_each(|&tile| mask[tile as usize] = true);
            mask
        });
        Ok(TiledPuzzle::new(tiling.clone(), masks, self.totals)?.puzzle)
    }
}
