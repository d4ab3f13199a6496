//! Finds where outlines cross or overlap, in time n log n whatever their shapes.
//!
//! A line sweeps from left to right, and keeps the edges that it cuts in order. Two edges are next
//! to each other in it before they clash. If none clash, tiles overlap only where two such edges
//! disagree about which tile lies between them.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use penrose_mines::{Budget, Result, Tile};
use rustc_hash::FxHashSet;

use super::predicates::{edges_clash, side};
use crate::geometry::plane::{Edge, Point, edges};

const NO_TILE: Tile = Tile::MAX;

pub struct Conflict {
    pub tiles: [Tile; 2],
    /// The ends of an edge of each tile, or twice the same corner.
    pub ends: [[u32; 2]; 2],
}

/// An edge from left to right, or straight up. Its ends are places in the order of the sweep.
#[derive(Clone, Copy)]
struct Border {
    ends: [u32; 2],
    above: Tile,
    below: Tile,
}

impl Border {
    fn owner(&self) -> Tile {
        self.above.min(self.below)
    }
}

/// A border that the line cuts, ordered from the bottom up. One of no length stands for a point,
/// and equals the borders through that point.
#[derive(Clone, Copy)]
struct ActiveEdge {
    border: Border,
    edge: Edge,
}

impl Ord for ActiveEdge {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.border.ends[0].cmp(&other.border.ends[0]) {
            Ordering::Less => side(self.edge, other.edge.0).reverse(),
            Ordering::Equal => side(other.edge, self.edge.1),
            Ordering::Greater => side(other.edge, self.edge.0),
        }
    }
}

impl PartialOrd for ActiveEdge {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ActiveEdge {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ActiveEdge {}

#[derive(Clone, Copy)]
struct Event {
    at: Point,
    vertex: u32,
    tile: Tile,
}

#[derive(Default)]
struct SweepLine {
    events: Vec<Event>,
    cuts: BTreeSet<ActiveEdge>,
    /// Tiles that have lost an edge to a conflict, so that their insides are not known.
    opened: FxHashSet<Tile>,
    found: Vec<Conflict>,
}

/// Each outline is a tile's corners, as indices into `vertices`. Either there is just one, or all
/// are simple and counter-clockwise. Not every conflict is listed, but some are if there are any.
pub fn conflicts<'a>(
    vertices: &[Point],
    outlines: impl Iterator<Item = (Tile, &'a [u32])> + Clone,
    budget: &mut Budget,
) -> Result<Vec<Conflict>> {
    let mut sweep = SweepLine::default();
    let places = sweep.order_events(vertices, outlines.clone(), budget)?;
    if !sweep.found.is_empty() {
        return Ok(sweep.found);
    }
    let borders = sweep.list_borders(&places, outlines, budget)?;
    let (mut ahead, mut starting) = (borders.into_iter().peekable(), Vec::new());
    for place in 0..sweep.events.len() as u32 {
        starting.clear();
        while let Some(border) = ahead.next_if(|border| border.ends[0] == place) {
            let cut = sweep.cut(border);
            starting.insert(starting.partition_point(|other| *other < cut), cut);
        }
        budget.spend(1 + starting.len())?;
        sweep.pass(place, &mut starting);
    }
    Ok(sweep.found)
}

impl SweepLine {
    /// Returns each vertex's place among the events.
    fn order_events<'a>(
        &mut self,
        vertices: &[Point],
        outlines: impl Iterator<Item = (Tile, &'a [u32])>,
        budget: &mut Budget,
    ) -> Result<Vec<u32>> {
        let mut places = vec![u32::MAX; vertices.len()];
        for (tile, corners) in outlines {
            budget.spend(corners.len())?;
            for &vertex in corners {
                if std::mem::replace(&mut places[vertex as usize], 0) != 0 {
                    let at = vertices[vertex as usize];
                    self.events.push(Event { at, vertex, tile });
                }
            }
        }
        budget.sort_by(&mut self.events, |a, b| {
            let by = |axis: usize| a.at[axis].total_cmp(&b.at[axis]);
            by(0).then_with(|| by(1))
        })?;
        for (event, place) in self.events.iter().zip(0..) {
            places[event.vertex as usize] = place;
        }
        let doubled = self.events.windows(2).filter(|two| two[0].at == two[1].at);
        self.found.extend(doubled.map(|two| Conflict {
            tiles: [two[0].tile, two[1].tile],
            ends: [[two[0].vertex; 2], [two[1].vertex; 2]],
        }));
        Ok(places)
    }

