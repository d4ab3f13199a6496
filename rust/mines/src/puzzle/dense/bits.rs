//! A set of tiles that fits in a few machine words, and so is copied freely.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::graph::Tile;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn one(tile: Tile) -> Self {
        let word = |at| u64::from(tile as usize / 64 % WORDS == at) << (tile % 64);
        Self(from_fn(word))
    }

    pub fn of(tiles: impl IntoIterator<Item = Tile>) -> Self {
        (tiles.into_iter()).fold(Self::NONE, |all, tile| all | Self::one(tile))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn contains(self, tile: Tile) -> bool {
        self.0[tile as usize / 64 % WORDS] >> (tile % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Tile> {
        std::iter::from_fn(move || {
            let at = self.0.iter().position(|&word| word != 0)?;
            let tile = 64 * at as Tile + self.0[at].trailing_zeros();
            self.0[at] &= self.0[at] - 1;
            Some(tile)
        })
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, $of_words:expr) => {
        impl<const WORDS: usize> $operator for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let of_words: fn(u64, u64) -> u64 = $of_words;
                Self(from_fn(|at| of_words(self.0[at], other.0[at])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, |a, b| a & b);
word_by_word!(BitOr, bitor, |a, b| a | b);
word_by_word!(BitXor, bitxor, |a, b| a ^ b);
word_by_word!(Sub, sub, |a, b| a & !b);
