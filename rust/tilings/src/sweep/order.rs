//! Puts the tiles of a large board in reading order.
//!
//! Floats sort them into fine rows, which is quick. Where a whole row lies between two tiles, no
//! rounding can have swapped them. All others are put in order exactly.

use std::cmp::Ordering;

use crate::exact::{Point, Real};
use crate::hollow::{HANDLE_BITS, Handle, Hollow};
use crate::plane::length;
use penrose_mines::{Budget, Result, Tile};

const COLUMN_BITS: u32 = 14;
const ROW_BITS: u32 = u64::BITS - COLUMN_BITS - HANDLE_BITS;

/// Each step of the sweep is quicker over at least so many tiles in a row.
const BATCH: usize = 64;

pub struct Order {
    /// From the highest bits: a tile's row, its column and its handle.
    keys: Vec<u64>,
    /// No corner is this far from the origin.
    pub radius: f64,
    /// The numbers of two tiles that touch differ by less than this.
    pub strip: usize,
}

pub struct Entry<R> {
    key: u64,
    pub prototile: usize,
    pub shift: Point<R>,
}

impl<R> Entry<R> {
    pub fn handle(&self) -> Handle {
        handle(self.key)
    }
}

impl Order {
    /// Of the hollow's tiles and the `others` around it.
    pub fn new<R: Real>(hollow: &Hollow<R>, others: &[Tile], budget: &mut Budget) -> Result<Self> {
        let reach = hollow.prototiles.reach();
        let distances = others.iter().map(|&tile| length(hollow.middle(tile)));
        let radius = distances.fold(0.0, f64::max) + 1.01 * reach;
        let [across, down] =
            [COLUMN_BITS, ROW_BITS].map(|bits| f64::from(1 << bits) / 2.0 / radius);
        let key = |(handle, [x, y]): (Handle, [f64; 2])| {
            let [column, row] = [(radius + x) * across, (radius - y) * down].map(|v| v as u32);
            (u64::from(row) << COLUMN_BITS | u64::from(column)) << HANDLE_BITS | u64::from(handle)
        };
        let mut keys = Vec::with_capacity(hollow.len() + others.len());
        hollow
            .middles(others)
            .for_each(|middle| keys.push(key(middle)));
        budget.sort_by(&mut keys, Ord::cmp)?;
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
        hollow: &Hollow<R>,
        compare: impl Fn(Point<R>, Point<R>) -> Ordering,
        mut take: impl FnMut(&[Entry<R>]) -> Result<()>,
    ) -> Result<()> {
        let entry = |&key: &u64| {
            let (prototile, shift) = hollow.tile(handle(key));
            Entry {
                key,
                prototile,
                shift,
            }
        };
        let anchor = |of: &Entry<R>| hollow.prototiles.anchor_at(of.prototile, of.shift);
        let (mut entries, mut rest) = (Vec::new(), &self.keys[..]);
        while !rest.is_empty() {
            let least = BATCH.min(rest.len());
            let pairs = rest[least - 1..].windows(2);
            let more = pairs.take_while(|pair| are_level(pair[0], pair[1])).count();
            let batch;
            (batch, rest) = rest.split_at(least + more);
            entries.clear();
            entries.extend(batch.iter().map(entry));
            for level in entries.chunk_by_mut(|a, b| are_level(a.key, b.key)) {
                if level.len() > 1 && !is_one_line(level, |it| anchor(it).height()) {
                    level.sort_unstable_by(|a, b| compare(anchor(a), anchor(b)));
                }
            }
            take(&entries)?;
        }
        Ok(())
    }
}

/// Whether floats cannot tell which of two keys in a row is the higher tile's.
fn are_level(first: u64, second: u64) -> bool {
    row(second) - row(first) <= 1
}

/// Whether the tiles have just the same height, and a whole column between each and the next.
fn is_one_line<R: Real>(tiles: &[Entry<R>], height: impl Fn(&Entry<R>) -> R) -> bool {
    let first = height(&tiles[0]);
    (tiles.windows(2))
        .all(|pair| column(pair[1].key) > column(pair[0].key) + 1 && height(&pair[1]) == first)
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

/// The most of these sorted keys that lie within so many rows.
fn most_within(keys: &[u64], rows: u64) -> usize {
    let mut most = 1;
    for (index, &key) in keys.iter().enumerate() {
        while keys
            .get(index + most)
            .is_some_and(|&later| row(later) - row(key) <= rows)
        {
            most += 1;
        }
    }
    most
}
