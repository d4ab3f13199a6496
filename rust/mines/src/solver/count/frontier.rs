//! Splits a set of clues into independent parts, and lines each part's tiles up for counting.
//!
//! Most frontiers have a few dozen tiles and are asked for by the million, so nothing here sorts
//! tiles, and each list is allocated once.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::error::Result;
use crate::graph::Tile;
use crate::solver::constraint::Constraint;
use crate::work::memory;

/// What a frontier takes together with a search or the start of a count: for each constraint, and
/// for each tile that one names.
const BYTES_PER_CONSTRAINT: usize = 256;
const BYTES_PER_MENTION: usize = 160;

/// Tiles that the same constraints cover, so that only their number of mines matters.
#[derive(Debug, Clone, Copy)]
pub struct Group<'f> {
    pub tiles: &'f [Tile],
    /// Indices of constraints, in ascending order.
    pub constraints: &'f [u32],
}

pub struct Frontier {
    /// Each tile's number, in the order that the constraints name them.
    numbers: FxHashMap<Tile, u32>,
    /// These two hold the lists of all the groups, end to end.
    tiles: Vec<Tile>,
    constraints: Vec<u32>,
    /// Where each group begins in them, and last where they end. The groups of a part come in an
    /// order that keeps few constraints half counted.
    starts: Vec<[u32; 2]>,
    /// Each connected part's groups.
    parts: Vec<Range<usize>>,
}

impl Frontier {
    /// Every constraint must have at least one tile.
    pub fn new(constraints: &[Constraint]) -> Result<Self> {
        Ok(Self::with_kinds(constraints, &[])?.0)
    }

    /// Totals by kind tie all the parts into one. Also gives the constraints that its groups name.
    pub fn with_kinds<'c>(
        clues: &'c [Constraint],
        kinds: &[Constraint],
    ) -> Result<(Self, Cow<'c, [Constraint]>)> {
        let bytes = |each: &Constraint| BYTES_PER_CONSTRAINT + BYTES_PER_MENTION * each.tiles.len();
        memory::set_aside(clues.iter().chain(kinds).map(bytes).sum())?;
        let all = match kinds {
            [] => Cow::Borrowed(clues),
            _ => Cow::Owned([clues, kinds].concat()),
        };
        Ok((Self::lined_up(&all, clues.len()), all))
    }

    /// For a part of the constraints of an earlier frontier, which has set the memory aside.
    pub fn within_earlier(constraints: &[Constraint]) -> Self {
        Self::lined_up(constraints, constraints.len())
    }

    /// The first so many constraints are clues.
    fn lined_up(constraints: &[Constraint], clues: usize) -> Self {
        let mentions = constraints.iter().map(|each| each.tiles.len()).sum();
        let mut numbers = FxHashMap::with_capacity_and_hasher(mentions / 2 + 8, FxBuildHasher);
        let lineup = Lineup::new(constraints, mentions, &mut numbers);
        let mut frontier = Self {
            tiles: vec![0; numbers.len()],
            constraints: Vec::with_capacity(mentions),
            starts: Vec::with_capacity(numbers.len() + 1),
            parts: Vec::with_capacity(8),
            numbers,
        };
        frontier.starts.push([0, 0]);
        lineup.fill(constraints, clues, &mut frontier);
        frontier
    }

    pub fn covers(&self, tile: Tile) -> bool {
        self.numbers.contains_key(&tile)
    }

    pub fn parts(&self) -> impl ExactSizeIterator<Item = Vec<Group<'_>>> {
        let group = |ends: &[[u32; 2]]| {
            let span = |list: usize| ends[0][list] as usize..ends[1][list] as usize;
            Group {
                tiles: &self.tiles[span(0)],
                constraints: &self.constraints[span(1)],
            }
        };
        self.parts.iter().map(move |part| {
            let starts = &self.starts[part.start..=part.end];
            starts.windows(2).map(group).collect()
        })
    }
}

