//! The odds after supposing something of a position. Only the parts that it touches are recounted.

use std::cell::Cell;

use itertools::Itertools;

use super::analysis::Analysis;
use super::part::{CountedPart, product};
use crate::error::{Error, Result};
use crate::graph::Tile;
use crate::solver::count::{Frontier, Room, binomial, diagrams, dot, interior_weights};
use crate::solver::{Constraint, Counter};
use crate::work::Budget;

/// How far the frontier's number of mines may vary. Weighing takes the square of that in steps.
const MAX_SPREAD: usize = 400;
const INTERIOR: u32 = u32::MAX;

/// A position, counted part by part.
pub struct PartCounts<'a> {
    pub analysis: &'a Analysis<'a>,
    pub parts: Vec<CountedPart>,
    part_of: Vec<u32>,
    /// The undecided tiles that no clue touches, with the most mines that they can hold. Weights
    /// are in units of the layouts of these.
    pub interior: Counter,
    total: f64,
    steps: Cell<usize>,
}

/// What holds if a supposition is true.
#[derive(Clone, Copy)]
pub struct Outcome {
    /// The chance that it is true.
    pub chance: f64,
    /// The risk of a tile that no clue touches, the supposed one included.
    pub interior_risk: f64,
}

/// `None` if no layout fits.
fn parts_of(
    frontier: &Frontier,
    constraints: &[Constraint],
    room: Room,
    budget: &mut Budget,
) -> Result<Option<Vec<CountedPart>>> {
    let Some(diagrams) = diagrams(frontier, constraints, room, budget)? else {
        return Ok(None);
    };
    let (diagrams, counted) = (diagrams.complete()?, |it| CountedPart::new(it, budget));
    diagrams.parts.iter().map(counted).try_collect().map(Some)
}

impl<'a> PartCounts<'a> {
    /// `TooTangled` if it is too large for the room, or for floats.
    pub fn new(analysis: &'a Analysis<'a>, room: Room, budget: &mut Budget) -> Result<Self> {
        let constraints = &analysis.constraints;
        let parts = parts_of(&Frontier::new(constraints)?, constraints, room, budget)?;
        let parts = parts.expect("the position has a layout");
        let sum = |of: fn(&CountedPart) -> usize| parts.iter().map(of).sum::<usize>();
        if sum(|part| part.totals.len() - 1) > MAX_SPREAD {
            return Err(Error::TooTangled);
        }
        let mut part_of = vec![INTERIOR; analysis.graph.len()];
        for (index, part) in (0..).zip(&parts) {
            (part.tiles.iter()).for_each(|&tile| part_of[tile as usize] = index);
        }
        let tiles = analysis.undecided.len() - sum(|part| part.tiles.len());
        let mines = tiles.min(analysis.mines_left - sum(|part| part.least));
        let mut count = Self {
            analysis,
            parts,
            part_of,
            interior: Counter { mines, tiles },
            total: 1.0,
            steps: Cell::new(0),
        };
        let (parts, mut risks) = (count.parts.iter().collect_vec(), analysis.risks.clone());
        let whole = count.weigh(&parts, tiles, analysis.mines_left, &mut risks)?;
        count.total = whole.ok_or(Error::TooTangled)?.chance;
        Ok(count)
    }

    /// How many layouts fit, rounded, or infinity.
    pub fn layouts(&self) -> f64 {
        let Counter { mines, tiles } = self.interior;
        self.total * binomial(tiles, mines.min(tiles - mines))
    }

    /// The work done so far.
    pub fn steps(&self) -> usize {
        self.steps.get()
    }

    pub fn add_steps(&self, steps: usize) {
        self.steps.set(self.steps() + steps);
    }

    pub fn is_interior(&self, tile: Tile) -> bool {
        self.part_of[tile as usize] == INTERIOR
    }

    pub fn is_in_part(&self, tile: Tile, part: usize) -> bool {
        self.part_of[tile as usize] as usize == part
    }

    pub fn frontier(&self) -> impl Iterator<Item = Tile> + Clone {
        self.parts.iter().flat_map(|part| &part.tiles).copied()
    }

