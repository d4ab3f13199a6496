//! A puzzle's mines, the position that it begins with, and what its player is told.

use std::sync::Arc;

use crate::board::{Minefield, Seen, TileState, Told, Totals, flood};
use crate::error::{Result, ensure};
use crate::graph::{Graph, Tile};

#[derive(Clone)]
pub struct Puzzle {
    graph: Arc<Graph>,
    minefield: Minefield,
    view: Vec<Seen>,
    mute: Vec<bool>,
    told: Told,
    is_paper: bool,
}

impl Puzzle {
    /// Both masks have an entry for each tile. Unless it is for paper, its zeros are spread.
    pub fn new(
        graph: Arc<Graph>,
        minefield: Minefield,
        open: &[bool],
        mute: Vec<bool>,
        told: Told,
    ) -> Result<Self> {
        ensure!(
            minefield.mine_count() < graph.len(),
            "a puzzle needs a safe tile"
        );
        for mine in minefield.tiles_with(true) {
            ensure!(!open[mine as usize], "tile {mine} is open, but is a mine");
            ensure!(!mute[mine as usize], "tile {mine} is mute, but is a mine");
        }
        let mut puzzle = Self {
            view: vec![Seen::HIDDEN; graph.len()],
            graph,
            minefield,
            mute,
            told,
            is_paper: false,
        };
        let seen = |tile| match open[tile as usize] {
            true => puzzle.shown(tile),
            false => Seen::HIDDEN,
        };
        puzzle.view = puzzle.graph.tiles().map(seen).collect();
        if !puzzle.hides_no_number() {
            puzzle.view = puzzle.spread_view();
        }
        puzzle.is_paper = puzzle.hides_no_number();
        Ok(puzzle)
    }

    /// From what its player sees. With no `mute`, no hidden tile has a number.
    pub fn from_view(
        graph: Arc<Graph>,
        mines: &[bool],
        view: &[Seen],
        mute: Option<&[bool]>,
        told: Told,
    ) -> Result<Self> {
        let tiles = graph.len();
        ensure!(
            [mines.len(), view.len(), mute.map_or(tiles, <[_]>::len)] == [tiles; 3],
            "a puzzle's arrays must have an entry for each of its {tiles} tiles"
        );
        let open: Vec<bool> = view.iter().map(|seen| !seen.is_hidden()).collect();
        let is_blank = |tile: usize| !mines[tile] && view[tile].clue().is_none();
        let mute = mute.map_or_else(|| (0..tiles).map(is_blank).collect(), <[_]>::to_vec);
        let minefield = Minefield::new(&graph, mines);
        let puzzle = Self::new(graph, minefield, &open, mute, told)?;
        for (tile, seen) in (0..).zip(view).filter(|(_, seen)| !seen.is_hidden()) {
            match (seen.state(), puzzle.shown(tile).clue()) {
                (TileState::Clue(clue), Some(truth)) => ensure!(
                    clue == truth,
                    "tile {tile} shows {clue}, but the mines around it make {truth}"
                ),
                (shown, truth) => ensure!(
                    shown == TileState::Mute && truth.is_none(),
                    "the view and mute disagree on whether tile {tile} shows a number"
                ),
            }
        }
        Ok(puzzle)
    }

    fn hides_no_number(&self) -> bool {
        let mut safe = self.minefield.tiles_with(false).map(|tile| tile as usize);
        safe.all(|tile| self.mute[tile] || !self.view[tile].is_hidden())
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub fn minefield(&self) -> &Minefield {
        &self.minefield
    }

    /// The position at the start.
    pub fn view(&self) -> &[Seen] {
        &self.view
    }

    pub fn open_tiles(&self) -> impl Iterator<Item = Tile> {
        (self.graph.tiles()).filter(|&tile| !self.view[tile as usize].is_hidden())
    }

    pub fn mute(&self) -> &[bool] {
        &self.mute
    }

    pub fn told(&self) -> &Told {
        &self.told
    }

    pub fn totals(&self) -> Totals {
        self.told.totals(&self.minefield)
    }

    /// Whether nothing is ever revealed. Such a puzzle ends only when every tile is decided.
    pub fn is_paper(&self) -> bool {
        self.is_paper
    }

    /// What a safe tile shows once it is open.
    pub fn shown(&self, tile: Tile) -> Seen {
        match self.mute[tile as usize] {
            true => Seen::MUTE,
            false => self.minefield.shown(tile),
        }
    }

    /// The position at the start, with everything open that is next to a zero.
    pub fn spread_view(&self) -> Vec<Seen> {
        let (mut view, mut opened) = (vec![Seen::HIDDEN; self.graph.len()], Vec::new());
        for start in self.open_tiles() {
            let spreads = |tile| self.shown(tile) == Seen::ZERO;
            flood(&self.graph, start, &mut opened, spreads, |tile| {
                std::mem::replace(&mut view[tile as usize], self.shown(tile)).is_hidden()
            });
        }
        view
    }
}
