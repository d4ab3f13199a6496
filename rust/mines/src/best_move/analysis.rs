//! A position with its odds, and with everything that they make certain taken out of it.

use crate::board::Seen;
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::position::{Position, analyze};
use crate::solver::{Constraint, Verdict};
use crate::work::Budget;

/// Chances that differ by less are taken as equal.
pub const TINY: f64 = 1e-9;

pub struct Analysis<'a> {
    pub graph: &'a Graph,
    view: &'a [Seen],
    /// A tile that is supposed to be revealed as well.
    opened: Option<Tile>,
    /// Each tile's chance of being a mine.
    pub risks: Vec<f64>,
    /// The tiles that are mined in some layouts and safe in others.
    pub undecided: Vec<Tile>,
    /// The clues, and the counter, as they bear on those tiles.
    pub constraints: Vec<Constraint>,
    pub mines_left: usize,
}

impl<'a> Analysis<'a> {
    pub fn new(position: &Position<'a>, budget: &mut Budget) -> Result<Self> {
        let (risks, _) = analyze(position, budget)?;
        let verdict = |&risk: &f64| match risk {
            0.0 => Verdict::Safe,
            1.0 => Verdict::Mine,
            _ => Verdict::Undecided,
        };
        let verdicts: Vec<Verdict> = risks.iter().map(verdict).collect();
        let having = |verdict| (0..).zip(&verdicts).filter(move |it| *it.1 == verdict);
        let mines = position.mines().expect("counting needs a total");
        Ok(Self {
            graph: position.graph(),
            view: position.view(),
            opened: None,
            risks,
            undecided: having(Verdict::Undecided).map(|(tile, _)| tile).collect(),
            constraints: position.constraints_given(&verdicts)?,
            mines_left: mines - having(Verdict::Mine).count(),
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
                is_uncertain(risks[tile as usize])
            });
            Constraint { mines, tiles }
        };
        let own = narrowed(number, &self.undecided_around(opened).collect::<Vec<_>>());
        let others = (self.constraints.iter()).map(|it| narrowed(it.mines, &it.tiles));
        let constraints = others.chain([own]).filter(|it| !it.tiles.is_empty());
        let Constraint { mines, tiles } = narrowed(self.mines_left, &self.undecided);
        Self {
            opened: Some(opened),
            constraints: constraints.collect(),
            mines_left: mines,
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

    pub fn has_clue(&self, tile: Tile) -> bool {
        self.view[tile as usize].clue().is_some() || self.opened == Some(tile)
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
        let is_hidden = |tile| self.view[tile as usize].is_hidden() && self.opened != Some(tile);
        tiles.filter(move |&tile| is_hidden(tile) && self.risk(tile) < 1.0)
    }

    /// False only if there are surely more layouts: among `n`, no chance is smaller than `1 / n`.
    pub fn may_have_at_most(&self, layouts: usize) -> bool {
        let least = 1.0 / (layouts + 1) as f64;
        let is_coarse = |&tile: &Tile| self.risk(tile).min(self.safety(tile)) > least;
        self.undecided.iter().all(is_coarse)
    }
}

/// Whether a supposed risk leaves a tile undecided. Rounding may keep a certain mine's short of 1.
pub fn is_uncertain(risk: f64) -> bool {
    risk > 0.0 && risk < 1.0 - TINY
}

/// Rounds a score, so that two which differ only by the order of their sums nearly always tie.
pub fn rounded(score: f64) -> i64 {
    (score * 1e10 + 0.3) as i64
}