const NONE: u32 = u32::MAX;

/// A set of constraints: `last`, and those of the set `rest`. Set 0 is empty.
#[derive(Clone, Copy)]
struct Cover {
    last: u32,
    rest: u32,
    /// The same set as bits, which is exact for up to 64 constraints.
    bits: u64,
    /// The latest set that was made from this one.
    child: u32,
    /// The tiles that just these constraints cover, and that are not yet lined up.
    tiles: u32,
    /// Where its next tile goes, once the group has its place.
    slot: u32,
    /// The latest constraint that counted it among its groups.
    counted_by: u32,
}

/// How far the groups of a constraint are lined up.
#[derive(Clone, Default)]
struct Progress {
    mentions: Range<usize>,
    unplaced: u32,
    is_begun: bool,
    /// The constraints that share a tile with it, as bits.
    meets: u64,
    trial: u32,
}

struct Lineup {
    covers: Vec<Cover>,
    /// The cover of each tile of each constraint.
    mentions: Vec<u32>,
    progress: Vec<Progress>,
    /// The begun constraints, as bits.
    begun: u64,
    trial: u32,
}

fn bit(constraint: u32) -> u64 {
    1u64.wrapping_shl(constraint)
}

impl Lineup {
    /// Finds the groups: each constraint in turn splits the sets of tiles that it touches.
    fn new(constraints: &[Constraint], count: usize, numbers: &mut FxHashMap<Tile, u32>) -> Self {
        let empty = Cover {
            last: NONE,
            rest: 0,
            bits: 0,
            child: 0,
            tiles: count as u32,
            slot: NONE,
            counted_by: NONE,
        };
        let (mut covers, mut made) = (vec![empty; count + 1], 1);
        let (mut cover_of, mut mentions) = (vec![0; count], Vec::with_capacity(count));
        let mut progress = Vec::with_capacity(constraints.len());
        for (index, constraint) in (0..).zip(constraints) {
            let (first_own, first_mention) = (made, mentions.len());
            for &tile in &constraint.tiles {
                let fresh = numbers.len() as u32;
                let number = *numbers.entry(tile).or_insert(fresh);
                let rest = cover_of[number as usize];
                let Cover { bits, child, .. } = covers[rest as usize];
                // Writing the next set whether it is needed or not spares a branch.
                covers[made as usize] = Cover {
                    last: index,
                    rest,
                    bits: bits | bit(index),
                    tiles: 0,
                    ..empty
                };
                let own = if child < first_own { made } else { child };
                made += u32::from(child < first_own);
                covers[rest as usize].child = own;
                covers[rest as usize].tiles -= 1;
                covers[own as usize].tiles += 1;
                cover_of[number as usize] = own;
                mentions.push(number);
            }
            progress.push(Progress {
                mentions: first_mention..mentions.len(),
                ..Progress::default()
            });
        }
        for (index, own) in (0..).zip(&mut progress) {
            for mention in &mut mentions[own.mentions.clone()] {
                *mention = cover_of[*mention as usize];
                let cover = &mut covers[*mention as usize];
                own.unplaced += u32::from(cover.counted_by != index);
                own.meets |= cover.bits;
                cover.counted_by = index;
            }
        }
        Self {
            covers,
            mentions,
            progress,
            begun: 0,
            trial: 0,
        }
    }

