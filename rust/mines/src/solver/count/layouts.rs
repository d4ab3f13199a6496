//! Brings the mine counter in: weighs the layouts of each part of the frontier against the mine
//! totals that the other parts and the interior can take.

use std::ops::Range;

use super::diagram::Diagram;
use super::weight::{Magnitude, Weight, Wide};
use crate::error::{Error, Result};
use crate::work::budget::Budget;

/// Weights kept for the nodes of all diagrams. This bounds their memory at 512 MiB.
const MAX_WEIGHTS: usize = 1 << 25;

/// The layouts in which a given tile is a mine, and those in which it is safe. Only their ratio
/// has a meaning.
#[derive(Debug, Clone, Copy)]
pub struct Odds<W> {
    pub mined: W,
    pub safe: W,
}

impl<W: Weight> Odds<W> {
    const NONE: Self = Self {
        mined: W::ZERO,
        safe: W::ZERO,
    };

    /// Adds layouts that put `mines` mines on `tiles` interchangeable tiles.
    fn add(&mut self, layouts: W, mines: usize, tiles: usize) {
        self.mined = self.mined.plus(layouts.scaled(mines as f64));
        self.safe = self.safe.plus(layouts.scaled((tiles - mines) as f64));
    }

    /// `Some(true)` for a certain mine, `Some(false)` for a tile that is certainly safe.
    pub fn certainty(self) -> Option<bool> {
        (self.mined.is_zero() != self.safe.is_zero()).then(|| self.safe.is_zero())
    }
}

/// So many mines on so many tiles.
#[derive(Debug, Clone, Copy)]
pub struct Counter {
    pub mines: usize,
    pub tiles: usize,
}

impl Counter {
    pub fn safe(self) -> usize {
        self.tiles - self.mines
    }
}

pub struct Census<W> {
    /// For each group of each diagram, in order.
    pub groups: Vec<Odds<W>>,
    /// For a tile that no constraint covers.
    pub interior: Odds<W>,
}

/// Counts the layouts of the counter's mines over its tiles, some of which the diagrams cover.
/// `None` if there is no such layout.
pub fn census<W: Weight>(
    diagrams: &[Diagram],
    counter: Counter,
    budget: &mut Budget,
) -> Result<Option<Census<W>>> {
    LayoutCount::new(diagrams, counter, budget)?
        .map(|count| count.census(diagrams, budget))
        .transpose()
}

/// The layouts of all the parts and the interior together. There is at least one.
pub struct LayoutCount<W> {
    pub(super) tables: Vec<Table<W>>,
    pub(super) tree: Product<W>,
    /// The interior's layouts, by the mines that the frontier holds beyond its least. They are in
    /// units of the layouts of `unit`, since the odds need only their ratios.
    pub(super) outside: Vec<W>,
    unit: Counter,
    /// The mines beyond the frontier's least.
    pub(super) spare: usize,
}

impl<W: Weight> LayoutCount<W> {
    /// `None` if no layout fits.
    pub fn new(
        diagrams: &[Diagram],
        counter: Counter,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        if !diagrams.iter().all(Diagram::has_layout) {
            return Ok(None);
        }
        let covered = diagrams
            .iter()
            .flat_map(|diagram| &diagram.groups)
            .map(|group| group.tiles.len());
        let interior = counter.tiles - covered.sum::<usize>();
        let mut room = MAX_WEIGHTS;
        let mut tables = Vec::with_capacity(diagrams.len());
        for diagram in diagrams {
            tables.push(Table::<W>::forward(diagram, &mut room, budget)?);
        }
        let least: usize = tables.iter().map(Table::least_total).sum();
        let Some(spare) = counter.mines.checked_sub(least) else {
            return Ok(None);
        };
        let totals: Vec<&[W]> = tables.iter().map(Table::totals).collect();
        let tree = Product::new(&totals, budget)?;

        // The interior holds what the frontier leaves.
        let mut outside = vec![W::ZERO; tree.totals.len()];
        let (mut ways, mut any) = (W::ONE, false);
        for extra in spare.saturating_sub(interior)..outside.len().min(spare + 1) {
            let inside = spare - extra;
            outside[extra] = ways;
            any |= !tree.totals[extra].is_zero();
            ways = ways.scaled(inside as f64 / (interior - inside + 1) as f64);
        }
        Ok(any.then_some(Self {
            tables,
            tree,
            outside,
            unit: Counter {
                mines: spare.min(interior),
                tiles: interior,
            },
            spare,
        }))
    }

