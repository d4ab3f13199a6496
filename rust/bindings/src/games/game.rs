//! A game in progress.

use numpy::PyArray1;
use penrose_formats::save::{self, TiledGame};
use penrose_formats::{TiledBoard, TiledPuzzle};
use penrose_mines::Tile;
use penrose_mines::deal::Request;
use penrose_mines::env::episode;
use penrose_mines::game::{self, Action, Difficulty};
use penrose_mines::work::memory;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::{Indices, array, collected};
use crate::boards::board::Board;
use crate::boards::puzzle::Puzzle;
use crate::errors::raise;
use crate::games::spec::GameSpec;
use crate::gil::within_budget;
use crate::logic::reasoning::logic_named;
use crate::room::{
    BYTES_PER_CHARACTER, BYTES_PER_PAIR, Bytes, Text, check_room_in_python, with_room,
};
use crate::tilings::tiling::Tiling;

/// What a move or a copy of a game may allocate, for each tile and for each move so far.
const BYTES_PER_TILE: usize = 12;
const BYTES_PER_MOVE: usize = 32;

#[pyclass(module = "penrose._core")]
pub struct Game(TiledGame);

impl Game {
    fn tile(&self, index: i64) -> PyResult<Tile> {
        self.0.game.graph().tile(index).map_err(raise)
    }

    fn play(&mut self, action: Action, index: i64) -> PyResult<Vec<Tile>> {
        let tile = self.tile(index)?;
        self.change(|game| game.play((action, tile)))
    }

    fn bytes(&self) -> usize {
        let game = &self.0.game;
        let moves = game.moves().len() + game.undone().len();
        BYTES_PER_TILE * game.graph().len() + BYTES_PER_MOVE * moves
    }

    fn change<T>(&mut self, action: impl FnOnce(&mut game::Game) -> T) -> PyResult<T> {
        with_room(self.bytes(), || action(&mut self.0.game))
    }
}

