//! A set of tiles, a bit each.

use std::hint::select_unpredictable;

use super::Tile;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TileSet {
    /// Tile `t` is bit `t % 64` of word `t / 64`. The bits beyond the last tile are clear.
    pub words: Vec<u64>,
}

/// Each byte, as its bits.
static SPREAD: [[bool; 8]; 256] = {
    let (mut spread, mut at) = ([[false; 8]; 256], 0);
    while at < 8 * 256 {
        spread[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
        at += 1;
    }
    spread
};

impl TileSet {
    pub fn empty(tiles: usize) -> Self {
        Self {
            words: vec![0; tiles.div_ceil(64)],
        }
    }

    pub fn of(tiles: usize, members: impl IntoIterator<Item = Tile>) -> Self {
        let mut set = Self::empty(tiles);
        members.into_iter().for_each(|tile| _ = set.insert(tile));
        set
    }

    pub fn from_mask(mask: &[bool]) -> Self {
        let mut set = Self::empty(mask.len());
        set.read_mask(mask);
        set
    }

    /// `mask` has one entry per tile.
    pub fn read_mask(&mut self, mask: &[bool]) {
        for (word, run) in self.words.iter_mut().zip(mask.chunks(64)) {
            *word = run.iter().rfold(0, |bits, &has| bits << 1 | u64::from(has));
        }
    }

    /// Takes in all of so many tiles.
    #[inline(always)]
    pub fn fill(&mut self, tiles: usize) {
        self.set_words(u64::MAX);
        self.words[(tiles - 1) / 64] >>= tiles.next_multiple_of(64) - tiles;
    }

    #[inline(always)]
    pub fn contains(&self, tile: Tile) -> bool {
        self.words[tile as usize / 64] >> (tile % 64) & 1 == 1
    }

    /// `contains`, for a loop that also writes. It need not look up each time where the words are.
    #[inline(always)]
    pub fn tester(&self) -> impl Fn(Tile) -> bool {
        let words = &self.words[..];
        move |tile| words[tile as usize / 64] >> (tile % 64) & 1 == 1
    }

    /// Tells whether the tile is new to the set.
    #[inline(always)]
    pub fn insert(&mut self, tile: Tile) -> bool {
        let is_new = !self.contains(tile);
        self.words[tile as usize / 64] |= 1 << (tile % 64);
        is_new
    }

    #[inline(always)]
    pub fn remove(&mut self, tile: Tile) {
        self.words[tile as usize / 64] &= !(1 << (tile % 64));
    }

    #[inline(always)]
    pub fn remove_all(&mut self, other: &Self) {
        (self.words.iter_mut().zip(&other.words)).for_each(|(word, other)| *word &= !other);
    }

    #[inline(always)]
    pub fn toggle(&mut self, tile: Tile) {
        self.toggle_if(tile, true);
    }

    #[inline(always)]
    pub fn toggle_if(&mut self, tile: Tile, does: bool) {
        self.words[tile as usize / 64] ^= u64::from(does) << (tile % 64);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.set_words(0);
    }

    #[inline(always)]
    fn set_words(&mut self, word: u64) {
        match &mut self.words[..] {
            // For a Beginner board, a call to `memset` would cost more than the work.
            [low, high] => (*low, *high) = (word, word),
            words => words.fill(word),
        }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        match (&mut self.words[..], &other.words[..]) {
            ([low, high], &[from_low, from_high]) => (*low, *high) = (from_low, from_high),
            (words, from) => words.copy_from_slice(from),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        (self.words.iter().map(|word| word.count_ones() as usize)).sum()
    }

    #[inline(always)]
    pub fn len_in_common(&self, other: &Self) -> usize {
        let common = self.words.iter().zip(&other.words);
        common.map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    /// The tile with so many below it in the set. There must be one.
    pub fn nth(&self, mut below: usize) -> Tile {
        let mut at = 0;
        while let Some(rest) = below.checked_sub(self.words[at].count_ones() as usize) {
            (below, at) = (rest, at + 1);
        }
        let bits = (0..below).fold(self.words[at], |bits, _| bits & (bits - 1));
        64 * at as Tile + bits.trailing_zeros()
    }

    /// In ascending order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Tile> + Clone {
        ones(self.words.iter().copied())
    }

    /// Makes `tiles` those of `iter`, more quickly if they are few.
    #[inline(always)]
    pub fn list(&self, tiles: &mut Vec<Tile>) {
        tiles.clear();
        for (first, words) in (0..).step_by(64 * 64).zip(self.words.chunks(64)) {
            for_each_one(words, |tile| tiles.push(first + tile as Tile));
        }
    }

    /// Those of so many tiles that are not in the set.
    #[inline(always)]
    pub fn outside(&self, tiles: usize) -> impl Iterator<Item = Tile> {
        ones(self.words.iter().map(|word| !word)).take_while(move |&tile| (tile as usize) < tiles)
    }

    /// `mask` has one entry per tile.
    #[inline]
    pub fn write_mask(&self, mask: &mut [bool]) {
        let (whole, rest) = mask.as_chunks_mut::<64>();
        for (run, word) in whole.iter_mut().zip(&self.words) {
            for (eight, byte) in run.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
                *eight = SPREAD[usize::from(byte)];
            }
        }
        if let Some(word) = self.words.get(whole.len()) {
            let last = word.to_le_bytes().map(|byte| SPREAD[usize::from(byte)]);
            rest.copy_from_slice(&last.as_flattened()[..rest.len()]);
        }
    }
}

/// The places of a word's ones.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        at
    })
}

/// Visits the tiles of up to 64 words. Unlike in `ones`, no branch depends on which word the next
/// one is in.
#[inline(always)]
pub fn for_each_one(words: &[u64], mut visit: impl FnMut(usize)) {
    let mut filled = (words.iter()).rfold(0, |all, &word| 2 * all + u64::from(word != 0));
    let mut bits = 0;
    while filled != 0 {
        let at = filled.trailing_zeros() as usize;
        bits = select_unpredictable(bits == 0, words[at], bits);
        visit(64 * at + bits.trailing_zeros() as usize);
        bits &= bits - 1;
        filled &= filled - u64::from(bits == 0);
    }
}

/// The tiles of a set's words.
#[inline(always)]
pub fn ones(mut words: impl Iterator<Item = u64> + Clone) -> impl Iterator<Item = Tile> + Clone {
    let (mut bits, mut end) = (0u64, 0);
    std::iter::from_fn(move || {
        while bits == 0 {
            (bits, end) = (words.next()?, end + 64);
        }
        let tile = end - 64 + bits.trailing_zeros();
        bits &= bits - 1;
        Some(tile)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn a_list_has_the_tiles_of_the_mask() {
        let (mut rng, mut listed) = (Rng::new(0, 0), Vec::new());
        for (tiles, rarity) in itertools::iproduct!([1, 64, 65, 4096, 9000], [1, 3, 200, 50_000]) {
            let mask: Vec<bool> = (0..tiles).map(|_| rng.below(rarity) == 0).collect();
            TileSet::from_mask(&mask).list(&mut listed);
            let expected: Vec<Tile> = (0..tiles).filter(|&it| mask[it as usize]).collect();
            assert_eq!(listed, expected);
        }
    }
}