    /// `diagrams` are those that were counted.
    pub fn census(self, diagrams: &[Diagram], budget: &mut Budget) -> Result<Census<W>> {
        let mut interior = Odds::NONE;
        for (extra, (&ways, &totals)) in self.outside.iter().zip(&self.tree.totals).enumerate() {
            if self.unit.tiles > 0 && !ways.is_zero() {
                interior.add(ways.times(totals), self.spare - extra, self.unit.tiles);
            }
        }
        let mut outsides = Vec::with_capacity(diagrams.len());
        self.tree.distribute(self.outside, &mut outsides, budget)?;
        let mut groups = Vec::with_capacity(diagrams.iter().map(|it| it.groups.len()).sum());
        for ((table, diagram), outside) in self.tables.into_iter().zip(diagrams).zip(outsides) {
            groups.extend(table.backward(diagram, &outside, budget)?);
        }
        Ok(Census { groups, interior })
    }
}

impl<W: Magnitude> LayoutCount<W> {
    pub fn layouts(&self) -> Wide {
        let unit = Wide::binomial(self.unit.tiles, self.unit.mines);
        dot(&self.outside, &self.tree.totals).wide().times(unit)
    }
}

/// Pascal's triangle, as far as nearly every group needs it.
const BINOMIALS: [[f64; 16]; 16] = {
    let (mut rows, mut at) = ([[0.0; 16]; 16], 0);
    while at < 16 * 16 {
        rows[at / 16][at % 16] = match (at / 16, at % 16) {
            (_, 0) => 1.0,
            (0, _) => 0.0,
            (tiles, mines) => rows[tiles - 1][mines - 1] + rows[tiles - 1][mines],
        };
        at += 1;
    }
    rows
};

#[inline]
pub fn binomial(tiles: usize, mines: usize) -> f64 {
    if let Some(&ways) = BINOMIALS.get(tiles).and_then(|row| row.get(mines)) {
        return ways;
    }
    (0..mines).fold(1.0, |ways, taken| {
        ways * (tiles - taken) as f64 / (taken + 1) as f64
    })
}

fn add_scaled<W: Weight>(sums: &mut [W], terms: &[W], factor: W) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = sum.plus(term.times(factor));
    }
}

fn dot<W: Weight>(left: &[W], right: &[W]) -> W {
    left.iter()
        .zip(right)
        .fold(W::ZERO, |sum, (&a, &b)| sum.plus(a.times(b)))
}

/// For each node of a diagram, a weight per number of mines on the way to it.
pub(super) struct Table<W> {
    /// The fewest mines on the way to each node.
    least: Vec<u32>,
    starts: Vec<usize>,
    weights: Vec<W>,
}

impl<W: Weight> Table<W> {
    /// Counts the paths from the source to each node.
    fn forward(diagram: &Diagram, room: &mut usize, budget: &mut Budget) -> Result<Self> {
        let (mut least, mut beyond) = (vec![u32::MAX; diagram.nodes], vec![0; diagram.nodes]);
        (least[0], beyond[0]) = (0, 1);
        for edge in &diagram.edges {
            let (from, to) = (edge.from as usize, edge.to as usize);
            least[to] = least[to].min(least[from] + u32::from(edge.mines));
            beyond[to] = beyond[to].max(beyond[from] + u32::from(edge.mines));
        }
        let mut starts = Vec::with_capacity(diagram.nodes + 1);
        starts.push(0);
        for node in 0..diagram.nodes {
            starts.push(starts[node] + beyond[node].saturating_sub(least[node]) as usize);
        }
        *room = room
            .checked_sub(starts[diagram.nodes])
            .ok_or(Error::TooTangled)?;
        let mut table = Self {
            weights: vec![W::ZERO; starts[diagram.nodes]],
            least,
            starts,
        };
        table.weights[0] = W::ONE;
        for (index, group) in diagram.groups.iter().enumerate() {
            budget.spend(table.weights.len())?;
            for edge in diagram.layer(index) {
                let (from, to) = table.spans(edge.from, edge.to, edge.mines);
                let ways = W::ONE.scaled(binomial(group.tiles.len(), edge.mines.into()));
                let (before, after) = table.weights.split_at_mut(to);
                add_scaled(after, &before[from], ways);
            }
        }
        Ok(table)
    }

