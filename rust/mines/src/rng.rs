//! Seeded random numbers that are the same on every platform.
//!
//! Voronoi tilings are stored as a seed, so these values are part of the formats. That is why the
//! bounded draw is written here: `rand` is free to change its own between versions.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng as _;

#[derive(Debug, Clone)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// The generator for item `stream` under `seed`. Streams are unrelated, however close.
    pub fn new(seed: u64, stream: u64) -> Self {
        let high = scramble(scramble(seed) ^ stream);
        let low = scramble(high ^ seed);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, uniform to within `bound / 2^64`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// A hash of the values in their order. Mixed into a seed, it keeps the streams of different
/// requests unrelated.
pub fn fingerprint(values: impl IntoIterator<Item = u64>) -> u64 {
    let step =
        |hash: u64, value: u64| (hash.rotate_left(29) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    scramble(values.into_iter().fold(1, step))
}

/// One step of SplitMix64: a bijection that spreads every input bit over the output.
pub fn scramble(value: u64) -> u64 {
    let mut mixed = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
