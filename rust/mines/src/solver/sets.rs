//! The `single` and `pair` rules on sets of tiles, for one board whose layout is at hand. With few
//! branches to mispredict, this is several times as quick as the tallies.
//!
//! Like the lanes, it asks the layout only what a player can read off the clues: a clue's undecided
//! tiles are all alike just when its number says so, and likewise for those that two do not share.

use std::array::from_fn;
use std::mem::take;
use std::sync::Arc;

use super::logic::Logic;
use crate::graph::Graph;
use crate::graph::tile_set::{TileSet, bits, for_each_one, ones};
use crate::graph::windows::{MOST_WORDS, Windows, Words, window, with_widths};

pub struct SetSolver {
    windows: Arc<Windows>,
    sets: Box<Sets>,
    /// How many of each set's words are in use.
    words: usize,
    tiles: usize,
}

struct Sets {
    mines: Words,
    undecided: Words,
    /// The safe tiles, less those that are known to have no undecided neighbor.
    live: Words,
    /// Clues to try alone, and clues to try in pairs.
    changed: Words,
    unpaired: Words,
    /// Room for a set that is gone through.
    listed: Words,
}

/// Whether some undecided tiles hold a mine, and whether they hold a safe tile.
#[inline(always)]
fn kinds<const WIDTH: usize>(tiles: [u64; WIDTH], mines: [u64; WIDTH]) -> (bool, bool) {
    let (mined, safe) = (0..WIDTH).fold((0, 0), |(mined, safe), at| {
        (mined | tiles[at] & mines[at], safe | tiles[at] & !mines[at])
    });
    (mined != 0, safe != 0)
}

#[inline(always)]
fn add<const WIDTH: usize>(set: &mut Words, (start, tiles): (usize, [u64; WIDTH])) {
    for at in 0..WIDTH {
        set[start + at] |= tiles[at];
        keep_words_apart();
    }
}

/// Windows overlap, and a processor stalls on reading a vector that spans two recent writes.
#[inline(always)]
fn keep_words_apart() {
    std::hint::black_box(());
}

impl SetSolver {
    /// `None` if the graph has no windows.
    pub fn new(graph: &Graph) -> Option<Self> {
        let none = [0; _];
        Some(Self {
            windows: Windows::of(graph)?,
            sets: Box::new(Sets {
                mines: none,
                undecided: none,
                live: none,
                changed: none,
                unpaired: none,
                listed: none,
            }),
            words: graph.len().div_ceil(64),
            tiles: graph.len(),
        })
    }

    /// Takes up a position. It is quicker if that differs little from the last one.
    pub fn resume(&mut self, mines: &TileSet, undecided: &TileSet, is_near_last: bool) {
        with_widths!(
            self.windows,
            self.resume_with(mines, undecided, is_near_last)
        );
    }

    fn resume_with<const NEAR: usize, const FAR: usize>(
        &mut self,
        mines: &TileSet,
        undecided: &TileSet,
        is_near_last: bool,
    ) {
        let (sets, tiles) = (&mut *self.sets, self.tiles);
        for (at, (&mines, &undecided)) in mines.words.iter().zip(&undecided.words).enumerate() {
            let (toggled, decided) = (sets.mines[at] ^ mines, sets.undecided[at] ^ undecided);
            (sets.mines[at], sets.undecided[at]) = (mines, undecided);
            if is_near_last {
                sets.live[at] ^= toggled;
                for tile in bits(toggled | decided) {
                    add(&mut sets.changed, self.windows.near::<NEAR>(64 * at + tile));
                }
            } else {
                (sets.live[at], sets.changed[at], sets.unpaired[at]) = (!mines, !undecided, 0);
            }
        }
        sets.live[self.words - 1] &= u64::MAX >> (64 * self.words - tiles);
    }

    /// Goes back to a stall, which `undecided` and `open` told of, with its pairs tried. No clue that
    /// was read by then may touch a mine that has moved since.
    pub fn rewind(&mut self, mines: &TileSet, undecided: &[u64], open: &[u64]) {
        let sets = &mut *self.sets;
        for (at, (&mines, &undecided, &open)) in
            itertools::izip!(&mines.words, undecided, open).enumerate()
        {
            (sets.mines[at], sets.undecided[at]) = (mines, undecided);
            (sets.live[at], sets.changed[at], sets.unpaired[at]) =
                (open | undecided & !mines, 0, 0);
        }
    }

    pub fn undecided(&self) -> &[u64] {
        &self.sets.undecided[..self.words]
    }

    /// The clues that have undecided neighbors, once `single` logic is stuck.
    pub fn open(&self) -> impl Iterator<Item = u64> + Clone {
        (0..self.words).map(|at| self.sets.live[at] & !self.sets.undecided[at])
    }

    /// How many undecided tiles are mines, and how many are safe.
    pub fn left(&self) -> [usize; 2] {
        let words = self.undecided().iter().zip(&self.sets.mines);
        words.fold([0; 2], |[mined, safe], (undecided, mines)| {
            [
                mined + (undecided & mines).count_ones() as usize,
                safe + (undecided & !mines).count_ones() as usize,
            ]
        })
    }

    /// Applies the rules up to `limit` until the board is cleared or they are stuck.
    pub fn advance(&mut self, limit: Logic) {
        while !self.advance_singly() && limit >= Logic::Pair && self.pair_round(self.left()) {}
    }

