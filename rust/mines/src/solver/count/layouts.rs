//! Brings the mine counter in: weighs the layouts of each part of the frontier against the mine
//! totals that the other parts and the interior can take.

use super::diagram::Diagrams;
use super::paths::{Odds, Paths};
use super::weight::{Magnitude, Weight, Wide, add_scaled, dot};
use crate::error::Result;
use crate::solver::constraint::Counter;
use crate::work::Budget;

/// Weights kept for the nodes of all diagrams. This bounds their memory at 512 MiB.
const MAX_WEIGHTS: usize = 1 << 25;

pub struct AllOdds<W> {
    /// For each group of each diagram, in order.
    pub groups: Vec<Odds<W>>,
    /// For a tile that no constraint covers.
    pub interior: Odds<W>,
}

/// The layouts of all the parts and the interior together. There is at least one.
pub struct LayoutCount<'d, W> {
    pub diagrams: &'d Diagrams<'d>,
    pub(super) paths: Vec<Paths<W>>,
    pub(super) tree: Product<W>,
    /// The interior's layouts, by the mines that the frontier holds beyond its least. They are in
    /// units of the layouts of `unit`, since the odds need only their ratios.
    pub(super) outside: Vec<W>,
    unit: Counter,
    /// The mines beyond the frontier's least.
    pub(super) spare: usize,
}

impl<'d, W: Weight> LayoutCount<'d, W> {
    /// Of the counter's mines on its tiles, some of which the diagrams cover. `None` if none fits.
    pub fn new(
        diagrams: &'d Diagrams<'d>,
        counter: Counter,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let interior = counter.tiles - diagrams.covered();
        let (mut room, mut paths) = (MAX_WEIGHTS, Vec::with_capacity(diagrams.parts.len()));
        for diagram in &diagrams.parts {
            paths.push(Paths::<W>::from_source(diagram, &mut room, budget)?);
        }
        let least: usize = paths.iter().map(|it| it.totals().least).sum();
        let Some(spare) = counter.mines.checked_sub(least) else {
            return Ok(None);
        };
        let totals: Vec<&[W]> = paths.iter().map(|it| it.totals().ways).collect();
        let tree = Product::new(&totals, budget)?;
        let outside = interior_weights(interior, spare, tree.totals.len(), W::ONE);
        let has_layout = !dot(&outside, &tree.totals).is_zero();
        Ok(has_layout.then_some(Self {
            diagrams,
            paths,
            tree,
            outside,
            unit: Counter {
                mines: spare.min(interior),
                tiles: interior,
            },
            spare,
        }))
    }

    pub fn odds(self, budget: &mut Budget) -> Result<AllOdds<W>> {
        let mut interior = Odds::NONE;
        for (extra, (&ways, &totals)) in self.outside.iter().zip(&self.tree.totals).enumerate() {
            if self.unit.tiles > 0 && !ways.is_zero() {
                interior.add(ways.times(totals), self.spare - extra, self.unit.tiles);
            }
        }
        let parts = &self.diagrams.parts;
        let mut outsides = Vec::with_capacity(parts.len());
        self.tree.distribute(self.outside, &mut outsides, budget)?;
        let mut groups = Vec::with_capacity(parts.iter().map(|it| it.groups.len()).sum());
        for ((paths, diagram), outside) in self.paths.into_iter().zip(parts).zip(outsides) {
            groups.extend(paths.odds(diagram, &outside, budget)?);
        }
        Ok(AllOdds { groups, interior })
    }
}

impl<W: Magnitude> LayoutCount<'_, W> {
    pub fn layouts(&self) -> Wide {
        let unit = Wide::binomial(self.unit.tiles, self.unit.mines);
        dot(&self.outside, &self.tree.totals).wide().times(unit)
    }
}

/// The layouts of an interior of so many `tiles`, where the frontier takes `0..len` of the `spare`
/// mines and leaves it the rest. The fullest interior weighs `ways`.
pub fn interior_weights<W: Weight>(tiles: usize, spare: usize, len: usize, mut ways: W) -> Vec<W> {
    let mut weights = vec![W::ZERO; len];
    let by_taken = weights.iter_mut().zip((0..=spare).rev());
    for (weight, inside) in by_taken.skip(spare.saturating_sub(tiles)) {
        *weight = ways;
        ways = ways.scaled(inside as f64 / (tiles - inside + 1) as f64);
    }
    weights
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
