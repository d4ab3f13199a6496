//! A view with everything that is certain taken out of it.

use crate::budget::Budget;
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::minefield::HIDDEN;
use crate::reasoning::analyze;
use crate::solver::count::Counter;
use crate::solver::frontier::Constraint;

pub struct Position<'a> {
    pub graph: &'a Graph,
    view: &'a [i8],
    /// Each tile's chance of being a mine.
    pub risks: Vec<f64>,
    /// The tiles that are mined in some layouts and safe in others.
    pub undecided: Vec<Tile>,
    /// The clues, and the counter, as they bear on those tiles.
    pub constraints: Vec<Constraint>,
    pub counter: Counter,
}

impl<'a> Position<'a> {
    pub fn new(
        graph: &'a Graph,
        view: &'a [i8],
        mines: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        let risks = analyze(graph, view, mines, budget)?;
        let is_mine = |tile: &Tile| risks[*tile as usize] == 1.0;
        let is_undecided = |tile: &Tile| risks[*tile as usize] > 0.0 && !is_mine(tile);
        let undecided: Vec<Tile> = graph.tiles().filter(is_undecided).collect();
        let mut constraints = Vec::new();
        for clue in graph.tiles().filter(|&tile| view[tile as usize] > 0) {
            let around = || graph.neighbors(clue).iter().copied();
            let mines = view[clue as usize] as usize - around().filter(is_mine).count();
            if mines > 0 {
                let tiles = around().filter(is_undecided).collect();
                constraints.push(Constraint { mines, tiles });
            }
        }
        let counter = Counter {
            mines: mines - graph.tiles().filter(is_mine).count(),
            tiles: undecided.len(),
        };
        Ok(Self {
            graph,
            view,
            risks,
            undecided,
            constraints,
            counter,
        })
    }

    pub fn risk(&self, tile: Tile) -> f64 {
        self.risks[tile as usize]
    }

    pub fn safety(&self, tile: Tile) -> f64 {
        1.0 - self.risk(tile)
    }

    pub fn is_revealed(&self, tile: Tile) -> bool {
        self.view[tile as usize] != HIDDEN
    }

    pub fn is_undecided(&self, tile: Tile) -> bool {
        self.risk(tile) > 0.0 && self.risk(tile) < 1.0
    }

    pub fn undecided_around(&self, tile: Tile) -> impl Iterator<Item = Tile> + Clone {
        let around = self.graph.neighbors(tile).iter().copied();
        around.filter(|&near| self.is_undecided(near))
    }

    /// The hidden tiles that are not certainly mines.
    pub fn moves(&self) -> impl Iterator<Item = Tile> {
        let tiles = self.graph.tiles();
        tiles.filter(|&tile| !self.is_revealed(tile) && self.risk(tile) < 1.0)
    }

    /// False only if there are surely more: with so few, no chance is smaller than one layout's.
    pub fn may_have_at_most(&self, layouts: usize) -> bool {
        let least = 1.0 / (layouts + 1) as f64;
        let is_coarse = |&tile: &Tile| self.risk(tile).min(self.safety(tile)) > least;
        self.undecided.iter().all(is_coarse)
    }
}

/// Rounds a score, so that two which differ only by the order of their sums nearly always tie.
pub fn rounded(score: f64) -> i64 {
    (score * 1e10 + 0.3) as i64
}
