//! Counts the paths through a diagram, by the number of mines along them.

use std::ops::Range;

use super::diagram::{Diagram, Edge};
use super::weight::{Weight, add_scaled, dot};
use crate::error::{Error, Result};
use crate::graph::MAX_NEIGHBORS;
use crate::work::{Budget, Claim, memory};

/// Numbers of layouts by their number of mines, from `least` up.
#[derive(Clone, Copy)]
pub struct Series<'a, W> {
    pub least: usize,
    pub ways: &'a [W],
}

impl<W: Weight> Series<'_, W> {
    pub fn at(self, mines: usize) -> W {
        let found = self.ways.get(mines.wrapping_sub(self.least));
        found.copied().unwrap_or(W::ZERO)
    }
}

/// The layouts in which a given tile is a mine, and those in which it is safe. Only their ratio
/// has a meaning.
#[derive(Debug, Clone, Copy)]
pub struct Odds<W> {
    pub mined: W,
    pub safe: W,
}

impl<W: Weight> Odds<W> {
    pub const NONE: Self = Self {
        mined: W::ZERO,
        safe: W::ZERO,
    };

    /// Adds layouts that put `mines` mines on `tiles` interchangeable tiles.
    pub fn add(&mut self, layouts: W, mines: usize, tiles: usize) {
        self.mined = self.mined.plus(layouts.scaled(mines as f64));
        self.safe = self.safe.plus(layouts.scaled((tiles - mines) as f64));
    }

    /// `Some(true)` for a certain mine, `Some(false)` for a tile that is certainly safe.
    pub fn certainty(self) -> Option<bool> {
        (self.mined.is_zero() != self.safe.is_zero()).then(|| self.safe.is_zero())
    }
}

/// The paths of a node have `least..beyond` mines, and their weights begin at `start`.
#[derive(Clone, Copy)]
struct Span {
    least: u32,
    beyond: u32,
    start: u32,
}

/// For each node of a diagram, the series of the paths between it and one end.
pub struct Paths<W> {
    spans: Vec<Span>,
    weights: Vec<W>,
    /// Whether that end is the sink. The spans are then in reverse order.
    is_backward: bool,
    _claim: Claim,
}

impl<W: Weight> Paths<W> {
    /// Takes its weights out of `room`, and is `TooTangled` if they do not fit.
    pub fn from_source(diagram: &Diagram, room: &mut usize, budget: &mut Budget) -> Result<Self> {
        let layers = (diagram.layers()).map(|(tiles, edges)| (tiles, edges.iter().copied()));
        Self::along(layers, diagram.nodes, room, budget)
    }

    pub fn to_sink(diagram: &Diagram, room: &mut usize, budget: &mut Budget) -> Result<Self> {
        let sink = diagram.nodes as u32 - 1;
        let turned = move |edge: &Edge| Edge {
            from: sink - edge.to,
            to: sink - edge.from,
            mines: edge.mines,
        };
        let layers = diagram.layers().rev();
        let layers = layers.map(|(tiles, edges)| (tiles, edges.iter().rev().map(turned)));
        let mut paths = Self::along(layers, diagram.nodes, room, budget)?;
        paths.is_backward = true;
        Ok(paths)
    }

