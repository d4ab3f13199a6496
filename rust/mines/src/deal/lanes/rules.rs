//! The rules for one clue and for two, on every lane at once.
//!
//! They ask a layout only what a player can read off the clues: a clue's undecided tiles are all
//! alike just when its number says so, and likewise for the tiles that two clues do not share.

use super::bits::Bits;
use super::pairs::Pairs;
use crate::graph::{Graph, Tile};

/// The lanes in which a tile, or any of several, is undecided, by what lies under it.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Undecided {
    pub mined: Bits,
    pub safe: Bits,
}

impl Undecided {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self {
            mined: self.mined | other.mined,
            safe: self.safe | other.safe,
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            mined: self.mined & other.mined,
            safe: self.safe & other.safe,
        }
    }

    /// The lanes in which the two are of opposite kinds, in just one way.
    #[inline(always)]
    fn across(self, other: Self) -> Bits {
        (self.mined & other.safe) ^ (self.safe & other.mined)
    }
}

/// The boards of all lanes, with an entry for each tile.
pub struct Rules<'r> {
    pub graph: &'r Graph,
    pub mines: &'r [Bits],
    pub undecided: &'r mut [Bits],
    /// The clues that have both mines and safe tiles left, as of the last look at each.
    pub open: &'r mut [Bits],
    /// Those among them that have just one mine left, or just one safe tile.
    pub lone: &'r mut [Undecided],
}

impl Rules<'_> {
    #[inline(always)]
    fn at(&self, tile: impl Into<Tile>) -> Undecided {
        let tile = tile.into() as usize;
        let (undecided, mines) = (self.undecided[tile], self.mines[tile]);
        Undecided {
            mined: undecided & mines,
            safe: undecided - mines,
        }
    }

    /// Tries each of these clues, and returns the lanes in which any decided a tile.
    #[inline(always)]
    pub fn singles(&mut self, clues: impl Iterator<Item = Tile>) -> Bits {
        let mut moved = Bits::NONE;
        for clue in clues {
            let mut left = Undecided::default();
            for &tile in self.graph.neighbors(clue) {
                left = left.or(self.at(tile));
            }
            moved = moved | self.single(clue, left).0;
        }
        moved
    }

    /// Tries each of these clues, alone and with any partners, and notes which are open.
    #[inline(always)]
    pub fn pairs(&mut self, clues: &[Tile], pairs: Option<&Pairs>, held_to_singles: Bits) -> Bits {
        let mut moved = Bits::NONE;
        for &clue in clues {
            let (mut once, mut twice) = (Undecided::default(), Undecided::default());
            for &tile in self.graph.neighbors(clue) {
                let tile = self.at(tile);
                (once, twice) = (once.or(tile), twice.or(once.and(tile)));
            }
            let (applies, open) = self.single(clue, once);
            self.open[clue as usize] = open;
            let open = open - held_to_singles;
            let lone = Undecided {
                mined: open - twice.mined,
                safe: open - twice.safe,
            };
            self.lone[clue as usize] = lone;
            moved = moved | applies;
            let Some(pairs) = pairs.filter(|_| open.any()) else {
                continue;
            };
            let [loose, close] = pairs.partners(clue);
            for partner in loose {
                // The two tiles hold one clue's only safe tile and the other's only mine.
                let [first, second] = partner.shared.map(|tile| self.at(tile));
                let theirs = self.lone[partner.tile as usize];
                let applies = first.across(second) & lone.across(theirs);
                moved = moved | self.decide(applies, || pairs.own(partner).as_flattened());
            }
            for partner in close {
                let (mut first, mut second) = (Undecided::default(), Undecided::default());
                let own = pairs.own(partner);
                for &[of_first, of_second] in own {
                    first = first.or(self.at(of_first));
                    second = second.or(self.at(of_second));
                }
                // One clue's own tiles are all mines and the other's all safe, and there are some.
                let one_way = (first.safe | second.mined) ^ (first.mined | second.safe);
                let applies = one_way & open & self.open[partner.tile as usize];
                moved = moved | self.decide(applies, || own.as_flattened());
            }
        }
        moved
    }

    /// The lanes that no logic can clear: a mine can trade places with an undecided safe tile,
    /// since every tile that sees just one of the two is a mine.
    #[inline(always)]
    pub fn coin_tosses(&self, pairs: &Pairs) -> Bits {
        let mut found = Bits::NONE;
        for tile in self.graph.tiles() {
            let one = self.at(tile);
            for partner in pairs.partners(tile).into_iter().flatten() {
                let other = self.at(partner.tile);
                let mut trades = one.across(other);
                for &[first, second] in pairs.own(partner) {
                    trades = trades & self.mines[first as usize] & self.mines[second as usize];
                }
                found = found | trades;
            }
        }
        found
    }

    /// Given what is `left` around a clue: the lanes in which it decides that, and those in which
    /// it stays open.
    #[inline(always)]
    fn single(&mut self, clue: Tile, left: Undecided) -> (Bits, Bits) {
        let graph = self.graph;
        let unread = self.mines[clue as usize] | self.undecided[clue as usize];
        let applies = self.decide((left.mined ^ left.safe) - unread, || graph.neighbors(clue));
        (applies, (left.mined & left.safe) - unread)
    }

    #[inline(always)]
    fn decide<'t, T: Copy + Into<Tile> + 't>(
        &mut self,
        lanes: Bits,
        tiles: impl FnOnce() -> &'t [T],
    ) -> Bits {
        if lanes.any() {
            for &tile in tiles() {
                let tile = &mut self.undecided[tile.into() as usize];
                *tile = *tile - lanes;
            }
        }
        lanes
    }
}
