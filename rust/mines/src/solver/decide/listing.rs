//! What is certain on a small frontier, found by listing its layouts, a machine word each.
//!
//! Nearly every frontier that a game meets is that small, and listing it takes less time than
//! setting up a count would. Whatever does not fit here is left to `forced`.

use std::ops::Range;

use crate::graph::Tile;
use crate::graph::tile_set::bits;
use crate::solver::constraint::Counter;

/// A set of the frontier's tiles, a bit each.
type Bits = u64;
/// A set of numbers of mines, a bit each.
type Totals = u64;

/// One short of a word, so that every number of mines has its bit in `Totals`.
const MAX_TILES: usize = 63;
/// Past so many tries at lengthening layouts by one clue, counting is quicker.
const MAX_TRIES: usize = 2048;
const SLOTS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Clue {
    tiles: Bits,
    mines: u32,
}

/// The clues of a small frontier.
pub struct SmallFrontier {
    /// A hash table of tiles, with the number of each one's bit. `Tile::MAX` marks a free slot.
    slots: [Tile; SLOTS],
    numbers: [u8; SLOTS],
    tiles: [Tile; MAX_TILES + 1],
    covered: usize,
    clues: Vec<Clue>,
    /// The tiles that more than one clue covers.
    shared: Bits,
}

/// The layouts of each connected part.
pub struct Listing<'f> {
    frontier: &'f SmallFrontier,
    /// Of the tiles that only one clue covers, a layout mines the first so many.
    layouts: Vec<Bits>,
    parts: Vec<ListedPart>,
}

struct ListedPart {
    tiles: Bits,
    layouts: Range<usize>,
}

/// Every sum of a number from `left` and one from `right`.
fn sums(left: Totals, right: Totals) -> Totals {
    bits(right).fold(0, |sums, shift| sums | left << shift)
}

impl SmallFrontier {
    pub fn new() -> Self {
        Self {
            slots: [Tile::MAX; SLOTS],
            numbers: [0; SLOTS],
            tiles: [0; MAX_TILES + 1],
            covered: 0,
            clues: Vec::with_capacity(MAX_TILES),
            shared: 0,
        }
    }

    /// Exactly `mines` of `tiles` are mines. `None` if the frontier is no longer small.
    pub fn add(&mut self, mines: usize, tiles: impl Iterator<Item = Tile>) -> Option<()> {
        let (earlier, mut own) = ((1 << self.covered) - 1, 0);
        for tile in tiles {
            let slot = self.slot(tile);
            let is_new = self.slots[slot] != tile;
            let number = if is_new {
                self.covered as u8
            } else {
                self.numbers[slot]
            };
            (self.slots[slot], self.numbers[slot]) = (tile, number);
            self.tiles[self.covered] = tile;
            self.covered += usize::from(is_new);
            if self.covered > MAX_TILES {
                return None;
            }
            own |= 1 << number;
        }
        let clue = Clue {
            tiles: own,
            mines: mines as u32,
        };
        if !self.clues.contains(&clue) {
            self.shared |= own & earlier;
            self.clues.push(clue);
        }
        (self.clues.len() <= 2 * MAX_TILES).then_some(())
    }

    fn slot(&self, tile: Tile) -> usize {
        let mut slot = (tile.wrapping_mul(0x9e37_79b9) >> 24) as usize;
        while (self.slots[slot] != tile) & (self.slots[slot] != Tile::MAX) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    fn covers(&self, tile: Tile) -> bool {
        self.slots[self.slot(tile)] == tile
    }

    /// `None` if there are too many layouts, or none.
    pub fn list(&self) -> Option<Listing<'_>> {
        let mut waiting = self.clues.clone();
        let mut listing = Listing {
            frontier: self,
            layouts: Vec::with_capacity(120),
            parts: Vec::with_capacity(8),
        };
        let mut choices = Vec::with_capacity(32);
        while !waiting.is_empty() {
            let (first, mut seen) = (listing.layouts.len(), 0);
            listing.layouts.push(0);
            while let Some(clue) = take_next(&mut waiting, seen) {
                self.choices(clue.tiles & !seen, &mut choices)?;
                lengthen(&mut listing.layouts, first, clue, &choices)?;
                seen |= clue.tiles;
            }
            listing.parts.push(ListedPart {
                tiles: seen,
                layouts: first..listing.layouts.len(),
            });
        }
        Some(listing)
    }

    /// The ways to mine some tiles, each with its number of mines.
    fn choices(&self, tiles: Bits, choices: &mut Vec<(Bits, u32)>) -> Option<()> {
        choices.clear();
        let mut own = (0, 0);
        choices.push(own);
        for at in bits(tiles & !self.shared) {
            own = (own.0 | 1 << at, own.1 + 1);
            choices.push(own);
        }
        for at in bits(tiles & self.shared) {
            if 2 * choices.len() > MAX_TRIES {
                return None;
            }
            for index in 0..choices.len() {
                let (mined, mines) = choices[index];
                choices.push((mined | 1 << at, mines + 1));
            }
        }
        Some(())
    }
}

