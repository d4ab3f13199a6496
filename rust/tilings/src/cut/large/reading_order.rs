//! Puts the tiles of a large board in reading order.
//!
//! Floats sort them into fine rows, which is quick. Where a whole row lies between two tiles, no
//! rounding can have swapped them: a row is far taller than the error of a float, or of a pool's
//! fixed point. All others are put in order exactly.

use std::cmp::Ordering;

use penrose_mines::{Budget, Result, Tile};

use super::interior::{HANDLE_BITS, Handle, Interior};
use super::radix;
use crate::construct::prototiles::{Placed, Prototiles};
use crate::geometry::exact::{Point, Real};
use crate::geometry::plane::length;

const COLUMN_BITS: u32 = 14;
const ROW_BITS: u32 = u64::BITS - COLUMN_BITS - HANDLE_BITS;
const _: () = assert!(ROW_BITS + COLUMN_BITS <= radix::SORTED_BITS);

/// The fewest tiles in a batch. Each step of the builder is quicker in a long loop.
const BATCH: usize = 256;

pub struct ReadingOrder {
    /// From the highest bits: a tile's row, its column and its handle.
    keys: Vec<u64>,
    /// No corner is this far from the origin.
    pub radius: f64,
    /// The numbers of two tiles that touch differ by less than this.
    pub strip: usize,
}

pub struct SortedTile<R> {
    key: u64,
    pub prototile: usize,
    pub shift: Point<R>,
}

impl<R> SortedTile<R> {
    pub fn handle(&self) -> Handle {
        handle(self.key)
    }
}

impl ReadingOrder {
    /// Sorts the interior's tiles and the `others` around it into rows.
    pub fn new<R: Real>(
        interior: &Interior<R>,
        others: &[Tile],
        budget: &mut Budget,
    ) -> Result<Self> {
        let reach = interior.prototiles.reach();
        let others = others.iter().map(|&tile| interior.handle(tile));
        let distances = others.clone().map(|tile| length(interior.middle(tile)));
        let radius = distances.fold(0.0, f64::max) + 1.01 * reach;
        let [across, down] =
            [COLUMN_BITS, ROW_BITS].map(|bits| f64::from(1 << bits) / 2.0 / radius);
        let key = move |handle: Handle, [x, y]: [f64; 2]| {
            let [column, row] = [(radius + x) * across, (radius - y) * down].map(rounded);
            (u64::from(row) << COLUMN_BITS | u64::from(column)) << HANDLE_BITS | u64::from(handle)
        };
        let mut keys = Vec::with_capacity(interior.len() + others.len());
        interior.list(&mut keys, key);
        keys.extend(others.map(|tile| key(tile, interior.middle(tile))));
        radix::sort(&mut keys, budget)?;
        let strip = most_within(&keys, (2.01 * reach * down) as u64);
        Ok(Self {
            keys,
            radius,
            strip,
        })
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn largest_batch(&self) -> usize {
        BATCH + self.strip
    }

    /// Gives the tiles in batches, in the order of their anchors. That must be from top to bottom,
    /// then from left to right.
    pub fn visit<R: Real>(
        &self,
        interior: &Interior<R>,
        compare: impl Fn(Point<R>, Point<R>) -> Ordering,
        mut take: impl FnMut(&[SortedTile<R>]) -> Result<()>,
    ) -> Result<()> {
        let anchor = |of: &SortedTile<R>| interior.prototiles.anchor_at(of.prototile, of.shift);
        let (mut leaders, mut tiles, mut rest) = (Vec::new(), Vec::new(), &self.keys[..]);
        while !rest.is_empty() {
            let least = BATCH.min(rest.len());
            let pairs = rest[least - 1..].windows(2);
            let more = pairs.take_while(|pair| are_level(pair[0], pair[1])).count();
            let batch;
            (batch, rest) = rest.split_at(least + more);
            look_up(interior, batch, &mut leaders, &mut tiles);
            if !is_surely_sorted(&tiles, &interior.prototiles) {
                tiles.sort_by(|a, b| compare(anchor(a), anchor(b)));
            }
            take(&tiles)?;
        }
        Ok(())
    }
}

/// Fills `tiles` with the tiles that the keys name.
#[inline(never)]
fn look_up<R: Real>(
    interior: &Interior<R>,
    keys: &[u64],
    leaders: &mut Vec<Placed<R>>,
    tiles: &mut Vec<SortedTile<R>>,
) {
    // In a loop of their own, the leaders' cache misses overlap.
    leaders.clear();
    leaders.extend(keys.iter().map(|&key| interior.leader(handle(key))));
    tiles.clear();
    tiles.extend(keys.iter().zip(&*leaders).map(|(&key, &leader)| {
        let (prototile, shift) = interior.image(leader, handle(key));
        SortedTile {
            key,
            prototile,
            shift,
        }
    }));
}

/// Adding 2⁵² leaves the whole part in the lowest bits. A cast is slower, as it checks the range.
fn rounded(positive: f64) -> u32 {
    (positive + (1u64 << 52) as f64).to_bits() as u32
}

/// Whether floats cannot tell which of two keys in a row is the higher tile's.
fn are_level(first: u64, second: u64) -> bool {
    row(second) - row(first) <= 1
}

/// Whether each tile has a whole row between it and the next, or else just the same height and a
/// whole column between them.
#[inline(never)]
fn is_surely_sorted<R: Real>(tiles: &[SortedTile<R>], prototiles: &Prototiles<R>) -> bool {
    let multiple = R::from(prototiles.multiple);
    let height = |tile: &SortedTile<R>| {
        prototiles.list[tile.prototile].anchor.height() + tile.shift.height() * multiple
    };
    let mut places = tiles.iter().map(|tile| (tile.key, height(tile)));
    let Some(mut last) = places.next() else {
        return true;
    };
    places.fold(true, |all, next| {
        let is_beside = (next.1 == last.1) & (column(next.0) > column(last.0) + 1);
        let is_below = !are_level(last.0, next.0);
        last = next;
        all & (is_beside | is_below)
    })
}

fn handle(key: u64) -> Handle {
    key as Handle % (1 << HANDLE_BITS)
}

fn column(key: u64) -> u64 {
    (key >> HANDLE_BITS) % (1 << COLUMN_BITS)
}

fn row(key: u64) -> u64 {
    key >> (COLUMN_BITS + HANDLE_BITS)
}

/// An upper bound on how many of the sorted keys lie within any span of `rows` rows.
fn most_within(keys: &[u64], rows: u64) -> usize {
    // Only every eighth key is tried as a start. A run that starts in between is at most this much
    // longer.
    const STEP: usize = 8;
    let mut most = 1;
    for (index, &key) in keys.iter().enumerate().step_by(STEP) {
        while keys
            .get(index + most)
            .is_some_and(|&later| row(later) - row(key) <= rows)
        {
            most += 1;
        }
    }
    most + STEP
}