    /// The weights of an edge's first node, and where they land among those of its second.
    fn spans(&self, from: u32, to: u32, mines: u8) -> (Range<usize>, usize) {
        let (from, to) = (from as usize, to as usize);
        let shift = self.least[from] + u32::from(mines) - self.least[to];
        (
            self.starts[from]..self.starts[from + 1],
            self.starts[to] + shift as usize,
        )
    }

    /// The paths to a node that have just so many mines.
    pub fn paths(&self, node: u32, mines: usize) -> W {
        let node = node as usize;
        let weights = &self.weights[self.starts[node]..self.starts[node + 1]];
        let at = mines.wrapping_sub(self.least[node] as usize);
        weights.get(at).copied().unwrap_or(W::ZERO)
    }

    pub fn least_total(&self) -> usize {
        self.least[self.least.len() - 1] as usize
    }

    /// The part's layouts by number of mines, from the least up.
    fn totals(&self) -> &[W] {
        &self.weights[self.starts[self.least.len() - 1]..]
    }

    /// Gives each group's odds, where `outside` weighs each total by what the rest of the board
    /// can do with it. Layer by layer, the paths to a node are replaced by the paths onward.
    fn backward(
        mut self,
        diagram: &Diagram,
        outside: &[W],
        budget: &mut Budget,
    ) -> Result<Vec<Odds<W>>> {
        let sink = self.weights.len() - outside.len();
        self.weights[sink..].copy_from_slice(outside);
        let mut odds = vec![Odds::NONE; diagram.groups.len()];
        let mut onward = Vec::with_capacity(outside.len());
        for (index, group) in diagram.groups.iter().enumerate().rev() {
            budget.spend(self.weights.len())?;
            for fan in diagram.layer(index).chunk_by(|a, b| a.from == b.from) {
                let (node, _) = self.spans(fan[0].from, fan[0].to, fan[0].mines);
                onward.clear();
                onward.resize(node.len(), W::ZERO);
                for edge in fan {
                    let after = &self.weights[self.spans(edge.from, edge.to, edge.mines).1..];
                    let ways = W::ONE.scaled(binomial(group.tiles.len(), edge.mines.into()));
                    let through = dot(&self.weights[node.clone()], after).times(ways);
                    odds[index].add(through, edge.mines.into(), group.tiles.len());
                    add_scaled(&mut onward, after, ways);
                }
                self.weights[node].copy_from_slice(&onward);
            }
        }
        Ok(odds)
    }
}

/// The layouts of several parts together by number of mines, built up as a balanced tree so that
/// "all parts but this one" costs no more for every part than the whole product does.
pub(super) struct Product<W> {
    pub totals: Vec<W>,
    pub halves: Option<Box<[Product<W>; 2]>>,
}

impl<W: Weight> Product<W> {
    fn new(parts: &[&[W]], budget: &mut Budget) -> Result<Self> {
        if parts.len() <= 1 {
            let totals = parts.first().map_or(vec![W::ONE], |totals| totals.to_vec());
            return Ok(Self {
                totals,
                halves: None,
            });
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let [left, right] = [Self::new(left, budget)?, Self::new(right, budget)?];
        let mut totals = vec![W::ZERO; left.totals.len() + right.totals.len() - 1];
        for (shift, &factor) in left.totals.iter().enumerate() {
            budget.spend(totals.len())?;
            add_scaled(&mut totals[shift..], &right.totals, factor);
        }
        Ok(Self {
            totals,
            halves: Some(Box::new([left, right])),
        })
    }

    /// Lists, for each part, the weight of the rest of the board by that part's total.
    fn distribute(
        &self,
        outside: Vec<W>,
        found: &mut Vec<Vec<W>>,
        budget: &mut Budget,
    ) -> Result<()> {
        let Some([left, right]) = self.halves.as_deref() else {
            found.push(outside);
            return Ok(());
        };
        for (half, other) in [(left, right), (right, left)] {
            let mut rest = vec![W::ZERO; half.totals.len()];
            for (shift, &factor) in other.totals.iter().enumerate() {
                budget.spend(outside.len())?;
                add_scaled(&mut rest, &outside[shift..], factor);
            }
            half.distribute(rest, found, budget)?;
        }
        Ok(())
    }
}