    /// Applies `single` logic until it is stuck. Tells whether the board is cleared.
    pub fn advance_singly(&mut self) -> bool {
        with_widths!(self.windows, self.singles());
        let words = self.undecided().iter().zip(&self.sets.mines);
        let (mined, safe) = words.fold((0, 0), |all, (it, mines)| {
            (all.0 | it & mines, all.1 | it & !mines)
        });
        let is_cleared = mined == 0 || safe == 0;
        if is_cleared {
            self.sets.undecided[..self.words].fill(0);
            self.sets.live[..self.words].fill(0);
        }
        is_cleared
    }

    /// Goes word by word, and keeps what it finds in one word in registers.
    fn singles<const NEAR: usize, const FAR: usize>(&mut self) {
        let (sets, windows) = (&mut *self.sets, &*self.windows);
        let mut has_moved = true;
        while take(&mut has_moved) {
            for at in 0..self.words.min(MOST_WORDS) {
                let clues = take(&mut sets.changed[at]) & sets.live[at] & !sets.undecided[at];
                if clues == 0 {
                    continue;
                }
                let (mut with_mine, mut with_safe) = (0, 0);
                for bit in bits(clues) {
                    let (start, near) = windows.near::<NEAR>(64 * at + bit);
                    let tiles: [u64; NEAR] = from_fn(|it| near[it] & sets.undecided[start + it]);
                    let (has_mine, has_safe) = kinds(tiles, window(&sets.mines, start));
                    with_mine |= u64::from(has_mine) << bit;
                    with_safe |= u64::from(has_safe) << bit;
                }
                sets.unpaired[at] |= clues;
                sets.live[at] ^= clues & !(with_mine & with_safe);
                has_moved |= with_mine != with_safe;
                for clue in bits(with_mine ^ with_safe).map(|bit| 64 * at + bit) {
                    let (start, near) = windows.near::<NEAR>(clue);
                    for (word, near) in sets.undecided[start..].iter_mut().zip(near) {
                        *word &= !near;
                        keep_words_apart();
                    }
                    add(&mut sets.changed, windows.far::<FAR>(clue));
                }
            }
        }
    }

    /// Where `single` logic is stuck, takes at once every tile that some two constraints decide.
    /// Tells whether there was any.
    pub fn pair_round(&mut self, left: [usize; 2]) -> bool {
        with_widths!(self.windows, self.pairs(left))
    }

    fn pairs<const NEAR: usize, const FAR: usize>(&mut self, left: [usize; 2]) -> bool {
        let (sets, windows, words) = (&mut *self.sets, &*self.windows, self.words.min(MOST_WORDS));
        // Nothing has changed since the singles, so that set is free for the tiles that are found.
        let Sets {
            mines,
            undecided,
            live,
            changed: found,
            unpaired,
            listed,
        } = sets;
        let own_of = |start: usize, near: [u64; NEAR], other: usize| -> [u64; NEAR] {
            let theirs = windows.near_from::<NEAR>(other, start);
            from_fn(|at| near[at] & undecided[start + at] & !theirs[at])
        };
        (0..words).for_each(|at| listed[at] = unpaired[at] & live[at]);
        for_each_one(&listed[..words], |clue| {
            let ((start, near), (far_start, far)) = (windows.near(clue), windows.far::<FAR>(clue));
            // One that is still to be paired will meet this one in its own turn.
            let partners: [u64; FAR] = from_fn(|it| {
                let at = far_start + it;
                far[it] & live[at] & !undecided[at] & !unpaired[at]
            });
            unpaired[clue / 64] ^= 1 << (clue % 64);
            for_each_one(&partners, |other| {
                let other = 64 * far_start + other;
                let (other_start, other_near) = windows.near(other);
                let (own, theirs) = (
                    own_of(start, near, other),
                    own_of(other_start, other_near, clue),
                );
                let (own_mine, own_safe) = kinds(own, window(mines, start));
                let (their_mine, their_safe) = kinds(theirs, window(mines, other_start));
                if (own_safe | their_mine) != (own_mine | their_safe) {
                    add(found, (start, own));
                    add(found, (other_start, theirs));
                }
            });
        });
        if left[0].min(left[1]) <= windows.most_neighbors {
            for clue in ones((0..words).map(|at| live[at] & !undecided[at])) {
                let (start, near) = windows.near::<NEAR>(clue as usize);
                let count = |kind: u64| -> usize {
                    let tiles = (0..NEAR)
                        .map(|at| near[at] & undecided[start + at] & (mines[start + at] ^ kind));
                    tiles.map(|word| word.count_ones() as usize).sum()
                };
                // It holds all the mines that are left, or all the safe tiles.
                if (count(0) == left[0]) != (count(u64::MAX) == left[1]) {
                    for at in 0..words {
                        let own = near.get(at.wrapping_sub(start)).unwrap_or(&0);
                        found[at] |= undecided[at] & !own;
                    }
                }
            }
        }
        let mut is_any = false;
        (0..words).for_each(|at| listed[at] = found[at]);
        for_each_one(&listed[..words], |tile| {
            undecided[tile / 64] &= !(1 << (tile % 64));
            add(found, windows.near::<NEAR>(tile));
            is_any = true;
        });
        is_any
    }
}
