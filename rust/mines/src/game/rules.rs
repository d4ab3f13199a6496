//! The rules: flood, flags, chord, win and loss, undo and redo.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Seen, flood};
use crate::deal::Request;
use crate::error::{Result, ensure};
use crate::graph::{Graph, Tile};
use crate::puzzle::Puzzle;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Ready,
    Playing,
    Won,
    Lost,
}

impl Status {
    pub(crate) fn of(has_board: bool, is_exploded: bool, is_cleared: bool) -> Self {
        match (has_board, is_exploded, is_cleared) {
            (false, ..) => Self::Ready,
            (_, true, _) => Self::Lost,
            (.., true) => Self::Won,
            _ => Self::Playing,
        }
    }

    pub fn name(self) -> &'static str {
        ["ready", "playing", "won", "lost"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Reveal,
    Flag,
    Chord,
}

impl Action {
    pub fn name(self) -> &'static str {
        ["reveal", "flag", "chord"][self as usize]
    }
}

pub type Move = (Action, Tile);

#[derive(Clone)]
pub struct Game {
    graph: Arc<Graph>,
    request: Request,
    /// A game has at most one of these two.
    board: Option<Arc<Board>>,
    puzzle: Option<Arc<Puzzle>>,
    view: Vec<Seen>,
    flags: Vec<bool>,
    flag_count: i64,
    /// In the order that they were opened.
    revealed: Vec<Tile>,
    exploded: Vec<Tile>,
    moves: Vec<Move>,
    /// For each move, how many tiles were revealed before it.
    revealed_before: Vec<usize>,
    undone: Vec<Move>,
}

impl Game {
    /// The request's `start` is not used: the first reveal takes its place.
    pub fn new(graph: Arc<Graph>, request: Request) -> Result<Self> {
        let tiles = graph.len();
        request.check_for_game(tiles)?;
        Ok(Self {
            graph,
            request,
            board: None,
            puzzle: None,
            view: vec![Seen::HIDDEN; tiles],
            flags: vec![false; tiles],
            flag_count: 0,
            revealed: Vec::new(),
            exploded: Vec::new(),
            moves: Vec::new(),
            revealed_before: Vec::new(),
            undone: Vec::new(),
        })
    }

    /// It begins with the puzzle's open tiles, and its zeros spread.
    pub fn from_puzzle(puzzle: Arc<Puzzle>) -> Result<Self> {
        let request = Request {
            no_guess: false,
            ..Request::new(puzzle.minefield().mine_count())
        };
        let (graph, view) = (puzzle.graph().clone(), puzzle.spread_view());
        let is_open = |&tile: &Tile| !view[tile as usize].is_hidden();
        Ok(Self {
            revealed: graph.tiles().filter(is_open).collect(),
            view,
            puzzle: Some(puzzle),
            ..Self::new(graph, request)?
        })
    }

    pub fn puzzle(&self) -> Option<&Arc<Puzzle>> {
        self.puzzle.as_ref()
    }

