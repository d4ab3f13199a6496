//! The rules: the deal at the first click, flood, flags, chord, win and loss, undo and redo.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::budget::Budget;
use crate::deal::{Dealer, Method, Request, check_logic};
use crate::error::{Result, ensure};
use crate::graph::Tile;
use crate::layout::HIDDEN;
use crate::solver::Logic;
use crate::tiling::Tiling;

/// How many boards to look through for one that the first click does not clear.
const BOARDS_TO_TRY: u64 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Ready,
    Playing,
    Won,
    Lost,
}

impl Status {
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

/// What a game's board is dealt from.
#[derive(Clone)]
pub struct Setup {
    pub tiling: Arc<Tiling>,
    pub mines: usize,
    pub no_guess: bool,
    pub logic: Option<Logic>,
    pub seed: u64,
}

impl Setup {
    /// The board for a first click on `start`: the first of its stream that leaves something to do.
    pub fn deal(&self, start: Tile, budget: &mut Budget) -> Result<Board> {
        let graph = self.tiling.graph();
        let request = Request {
            mines: self.mines,
            start: Some(start),
            seed: self.seed,
            no_guess: self.no_guess,
            logic: self.logic,
            method: Method::Repair,
            opening: self.mines + graph.neighbors(start).len() < graph.len(),
        };
        let mut dealer = Dealer::new(graph, request)?;
        let mut fallback = None;
        for index in 0..BOARDS_TO_TRY {
            budget.check()?;
            let (mines, _) = dealer.deal(index, budget)?;
            let board = Board::new(self.tiling.clone(), mines, start.into())?;
            if !board.layout().is_cleared_by(graph, start) {
                return Ok(board);
            }
            fallback.get_or_insert(board);
        }
        Ok(fallback.expect("at least one board is tried"))
    }
}

pub struct Game {
    setup: Setup,
    board: Option<Arc<Board>>,
    view: Vec<i8>,
    flags: Vec<bool>,
    flag_count: usize,
    /// In the order that they were opened.
    revealed: Vec<Tile>,
    exploded: Vec<Tile>,
    moves: Vec<Move>,
    /// For each move, how many tiles were revealed before it.
    revealed_before: Vec<usize>,
    undone: Vec<Move>,
}

impl Game {
    pub fn new(setup: Setup) -> Result<Self> {
        check_logic(setup.no_guess, setup.logic)?;
        let tiles = setup.tiling.graph().len();
        ensure!(
            setup.mines < tiles,
            "{} mines do not fit: at most {} of the {tiles} tiles can be mined beside the first click",
            setup.mines,
            tiles - 1
        );
        Ok(Self {
            setup,
            board: None,
            view: vec![HIDDEN; tiles],
            flags: vec![false; tiles],
            flag_count: 0,
            revealed: Vec::new(),
            exploded: Vec::new(),
            moves: Vec::new(),
            revealed_before: Vec::new(),
            undone: Vec::new(),
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn board(&self) -> Option<&Arc<Board>> {
        self.board.as_ref()
    }

    pub fn view(&self) -> &[i8] {
        &self.view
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
        self.setup.mines as i64 - self.flag_count as i64
    }

    pub fn status(&self) -> Status {
        if self.board.is_none() {
            Status::Ready
        } else if !self.exploded.is_empty() {
            Status::Lost
        } else if self.revealed.len() + self.setup.mines == self.view.len() {
            Status::Won
        } else {
            Status::Playing
        }
    }

    /// Whether revealing `tile` must be preceded by a deal: `Setup::deal`, then `begin`. They are
    /// apart so that the slow one can run on another thread.
    pub fn awaits_deal(&self, tile: Tile) -> bool {
        self.board.is_none() && !self.flags[tile as usize]
    }

    /// Takes the dealt board and makes its first click. Returns the tiles opened.
    pub fn begin(&mut self, board: Arc<Board>) -> Result<Vec<Tile>> {
        ensure!(
            Arc::ptr_eq(board.tiling(), &self.setup.tiling)
                && board.layout().mine_count() == self.setup.mines,
            "the board has {} mines on {}, but the game has {} on {}",
            board.layout().mine_count(),
            board.tiling().name(),
            self.setup.mines,
            self.setup.tiling.name()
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
                .for_each(|tile| self.view[tile as usize] = HIDDEN);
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
        let possible = self.view[tile as usize] == HIDDEN;
        if possible {
            let flag = &mut self.flags[tile as usize];
            *flag = !*flag;
            self.flag_count = if *flag {
                self.flag_count + 1
            } else {
                self.flag_count - 1
            };
        }
        possible
    }

    fn chord(&mut self, tile: Tile) -> bool {
        let tiling = self.setup.tiling.clone();
        let around = tiling.graph().neighbors(tile);
        let flags = around
            .iter()
            .filter(|&&near| self.flags[near as usize])
            .count();
        self.view[tile as usize] == flags as i8 && self.open(around)
    }

    fn open(&mut self, tiles: &[Tile]) -> bool {
        let Some(board) = &self.board else {
            return false;
        };
        let (layout, before) = (board.layout(), self.revealed.len());
        for &tile in tiles.iter().filter(|&&tile| !self.flags[tile as usize]) {
            if layout.is_mine(tile) {
                self.exploded.push(tile);
                continue;
            }
            layout.flood(board.graph(), tile, &mut self.revealed, |near| {
                let near = near as usize;
                let opens = self.view[near] == HIDDEN && !self.flags[near];
                if opens {
                    self.view[near] = layout.clues()[near] as i8;
                }
                opens
            });
        }
        self.revealed.len() > before || !self.exploded.is_empty()
    }
}