    /// Each layer is the number of its group's tiles, and its edges.
    fn along(
        layers: impl ExactSizeIterator<Item = (usize, impl Iterator<Item = Edge>)> + Clone,
        nodes: usize,
        room: &mut usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        let unreached = Span {
            least: u32::MAX,
            beyond: 0,
            start: 0,
        };
        let (mut spans, mut size) = (memory::filled(unreached, nodes)?, 0);
        (spans[0].least, spans[0].beyond) = (0, 1);
        for (_, edges) in layers.clone() {
            for edge in edges {
                let (from, to) = (spans[edge.from as usize], &mut spans[edge.to as usize]);
                to.least = to.least.min(from.least + edge.mines);
                to.beyond = to.beyond.max(from.beyond + edge.mines);
            }
        }
        for span in &mut spans {
            span.start = size as u32;
            size += span.beyond.saturating_sub(span.least) as usize;
        }
        *room = room.checked_sub(size).ok_or(Error::TooTangled)?;
        let mut claim = Claim::default();
        budget.claim(&mut claim, size * size_of::<W>() + size_of_val(&spans[..]))?;
        memory::check()?;
        let mut paths = Self {
            spans,
            weights: memory::filled(W::ZERO, size)?,
            is_backward: false,
            _claim: claim,
        };
        paths.weights[0] = W::ONE;
        let steps = size / layers.len();
        for (tiles, edges) in layers {
            budget.spend(steps)?;
            for edge in edges {
                spend_on_choices(tiles, budget)?;
                let (from, to) = paths.places(edge);
                let ways = W::choices(tiles, edge.mines as usize);
                // Most series are too short for a loop over slices to pay.
                for (from, to) in from.zip(to..) {
                    paths.weights[to] = paths.weights[to].plus(paths.weights[from].times(ways));
                }
            }
        }
        Ok(paths)
    }

    /// The weights of an edge's first node, and where they land among those of its second.
    #[inline(always)]
    fn places(&self, edge: Edge) -> (Range<usize>, usize) {
        let [from, to] = [self.spans[edge.from as usize], self.spans[edge.to as usize]];
        let end = from.start + from.beyond - from.least;
        let landing = to.start + from.least + edge.mines - to.least;
        (from.start as usize..end as usize, landing as usize)
    }

    #[inline(always)]
    pub fn at(&self, node: u32) -> Series<'_, W> {
        self.series(match self.is_backward {
            true => self.spans.len() - 1 - node as usize,
            false => node as usize,
        })
    }

    /// The paths from end to end, which are the layouts of the diagram's part.
    pub fn totals(&self) -> Series<'_, W> {
        self.series(self.spans.len() - 1)
    }

    #[inline(always)]
    fn series(&self, index: usize) -> Series<'_, W> {
        let span = self.spans[index];
        Series {
            least: span.least as usize,
            ways: &self.weights[span.start as usize..][..(span.beyond - span.least) as usize],
        }
    }

    /// Each group's odds, given the paths from the source. `outside` weighs each of the `totals`
    /// by the layouts of the rest of the board. Layer by layer from the sink, the paths to a node
    /// are replaced by the weighted paths onward from it.
    pub fn odds(
        mut self,
        diagram: &Diagram,
        outside: &[W],
        budget: &mut Budget,
    ) -> Result<Vec<Odds<W>>> {
        let sink = self.weights.len() - outside.len();
        self.weights[sink..].copy_from_slice(outside);
        let mut odds = vec![Odds::NONE; diagram.groups.len()];
        let mut onward = Vec::with_capacity(outside.len());
        for (odds, (tiles, edges)) in odds.iter_mut().zip(diagram.layers()).rev() {
            budget.spend(self.weights.len())?;
            for fan in edges.chunk_by(|a, b| a.from == b.from) {
                let (node, _) = self.places(fan[0]);
                onward.clear();
                onward.resize(node.len(), W::ZERO);
                for &edge in fan {
                    spend_on_choices(tiles, budget)?;
                    let after = &self.weights[self.places(edge).1..];
                    let ways = W::choices(tiles, edge.mines as usize);
                    let through = dot(&self.weights[node.clone()], after).times(ways);
                    odds.add(through, edge.mines as usize, tiles);
                    add_scaled(&mut onward, after, ways);
                }
                self.weights[node].copy_from_slice(&onward);
            }
        }
        Ok(odds)
    }
}

/// Only the interior of a kind is so large that the ways to mine it take long to work out.
#[inline]
fn spend_on_choices(tiles: usize, budget: &mut Budget) -> Result<()> {
    match tiles {
        ..=MAX_NEIGHBORS => Ok(()),
        _ => budget.spend(tiles / 256),
    }
}