    /// Orders the groups of each connected part by always finishing the begun constraint that
    /// begins the fewest others. Counting takes time exponential in the number begun at once.
    fn fill(mut self, constraints: &[Constraint], clues: usize, frontier: &mut Frontier) {
        /// A part with more begun constraints than this cannot be counted in any order found here,
        /// so weighing them all would only make its refusal slow.
        const CANDIDATES: usize = 48;
        let by_size = |(index, own): (u64, &Progress)| u64::from(own.unplaced) << 32 | index;
        let mut seeds: Vec<u64> = (0..).zip(&self.progress).map(by_size).collect();
        seeds.sort_unstable();
        let mut active = Vec::with_capacity(CANDIDATES);
        // Totals by kind are half counted all along, and so have no say in the order.
        let kinds = clues..constraints.len();
        kinds.clone().for_each(|kind| _ = self.begin(kind as u32));
        for seed in seeds {
            let first_group = frontier.starts.len() - 1;
            if !self.begin(seed as u32) {
                continue;
            }
            active.push(seed as u32);
            while !active.is_empty() {
                let recent = active.len().saturating_sub(CANDIDATES);
                let mut best = (u64::MAX, 0);
                for (at, &candidate) in active.iter().enumerate().skip(recent) {
                    let cost = self.cost(candidate);
                    best = if cost <= best.0 { (cost, at) } else { best };
                }
                let next = active[best.1] as usize;
                self.finish(next, &constraints[next].tiles, &mut active, frontier);
                let mut kept = recent;
                for at in recent..active.len() {
                    active[kept] = active[at];
                    kept += usize::from(self.progress[active[at] as usize].unplaced > 0);
                }
                active.truncate(kept);
            }
            frontier.parts.push(first_group..frontier.starts.len() - 1);
        }
        for kind in kinds {
            self.finish(kind, &constraints[kind].tiles, &mut active, frontier);
            frontier.parts.clear();
            frontier.parts.push(0..frontier.starts.len() - 1);
        }
    }

    /// Tells whether it had not been begun.
    fn begin(&mut self, constraint: u32) -> bool {
        self.begun |= bit(constraint);
        !std::mem::replace(&mut self.progress[constraint as usize].is_begun, true)
    }

    /// The constraints that finishing this one would begin, and to break a tie, its groups to go.
    fn cost(&mut self, constraint: u32) -> u64 {
        let own = &self.progress[constraint as usize];
        let unplaced = own.unplaced;
        let fresh = match self.progress.len() {
            ..=64 => (own.meets & !self.begun).count_ones(),
            _ => self.count_fresh(own.mentions.clone()),
        };
        u64::from(fresh) << 32 | u64::from(unplaced)
    }

    fn count_fresh(&mut self, mentions: Range<usize>) -> u32 {
        self.trial += 1;
        let mut fresh = 0;
        for &cover in &self.mentions[mentions] {
            if self.covers[cover as usize].slot == NONE {
                for other in members(&self.covers, cover) {
                    let other = &mut self.progress[other as usize];
                    fresh += u32::from(!other.is_begun & (other.trial != self.trial));
                    other.trial = self.trial;
                }
            }
        }
        fresh
    }

    /// Lines up what is left of a constraint's groups.
    fn finish(&mut self, index: usize, tiles: &[Tile], active: &mut Vec<u32>, to: &mut Frontier) {
        for (mention, &tile) in self.progress[index].mentions.clone().zip(tiles) {
            let cover = self.mentions[mention] as usize;
            if self.covers[cover].tiles == 0 {
                continue;
            }
            if self.covers[cover].slot == NONE {
                let [slot, first] = to.starts[to.starts.len() - 1];
                to.constraints.extend(members(&self.covers, cover as u32));
                let covering = &mut to.constraints[first as usize..];
                covering.reverse();
                for &mut other in covering {
                    self.progress[other as usize].unplaced -= 1;
                    if self.begin(other) {
                        active.push(other);
                    }
                }
                self.covers[cover].slot = slot;
                let ends = [slot + self.covers[cover].tiles, to.constraints.len() as u32];
                to.starts.push(ends);
            }
            let cover = &mut self.covers[cover];
            to.tiles[cover.slot as usize] = tile;
            cover.slot += 1;
            cover.tiles -= 1;
        }
    }
}

/// The constraints of a set, from the last down.
fn members(covers: &[Cover], mut cover: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let Cover { last, rest, .. } = covers[cover as usize];
        cover = rest;
        (last != NONE).then_some(last)
    })
}
