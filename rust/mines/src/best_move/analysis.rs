//! A view with everything that is certain taken out of it.

use crate::board::minefield::HIDDEN;
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::position::analyze;
use crate::solver::count::frontier::Constraint;
use crate::solver::count::layouts::Counter;
use crate::work::budget::Budget;

/// Chances that differ by less are taken as equal.
pub const TINY: f64 = 1e-9;

pub struct Analysis<'a> {
    pub graph: &'a Graph,
    view: &'a [i8],
    /// A tile that is supposed to be revealed as well.
    opened: Option<Tile>,
    /// Each tile's chance of being a mine.
    pub risks: Vec<f64>,
    /// The tiles that are mined in some layouts and safe in others.
    pub undecided: Vec<Tile>,
    /// The clues, and the counter, as they bear on those tiles.
    pub constraints: Vec<Constraint>,
    pub counter: Counter,
}

impl<'a> Analysis<'a> {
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
            opened: None,
            risks,
            undecided,
            constraints,
            counter,
        })
    }

    /// Supposes that a tile shows `number` undecided mines, given the risks that follow from that.
    pub fn after(
        &self,
        opened: Tile,
        number: usize,
        frontier_risks: impl Iterator<Item = (Tile, f64)>,
        interior_risk: f64,
    ) -> Self {
        // Some layout has mines on all the nearly certain tiles, so the result still has a layout.
        let settled = |risk: f64| if risk < 1.0 - TINY { risk } else { 1.0 };
        let mut risks = self.risks.clone();
        (self.undecided.iter()).for_each(|&tile| risks[tile as usize] = settled(interior_risk));
        frontier_risks.for_each(|(tile, risk)| risks[tile as usize] = settled(risk));
        risks[opened as usize] = 0.0;
        let narrowed = |mines: usize, tiles: &[Tile]| {
            let (mut mines, mut tiles) = (mines, tiles.to_vec());
            tiles.retain(|&tile| {
                mines -= usize::from(risks[tile as usize] == 1.0);
                is_open(risks[tile as usize])
            });
            Constraint { mines, tiles }
        };
        let own = narrowed(number, &self.undecided_around(opened).collect::<Vec<_>>());
        let others = (self.constraints.iter()).map(|it| narrowed(it.mines, &it.tiles));
        let constraints = others.chain([own]).filter(|it| !it.tiles.is_empty());
        let Constraint { mines, tiles } = narrowed(self.counter.mines, &self.undecided);
        Self {
            opened: Some(opened),
            constraints: constraints.collect(),
            counter: Counter {
                mines,
                tiles: tiles.len(),
            },
            undecided: tiles,
            risks,
            ..*self
        }
    }

    pub fn risk(&self, tile: Tile) -> f64 {
        self.risks[tile as usize]
    }

    pub fn safety(&self, tile: Tile) -> f64 {
        1.0 - self.risk(tile)
    }

    pub fn is_revealed(&self, tile: Tile) -> bool {
        self.view[tile as usize] != HIDDEN || self.opened == Some(tile)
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

/// Whether a supposed risk leaves a tile undecided. Rounding may keep a certain mine's short of 1.
pub fn is_open(risk: f64) -> bool {
    risk > 0.0 && risk < 1.0 - TINY
}

/// Rounds a score, so that two which differ only by the order of their sums nearly always tie.
pub fn rounded(score: f64) -> i64 {
    (score * 1e10 + 0.3) as i64
}