    fn has_mines(&self) -> bool {
        self.board.is_some() || self.puzzle.is_some()
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub fn request(&self) -> Request {
        self.request
    }

    pub fn board(&self) -> Option<&Arc<Board>> {
        self.board.as_ref()
    }

    pub fn view(&self) -> &[Seen] {
        &self.view
    }

    pub fn view_before_last_move(&self) -> Vec<Seen> {
        let mut view = self.view.clone();
        let before = self.revealed_before.last().copied();
        for &tile in &self.revealed[before.unwrap_or(self.revealed.len())..] {
            view[tile as usize] = Seen::HIDDEN;
        }
        view
    }

    pub fn flags(&self) -> &[bool] {
        &self.flags
    }

    pub fn exploded(&self) -> &[Tile] {
        &self.exploded
    }

    /// The moves that changed something.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves that `redo` would make, the next one last.
    pub fn undone(&self) -> &[Move] {
        &self.undone
    }

    /// The mine counter. Too many flags make it negative.
    pub fn mines_left(&self) -> i64 {
        self.request.mines as i64 - self.flag_count
    }

    pub fn status(&self) -> Status {
        let is_cleared = self.revealed.len() + self.request.mines == self.view.len();
        Status::of(self.has_mines(), !self.exploded.is_empty(), is_cleared)
    }

    /// Whether revealing `tile` must be preceded by a deal: `Difficulty::deal`, then `begin`. They
    /// are apart so that the slow one can run on another thread.
    pub fn awaits_deal(&self, tile: Tile) -> bool {
        !self.has_mines() && !self.flags[tile as usize]
    }

    /// Takes the dealt board and makes its first click. Returns the tiles opened.
    pub fn begin(&mut self, board: Arc<Board>) -> Result<Vec<Tile>> {
        ensure!(
            board.graph() == &self.graph && board.minefield().mine_count() == self.request.mines,
            "this board was dealt for another game"
        );
        let start = board.start();
        if self.awaits_deal(start) {
            self.board = Some(board);
            return Ok(self.play((Action::Reveal, start)));
        }
        Ok(Vec::new())
    }

    /// Makes a move, if it changes anything. Returns the tiles opened, nearest first.
    pub fn play(&mut self, played: Move) -> Vec<Tile> {
        let before = self.revealed.len();
        if self.apply(played) {
            self.undone.clear();
        }
        self.revealed[before..].to_vec()
    }

    /// The first reveal stays, since it dealt the board.
    pub fn can_undo(&self) -> bool {
        self.revealed_before
            .last()
            .is_some_and(|&before| before > 0 || self.board.is_none())
    }

    /// Takes the last move back, and tells whether there was one to take.
    pub fn undo(&mut self) -> bool {
        if !self.can_undo() {
            return false;
        }
        if let Some(((action, tile), before)) = self.moves.pop().zip(self.revealed_before.pop()) {
            if action == Action::Flag {
                self.toggle_flag(tile);
            }
            self.revealed
                .drain(before..)
                .for_each(|tile| self.view[tile as usize] = Seen::HIDDEN);
            self.exploded.clear();
            self.undone.push((action, tile));
        }
        true
    }

    pub fn redo(&mut self) -> bool {
        self.undone.pop().is_some_and(|played| self.apply(played))
    }

    /// Tells whether the move changed anything, and records it if so.
    fn apply(&mut self, (action, tile): Move) -> bool {
        let before = self.revealed.len();
        let changed = match (self.status(), action) {
            (Status::Ready | Status::Playing, Action::Flag) => self.toggle_flag(tile),
            (Status::Playing, Action::Reveal) => self.open(&[tile]),
            (Status::Playing, Action::Chord) => self.chord(tile),
            _ => false,
        };
        if changed {
            self.moves.push((action, tile));
            self.revealed_before.push(before);
        }
        changed
    }

    fn toggle_flag(&mut self, tile: Tile) -> bool {
        let possible = self.view[tile as usize].is_hidden();
        if possible {
            let flag = &mut self.flags[tile as usize];
            *flag = !*flag;
            self.flag_count += if *flag { 1 } else { -1 };
        }
        possible
    }

    fn chord(&mut self, tile: Tile) -> bool {
        let graph = self.graph.clone();
        let around = graph.neighbors(tile);
        let flags = around
            .iter()
            .filter(|&&near| self.flags[near as usize])
            .count();
        self.view[tile as usize].clue() == Some(flags as u8) && self.open(around)
    }

    fn open(&mut self, tiles: &[Tile]) -> bool {
        let (minefield, puzzle) = match (&self.board, self.puzzle.as_deref()) {
            (Some(board), _) => (board.minefield(), None),
            (_, Some(puzzle)) => (puzzle.minefield(), Some(puzzle)),
            _ => return false,
        };
        let shown = |tile| puzzle.map_or_else(|| minefield.shown(tile), |it| it.shown(tile));
        let (spreads, before) = (|tile| shown(tile) == Seen::ZERO, self.revealed.len());
        for &tile in tiles.iter().filter(|&&tile| !self.flags[tile as usize]) {
            if minefield.is_mine(tile) {
                self.exploded.push(tile);
                continue;
            }
            flood(&self.graph, tile, &mut self.revealed, spreads, |near| {
                let near = near as usize;
                let opens = self.view[near].is_hidden() && !self.flags[near];
                if opens {
                    self.view[near] = shown(near as Tile);
                }
                opens
            });
        }
        self.revealed.len() > before || !self.exploded.is_empty()
    }
}
