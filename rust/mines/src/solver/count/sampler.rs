//! Draws layouts from a count, each as likely as any other: first how many mines the frontier
//! holds, then how its parts share them, then a path back through each part's diagram.

use super::diagram::{Diagram, Edge};
use super::layouts::{LayoutCount, Product};
use super::weight::Magnitude;
use crate::error::Result;
use crate::graph::Tile;
use crate::rng::Rng;
use crate::work::memory;

pub struct Sampler<'d, W> {
    count: LayoutCount<'d, W>,
    /// For each diagram, its edges in the order of the nodes that they lead to.
    arrivals: Vec<Vec<Edge>>,
    /// The undecided tiles that no constraint covers.
    interior: Vec<Tile>,
}

impl<'d, W: Magnitude> Sampler<'d, W> {
    pub fn new(count: LayoutCount<'d, W>, interior: Vec<Tile>) -> Result<Self> {
        let edges = count.diagrams.parts.iter().map(|part| part.edges.len());
        // A copy of each, and as much again to sort them in.
        memory::set_aside(2 * size_of::<Edge>() * edges.sum::<usize>())?;
        let by_arrival = |diagram: &Diagram| {
            let mut edges = diagram.edges.clone();
            edges.sort_by_key(|edge| edge.to);
            edges
        };
        Ok(Self {
            arrivals: count.diagrams.parts.iter().map(by_arrival).collect(),
            count,
            interior,
        })
    }

    /// Writes the entries of all the tiles that were counted.
    pub fn draw(&self, rng: &mut Rng, layout: &mut [bool]) {
        let LayoutCount { tree, outside, .. } = &self.count;
        let extra = pick(rng, outside.len(), |at| outside[at].times(tree.totals[at]));
        scatter(rng, &self.interior, self.count.spare - extra, layout);
        let mut extras = Vec::with_capacity(self.arrivals.len());
        share_out(rng, tree, extra, &mut extras);
        for (part, extra) in (0..self.arrivals.len()).zip(extras) {
            self.walk_back(rng, part, extra, layout);
        }
    }

    fn walk_back(&self, rng: &mut Rng, part: usize, extra: usize, layout: &mut [bool]) {
        let (diagram, paths) = (&self.count.diagrams.parts[part], &self.count.paths[part]);
        let (mut node, mut mines) = (diagram.nodes as u32 - 1, paths.totals().least + extra);
        let mut earlier = &self.arrivals[part][..];
        for group in diagram.groups.iter().rev() {
            earlier = &earlier[..earlier.partition_point(|edge| edge.to <= node)];
            let fan = &earlier[earlier.partition_point(|edge| edge.to < node)..];
            let edge = fan[pick(rng, fan.len(), |at| {
                let (from, here) = (fan[at].from, fan[at].mines as usize);
                mines.checked_sub(here).map_or(W::ZERO, |before| {
                    let ways = W::choices(group.tiles.len(), here);
                    paths.at(from).at(before).times(ways)
                })
            })];
            scatter(rng, group.tiles, edge.mines as usize, layout);
            (node, mines) = (edge.from, mines - edge.mines as usize);
        }
    }
}

/// Lists, for each part, how many of the `extra` mines it takes.
fn share_out<W: Magnitude>(rng: &mut Rng, tree: &Product<W>, extra: usize, found: &mut Vec<usize>) {
    let Some([left, right]) = tree.halves.as_deref() else {
        return found.push(extra);
    };
    let taken = pick(rng, left.totals.len().min(extra + 1), |taken| {
        let rest = right.totals.get(extra - taken);
        rest.map_or(W::ZERO, |&rest| left.totals[taken].times(rest))
    });
    share_out(rng, left, taken, found);
    share_out(rng, right, extra - taken, found);
}

/// One of `0..choices`, by weight. Rounding never gives one that weighs nothing.
fn pick<W: Magnitude>(rng: &mut Rng, choices: usize, weight: impl Fn(usize) -> W) -> usize {
    let whole = (0..choices).map(&weight).fold(W::ZERO, W::plus);
    let (mut left, mut picked) = (rng.fraction(), 0);
    for at in 0..choices {
        let own = weight(at);
        if !own.is_zero() {
            (left, picked) = (left - own.share_of(whole), at);
            if left < 0.0 {
                break;
            }
        }
    }
    picked
}

/// Lays so many mines on these tiles, any choice of them as likely as another.
fn scatter(rng: &mut Rng, tiles: &[Tile], mut mines: usize, layout: &mut [bool]) {
    for (passed, &tile) in tiles.iter().enumerate() {
        let mine = rng.below(tiles.len() - passed) < mines;
        layout[tile as usize] = mine;
        mines -= usize::from(mine);
    }
}