    /// Supposes verdicts, `true` for a mine, and a number of mines on the `watched` tiles that is
    /// yet to be named. `None` if a clue plainly forbids the verdicts.
    pub fn suppose(&self, verdicts: &[(Tile, bool)], watched: &[Tile]) -> Option<Supposition<'_>> {
        let (mut is_touched, mut interior) = (vec![false; self.parts.len()], self.interior.tiles);
        for &tile in verdicts.iter().map(|(tile, _)| tile).chain(watched) {
            match self.part_of[tile as usize] {
                INTERIOR => interior -= 1,
                part => is_touched[part as usize] = true,
            }
        }
        let mut constraints = Vec::new();
        for constraint in &self.analysis.constraints {
            if !is_touched[self.part_of[constraint.tiles[0] as usize] as usize] {
                continue;
            }
            let mut rest = constraint.clone();
            for &(tile, mine) in verdicts {
                if let Some(at) = rest.tiles.iter().position(|&other| other == tile) {
                    rest.tiles.remove(at);
                    rest.mines = rest.mines.checked_sub(mine.into())?;
                }
            }
            if !rest.can_be_met() {
                return None;
            }
            constraints.extend((!rest.tiles.is_empty()).then_some(rest));
        }
        constraints.extend((!watched.is_empty()).then(|| Constraint {
            mines: 0,
            tiles: watched.to_vec(),
        }));
        let placed = verdicts.iter().filter(|&&(_, mine)| mine).count();
        let untouched = self.parts.iter().zip(is_touched).filter(|(_, is)| !is);
        Some(Supposition {
            count: self,
            untouched: untouched.map(|(part, _)| part).collect(),
            frontier: Frontier::within_earlier(&constraints),
            constraints,
            is_watching: !watched.is_empty(),
            interior,
            mines: self.analysis.mines_left.checked_sub(placed)?,
        })
    }

    /// The layouts of so many mines on a part of the interior, in the unit of weights.
    fn interior_ways(&self, Counter { mines, tiles }: Counter) -> f64 {
        let whole = self.interior;
        let ratio = |mines: usize| (whole.tiles - mines) as f64 / (mines + 1) as f64;
        let raised = (whole.mines..mines).fold(1.0, |ways, mines| ways * ratio(mines));
        let lowered = (mines..whole.mines).fold(raised, |ways, mines| ways / ratio(mines));
        (tiles + 1..=whole.tiles).fold(lowered, |ways, tiles| {
            ways * (tiles - mines) as f64 / tiles as f64
        })
    }

    /// Writes the risks of the parts' tiles. `None` if no layout fits.
    fn weigh(
        &self,
        parts: &[&CountedPart],
        interior: usize,
        mines: usize,
        risks: &mut [f64],
    ) -> Result<Option<Outcome>> {
        let Some(spare) = mines.checked_sub(parts.iter().map(|part| part.least).sum()) else {
            return Ok(None);
        };
        // For each part, the layouts of those before it.
        let (mut befores, mut all) = (Vec::with_capacity(parts.len()), vec![1.0]);
        for part in parts {
            let with_it = product(&all, &part.totals);
            befores.push(std::mem::replace(&mut all, with_it));
        }
        let work = all.len() * all.len() + parts.iter().map(|it| it.tiles.len()).sum::<usize>();
        self.add_steps(work);

        let fullest = self.interior_ways(Counter {
            mines: spare.min(interior),
            tiles: interior,
        });
        let mut onward = interior_weights(interior, spare, all.len(), fullest);
        let by_total = onward.iter().zip(&all).zip((0..=spare).rev());
        let inner_mines: f64 =
            (by_total.map(|((ways, all), inside)| ways * all * inside as f64)).sum();
        let total = dot(&all, &onward);
        if total == 0.0 {
            return Ok(None);
        } else if !total.is_normal() {
            return Err(Error::TooTangled);
        }
        let mut outside = Vec::new();
        for (part, before) in parts.iter().zip(befores).rev() {
            outside.clear();
            outside.extend((0..part.totals.len()).map(|own| dot(&before, &onward[own..]) / total));
            part.write_risks(&outside, risks);
            for earlier in 0..before.len() {
                onward[earlier] = dot(&part.totals, &onward[earlier..]);
            }
        }
        Ok(Some(Outcome {
            chance: total / self.total,
            interior_risk: match interior {
                0 => 1.0,
                _ => inner_mines / total / interior as f64,
            },
        }))
    }
}

pub struct Supposition<'c> {
    count: &'c PartCounts<'c>,
    untouched: Vec<&'c CountedPart>,
    /// Those of the touched parts, and last the one on the watched tiles.
    constraints: Vec<Constraint>,
    frontier: Frontier,
    is_watching: bool,
    interior: usize,
    mines: usize,
}

impl Supposition<'_> {
    /// With so many mines on the watched tiles, writes the risks of those and of the frontier.
    /// `None` if no layout fits.
    pub fn outcome(
        &mut self,
        watched_mines: usize,
        risks: &mut [f64],
        budget: &mut Budget,
    ) -> Result<Option<Outcome>> {
        if let Some(watched) = self.constraints.last_mut().filter(|_| self.is_watching) {
            watched.mines = watched_mines;
        }
        budget.check()?;
        let Some(fresh) = parts_of(&self.frontier, &self.constraints, Room::Quick, budget)? else {
            return Ok(None);
        };
        let count = self.count;
        let cost: usize = fresh.iter().map(|part| part.cost).sum();
        count.add_steps(cost);
        let parts = self.untouched.iter().copied().chain(&fresh).collect_vec();
        count.weigh(&parts, self.interior, self.mines, risks)
    }
}