fn tile_array(py: Python<'_>, tiles: Vec<Tile>) -> Indices<'_> {
    array(py, tiles.into_iter().map(|tile| tile as i32).collect())
}

#[pymethods]
impl Game {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are those of `Game`")]
    fn new(
        tiling: &Tiling,
        mines: usize,
        no_guess: bool,
        opening: bool,
        logic: Option<&str>,
        stalls: Option<usize>,
        seed: u64,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let request = Request {
            no_guess,
            opening,
            logic: logic_named(logic)?,
            stalls,
            seed,
            ..Request::new(mines)
        };
        let graph = tiling.0.graph();
        let game = with_room(BYTES_PER_TILE * graph.len(), || {
            game::Game::new(graph.clone(), request)
        })?
        .map_err(raise)?;
        Ok(Self(TiledGame {
            tiling: tiling.0.clone(),
            game,
            timeout,
        }))
    }

    #[staticmethod]
    fn from_puzzle(puzzle: &Puzzle) -> PyResult<Self> {
        let TiledPuzzle { tiling, puzzle } = puzzle.tiled.clone();
        let game = with_room(BYTES_PER_TILE * puzzle.graph().len(), || {
            game::Game::from_puzzle(puzzle)
        })?;
        Ok(Self(TiledGame {
            tiling,
            game: game.map_err(raise)?,
            timeout: None,
        }))
    }

    fn puzzle(&self) -> Option<Puzzle> {
        let (tiling, puzzle) = (self.0.tiling.clone(), self.0.game.puzzle()?.clone());
        Some(TiledPuzzle { tiling, puzzle }.into())
    }

    fn copy(&self) -> PyResult<Self> {
        with_room(self.bytes(), || Self(self.0.clone()))
    }

    fn awaits_deal(&self, tile: i64) -> PyResult<bool> {
        Ok(self.0.game.awaits_deal(self.tile(tile)?))
    }

    /// Leaves the game unborrowed while it searches, so that other threads can play on.
    fn deal(
        this: &Bound<'_, Self>,
        tile: i64,
        difficulty: Option<&str>,
        is_preset: bool,
    ) -> PyResult<Board> {
        let difficulty = difficulty.map_or(Ok(Difficulty::default()), str::parse);
        let difficulty = difficulty.map_err(raise)?;
        let (tiling, request, timeout, start) = {
            let this = this.borrow();
            (
                this.0.tiling.clone(),
                this.0.game.request(),
                this.0.timeout,
                this.tile(tile)?,
            )
        };
        // A preset of a difficulty always ends, and a slow machine must deal the same board.
        let timeout = timeout.filter(|_| !is_preset || request.logic.is_some());
        let board = within_budget(this.py(), timeout, |budget| {
            difficulty.deal(request, is_preset, tiling.graph(), start, budget)
        })?
        .into();
        Ok(Board(TiledBoard { tiling, board }))
    }

    fn begin<'py>(&mut self, py: Python<'py>, board: &Board) -> PyResult<Indices<'py>> {
        let opened = self.change(|game| game.begin(board.0.board.clone()))?;
        Ok(tile_array(py, opened.map_err(raise)?))
    }

    fn reveal<'py>(&mut self, py: Python<'py>, tile: i64) -> PyResult<Indices<'py>> {
        Ok(tile_array(py, self.play(Action::Reveal, tile)?))
    }

    /// A reveal as an environment's step: its reward.
    fn step(&mut self, tile: i64) -> PyResult<f64> {
        let tile = self.tile(tile)?;
        self.change(|game| episode::step(game, tile))
    }

    fn chord<'py>(&mut self, py: Python<'py>, tile: i64) -> PyResult<Indices<'py>> {
        Ok(tile_array(py, self.play(Action::Chord, tile)?))
    }

    fn flag(&mut self, tile: i64) -> PyResult<bool> {
        let before = self.0.game.moves().len();
        self.play(Action::Flag, tile)?;
        Ok(self.0.game.moves().len() > before)
    }

    fn undo(&mut self) -> PyResult<bool> {
        self.change(game::Game::undo)
    }

    fn redo(&mut self) -> PyResult<bool> {
        self.change(game::Game::redo)
    }

    fn can_undo(&self) -> bool {
        self.0.game.can_undo()
    }

    fn can_redo(&self) -> bool {
        !self.0.game.undone().is_empty()
    }

    fn snapshot(&self) -> PyResult<Snapshot> {
        with_room(self.bytes(), || Snapshot(save::Snapshot::new(&self.0)))
    }

    /// The game, and the window's JSON.
    #[staticmethod]
    fn from_json(py: Python<'_>, json: &str) -> PyResult<(Self, Option<Text>)> {
        let (game, window) = within_budget(py, None, |budget| {
            memory::set_aside(BYTES_PER_CHARACTER / 2 * json.len())?;
            save::load(json, budget)
        })?;
        Ok((Self(game), window.map(Text)))
    }

    fn tiling(&self) -> Tiling {
        Tiling(self.0.tiling.clone())
    }

    fn board(&self) -> Option<Board> {
        let (tiling, board) = (self.0.tiling.clone(), self.0.game.board()?.clone());
        Some(Board(TiledBoard { tiling, board }))
    }

    fn spec(&self) -> GameSpec {
        let (tiling, request) = (self.0.tiling.spec(), self.0.game.request());
        let is_puzzle = self.0.game.puzzle().is_some();
        GameSpec(penrose_spec::GameSpec::of(tiling, &request, is_puzzle))
    }

    fn seed_and_timeout(&self) -> (u64, Option<f64>) {
        (self.0.game.request().seed, self.0.timeout)
    }

    fn view_before_last_move<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let view = with_room(self.bytes(), || self.0.game.view_before_last_move())?;
        collected(py, view.iter().map(|seen| seen.to_byte()))
    }

    fn seen(&self, tile: i64) -> PyResult<(i8, bool)> {
        let tile = self.tile(tile)? as usize;
        Ok((
            self.0.game.view()[tile].to_byte(),
            self.0.game.flags()[tile],
        ))
    }

    fn view<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        collected(py, self.0.game.view().iter().map(|seen| seen.to_byte()))
    }

    fn flags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        collected(py, self.0.game.flags().iter().copied())
    }

    fn exploded(&self) -> PyResult<&[Tile]> {
        check_room_in_python(0)?;
        Ok(self.0.game.exploded())
    }

    fn moves(&self) -> PyResult<Vec<(&'static str, Tile)>> {
        let moves = self.0.game.moves();
        let named = moves.iter().map(|&(action, tile)| (action.name(), tile));
        let named = with_room(BYTES_PER_MOVE * moves.len(), || named.collect())?;
        check_room_in_python(BYTES_PER_PAIR * moves.len())?;
        Ok(named)
    }

    #[getter]
    fn mines(&self) -> usize {
        self.0.game.request().mines
    }

    #[getter]
    fn mines_left(&self) -> i64 {
        self.0.game.mines_left()
    }

    #[getter]
    fn status<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        PyString::from_bytes(py, self.0.game.status().name().as_bytes())
    }
}

#[pyclass(frozen, module = "penrose._core")]
pub struct Snapshot(save::Snapshot);

#[pymethods]
impl Snapshot {
    fn to_json(&self, py: Python<'_>, window: Option<&str>) -> PyResult<Bytes> {
        within_budget(py, None, |_| {
            memory::set_aside(self.0.bytes_to_write() + 4 * window.map_or(0, str::len))?;
            self.0.to_json(window.map(String::from)).map(Bytes)
        })
    }
}