    /// In the order of their left ends. An edge that two tiles share is listed once.
    fn list_borders<'a>(
        &mut self,
        places: &[u32],
        outlines: impl Iterator<Item = (Tile, &'a [u32])>,
        budget: &mut Budget,
    ) -> Result<Vec<Border>> {
        let mut borders = Vec::new();
        for (tile, corners) in outlines {
            budget.spend(corners.len())?;
            borders.extend(edges(corners).map(|(from, to)| {
                let [from, to] = [from, to].map(|vertex| places[vertex as usize]);
                let (ends, above, below) = if from < to {
                    ([from, to], tile, NO_TILE)
                } else {
                    ([to, from], NO_TILE, tile)
                };
                Border { ends, above, below }
            }));
        }
        let key = |border: &Border| (border.ends, border.owner());
        budget.sort_by(&mut borders, |a, b| key(a).cmp(&key(b)))?;
        borders.dedup_by(|next, kept| {
            if next.ends != kept.ends {
                return false;
            }
            let holder = match next.above {
                NO_TILE => &mut kept.below,
                _ => &mut kept.above,
            };
            if *holder == NO_TILE {
                *holder = next.owner();
            } else {
                self.opened.insert(next.owner());
                self.report([*holder, next.owner()], [next.ends; 2]);
            }
            true
        });
        Ok(borders)
    }

    fn cut(&self, border: Border) -> ActiveEdge {
        let edge = border.ends.map(|end| self.events[end as usize].at).into();
        ActiveEdge { border, edge }
    }

    /// Moves the line past a vertex, where the `starting` edges begin.
    fn pass(&mut self, place: u32, starting: &mut Vec<ActiveEdge>) {
        let tile = self.events[place as usize].tile;
        let here = self.cut(Border {
            ends: [place; 2],
            above: tile,
            below: tile,
        });
        while let Some(ended) = self.cuts.take(&here) {
            if ended.border.ends[1] != place {
                self.give_up([ended.border, here.border]);
            }
        }
        loop {
            let below = self.cuts.range(..here).next_back().copied();
            let above = self.cuts.range(here..).next().copied();
            let row = below.iter().chain(starting.iter()).chain(&above).copied();
            let pairs = row.clone().zip(row.skip(1));
            let Some((lower, upper)) = pairs.clone().find(|(a, b)| edges_clash(a.edge, b.edge))
            else {
                pairs.for_each(|(lower, upper)| self.check_between(lower.border, upper.border));
                break;
            };
            // Both are dropped, since they would be out of order beyond their clash.
            self.give_up([lower.border, upper.border]);
            for cut in [lower, upper] {
                if cut.border.ends[0] == place {
                    starting.retain(|other| other.border.ends != cut.border.ends);
                } else if !self.cuts.remove(&cut) {
                    // Only if products underflow, which spoils the order. The clash is on record.
                    self.cuts.clear();
                }
            }
        }
        self.cuts.extend(starting.iter().copied());
    }

    fn check_between(&mut self, lower: Border, upper: Border) {
        if lower.above == upper.below {
            return;
        }
        for (host, intruder) in [(lower.above, upper), (upper.below, lower)] {
            if host != NO_TILE && !self.opened.contains(&host) {
                self.report([host, intruder.owner()], [lower.ends, upper.ends]);
                return;
            }
        }
    }

    fn give_up(&mut self, borders: [Border; 2]) {
        self.opened
            .extend(borders.iter().flat_map(|it| [it.above, it.below]));
        self.report(borders.map(|it| it.owner()), borders.map(|it| it.ends));
    }

    fn report(&mut self, tiles: [Tile; 2], places: [[u32; 2]; 2]) {
        let ends = places.map(|edge| edge.map(|end| self.events[end as usize].vertex));
        self.found.push(Conflict { tiles, ends });
    }
}