/// The clue that adds the fewest tiles to those of a part, or any to begin one.
fn take_next(waiting: &mut Vec<Clue>, seen: Bits) -> Option<Clue> {
    let cost = |(index, clue): (u32, &Clue)| match clue.tiles & seen {
        0 => u32::MAX,
        _ => (clue.tiles & !seen).count_ones() << 8 | index,
    };
    if seen == 0 {
        return waiting.pop();
    }
    let least = (0..).zip(&*waiting).map(cost).min()?;
    (least != u32::MAX).then(|| waiting.swap_remove(least as usize & 0xff))
}

/// Replaces the layouts from `first` on by those that meet the clue with one of the choices added.
fn lengthen(
    layouts: &mut Vec<Bits>,
    first: usize,
    clue: Clue,
    choices: &[(Bits, u32)],
) -> Option<()> {
    let end = layouts.len();
    let tries = (end - first) * choices.len();
    if tries > MAX_TRIES {
        return None;
    }
    layouts.resize(end + tries, 0);
    let (shorter, longer) = layouts.split_at_mut(end);
    let mut kept = 0;
    for &layout in &shorter[first..] {
        let needed = clue.mines.wrapping_sub((layout & clue.tiles).count_ones());
        for &(added, mines) in choices {
            // Writing each one, kept or not, spares a branch that no processor could predict.
            longer[kept] = layout | added;
            kept += usize::from(mines == needed);
        }
    }
    layouts.copy_within(end..end + kept, first);
    layouts.truncate(first + kept);
    (kept > 0).then_some(())
}

impl Listing<'_> {
    /// What the clues decide alone. A verdict is `true` for a mine.
    pub fn by_clues(&self) -> Vec<(Tile, bool)> {
        self.certain(|_, _| true)
    }

    /// What they decide with the counter. `None` if no layout fits it. `undecided` is read only if
    /// the counter decides the interior.
    pub fn with_counter(
        &self,
        counter: Counter,
        undecided: impl Iterator<Item = Tile>,
    ) -> Option<Vec<(Tile, bool)>> {
        let totals_of = |part: &ListedPart| {
            let layouts = self.layouts[part.layouts.clone()].iter();
            layouts.fold(0, |totals, layout| totals | 1 << layout.count_ones())
        };
        let totals: Vec<Totals> = self.parts.iter().map(totals_of).collect();
        let possible = totals.iter().copied().fold(1, sums);
        let interior = counter.tiles - self.frontier.covered;
        let inside = |total: usize| counter.mines.wrapping_sub(total);
        let (mut fitting, mut can_be_mined, mut can_be_safe): (Totals, _, _) = (0, false, false);
        for total in bits(possible).filter(|&total| inside(total) <= interior) {
            fitting |= 1 << total;
            can_be_mined |= inside(total) > 0;
            can_be_safe |= inside(total) < interior;
        }
        let mut verdicts = if fitting == possible {
            self.by_clues()
        } else {
            let others = |part| {
                let others = totals[..part].iter().chain(&totals[part + 1..]);
                others.copied().fold(1, sums)
            };
            let others: Vec<Totals> = (0..totals.len()).map(others).collect();
            self.certain(|part, layout| (others[part] << layout.count_ones()) & fitting != 0)
        };
        if can_be_mined != can_be_safe {
            let inside = undecided.filter(|&tile| !self.frontier.covers(tile));
            verdicts.extend(inside.map(|tile| (tile, can_be_mined)));
        }
        (fitting != 0).then_some(verdicts)
    }

    /// The tiles that are the same in all the layouts that `fits` lets a part have.
    fn certain(&self, fits: impl Fn(usize, Bits) -> bool) -> Vec<(Tile, bool)> {
        let (mut mined, mut safe) = (0, 0);
        for (index, part) in self.parts.iter().enumerate() {
            for &layout in &self.layouts[part.layouts.clone()] {
                let tiles = if fits(index, layout) { part.tiles } else { 0 };
                mined |= tiles & layout;
                safe |= tiles & !layout;
            }
        }
        // Tiles that only one clue covers are interchangeable, so they share their possibilities.
        for clue in &self.frontier.clues {
            let own = clue.tiles & !self.frontier.shared;
            for can_be in [&mut mined, &mut safe] {
                *can_be |= if *can_be & own == 0 { 0 } else { own };
            }
        }
        let verdict = |at: usize| (self.frontier.tiles[at], mined >> at & 1 == 1);
        bits(mined ^ safe).map(verdict).collect()
    }
}
