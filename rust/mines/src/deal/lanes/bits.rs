//! One bit for each of many boards. The compiler turns these loops into vector instructions.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Sub};

pub const WORDS: usize = 8;
/// How many boards are solved at once.
pub const LANES: usize = 64 * WORDS;

/// Lane `l` is bit `l / WORDS` of word `l % WORDS`.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub struct Bits(pub [u64; WORDS]);

impl Bits {
    pub const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn of(lanes: impl Iterator<Item = bool>) -> Self {
        let mut bits = Self::NONE;
        for (lane, is_set) in lanes.enumerate() {
            bits.0[lane % WORDS] |= u64::from(is_set) << (lane / WORDS);
        }
        bits
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) != 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        (self.0.map(|word| word.count_ones() as usize).iter()).sum()
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0[lane % WORDS] >> (lane / WORDS) & 1 == 1
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self(from_fn(|word| change(self.0[word])))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl $trait for Bits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| $combine(self.0[word], other.0[word])))
            }
        }
    };
}
operator!(BitAnd, bitand, u64::bitand);
operator!(BitOr, bitor, u64::bitor);
operator!(BitXor, bitxor, u64::bitxor);
operator!(Sub, sub, |a: u64, b: u64| a & !b);

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u64::not)
    }
}

/// Turns 64 tiles of each board into all the boards of each tile, or back: bit `b` of word `w` in
/// row `r` trades places with bit `r` of word `w` in row `b`.
#[inline(always)]
pub fn transpose(rows: &mut [Bits; 64]) {
    swap_corners::<32>(rows);
    swap_corners::<16>(rows);
    swap_corners::<8>(rows);
    swap_corners::<4>(rows);
    swap_corners::<2>(rows);
    swap_corners::<1>(rows);
}

/// In every square of twice `SIDE` bits, swaps the two quarters that are off its diagonal.
#[inline(always)]
fn swap_corners<const SIDE: usize>(rows: &mut [Bits; 64]) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            keep_turns_apart();
            let unlike = (upper.map(|word| word >> SIDE) ^ *lower).map(|word| word & low_halves);
            *lower = *lower ^ unlike;
            *upper = *upper ^ unlike.map(|word| word << SIDE);
        }
    }
}

/// For the body of a loop over `Bits`. Given AVX-512, the compiler would otherwise fill a vector
/// with one word from each of eight turns, which is several times slower.
#[inline(always)]
pub fn keep_turns_apart() {
    std::hint::black_box(());
}
