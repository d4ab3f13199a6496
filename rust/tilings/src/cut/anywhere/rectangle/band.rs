//! The tiles around a board's core that are open to choice, and how tidy a choice of them is.

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};
use rustc_hash::FxHashMap;

use super::cost::{ODDNESS, RimFlaws, Totals, cost};
use super::frame::{Frame, Ideal};
use crate::cut::anywhere::pool::TilePool;
use crate::cut::disk::Disk;

/// What lies across an edge.
#[derive(Clone, Copy, PartialEq)]
enum Across {
    Core,
    Member(u32),
    Outside,
}

struct MemberEdge {
    across: Across,
    length: i64,
    /// Of the corner where it starts.
    is_sharp: bool,
}

struct Member {
    tile: Tile,
    reach: Frame,
    totals: Totals,
    edges: Vec<MemberEdge>,
}

pub struct Band<'a> {
    pool: &'a TilePool,
    /// Each is a tile, with its image if there is a mirror.
    groups: Vec<Vec<Tile>>,
    /// The same tiles, from the mirror outward.
    members: Vec<Member>,
    core: Totals,
    ideal: Ideal,
}

impl<'a> Band<'a> {
    pub fn new(
        pool: &'a TilePool,
        core: &Disk<'_>,
        groups: Vec<Vec<Tile>>,
        ideal: Ideal,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut tiles = groups.concat();
        tiles.sort_by_cached_key(|&tile| Frame::reach(pool, tile).side);
        let owners: FxHashMap<_, _> = (0..)
            .zip(&tiles)
            .flat_map(|(member, &tile)| pool.edges(tile).map(move |edge| (edge, member)))
            .collect();
        let measured = |((from, to), before): ((u32, u32), _)| {
            let across = match owners.get(&(to, from)) {
                Some(&member) => Across::Member(member),
                None if core.has_rim_edge(to, from) => Across::Core,
                None => Across::Outside,
            };
            MemberEdge {
                across,
                length: pool.length((from, to)),
                is_sharp: pool.is_sharp([before, (from, to)]),
            }
        };
        let member = |&tile| Member {
            tile,
            reach: Frame::reach(pool, tile),
            totals: Totals::of(pool, tile),
            edges: (pool.edges(tile).cycle().skip(1))
                .zip(pool.edges(tile))
                .map(measured)
                .collect(),
        };
        let mut whole = Totals::NONE;
        for tile in core.tiles() {
            budget.spend(1)?;
            whole = whole.joined(Totals::of(pool, tile));
        }
        Ok(Self {
            pool,
            groups,
            members: tiles.iter().map(member).collect(),
            core: whole,
            ideal,
        })
    }

    /// Frames that hold enough tiles, the most promising first.
    pub fn frames(&self, budget: &mut Budget) -> Result<Vec<Frame>> {
        let missing = self.ideal.tiles - self.core.tiles;
        let mut frames = Vec::new();
        for heights in self.ideal.heights() {
            budget.spend(self.members.len())?;
            frames.extend(self.narrowest(heights, missing));
        }
        frames.sort_unstable();
        frames.dedup();
        let mut judged = Vec::new();
        for frame in frames {
            budget.spend(self.members.len())?;
            let held = self.members.iter().filter(|it| frame.holds(it.reach));
            let is_odd = self.pool.mirror && (held.count() - missing) % 2 == 1;
            let cost = self.cost(|_, reach| frame.holds(reach));
            judged.push((cost + i64::from(is_odd) * ODDNESS, frame));
        }
        judged.sort_unstable();
        Ok(judged.into_iter().map(|(_, frame)| frame).collect())
    }

    /// The least frame around `missing` members or more, of those between a top and a bottom.
    fn narrowest(&self, [top, bottom]: [i64; 2], missing: usize) -> Option<Frame> {
        let strip = Frame {
            side: 0,
            top,
            bottom,
        };
        let reaches = self.members.iter().map(|member| member.reach);
        let between = reaches.filter(|&reach| strip.rise(reach) <= 0);
        let side = between.clone().nth(missing.checked_sub(1)?)?.side;
        let held = between.take_while(|reach| reach.side <= side);
        held.reduce(Frame::joined)
    }

    /// The groups in the frame, its corners last, and then the others, nearest first.
    pub fn in_order_for(&self, frame: Frame) -> Vec<&[Tile]> {
        let mut groups: Vec<&[Tile]> = self.groups.iter().map(Vec::as_slice).collect();
        groups.sort_by_cached_key(|group| {
            let reach = Frame::reach(self.pool, group[0]);
            (frame.overhang(reach).max(0), -frame.clearance(reach))
        });
        groups
    }

    /// What counts against the board of the core and the members that are `chosen`, each by its
    /// tile and its reach.
    pub fn cost(&self, chosen: impl Fn(Tile, Frame) -> bool) -> i64 {
        let members = self.members.iter();
        let is_in: Vec<bool> = members.map(|it| chosen(it.tile, it.reach)).collect();
        let mut whole = self.core;
        let (mut rim, mut spikes, unit) = (0, 0, self.ideal.unit);
        for (member, &is_member_in) in self.members.iter().zip(&is_in) {
            let is_on_rim = |edge: &MemberEdge| {
                is_member_in
                    != match edge.across {
                        Across::Core => true,
                        Across::Member(other) => is_in[other as usize],
                        Across::Outside => false,
                    }
            };
            let (mut gain, mut was_rim) = (0, member.edges.last().is_some_and(is_on_rim));
            for edge in &member.edges {
                let (is_rim, length) = (is_on_rim(edge), edge.length);
                spikes += i64::from(is_member_in && edge.is_sharp && was_rim && is_rim) * unit / 2;
                was_rim = is_rim;
                gain += if is_rim { length } else { -length };
                // An edge between two members is seen from both.
                rim += length * i64::from(is_rim && (is_member_in || edge.across == Across::Core));
            }
            spikes += gain.max(0);
            if is_member_in {
                whole = whole.joined(member.totals);
            }
        }
        let bounds = whole.bounds;
        let gaps = (self.members.iter().zip(&is_in))
            .filter(|&(member, &is_in)| !is_in && bounds.holds(member.totals.bounds))
            .map(|(member, _)| {
                bounds.clearance(member.totals.bounds).min(3 * unit).pow(2) / (9 * unit)
                    * (member.totals.area / unit)
                    / unit
            });
        let rim = RimFlaws {
            length: rim,
            spikes,
            gaps: gaps.sum(),
        };
        cost(whole, rim, self.ideal)
    }
}
