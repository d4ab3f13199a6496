//! `Minefield::bbbv` on sets of tiles, for a small board whose 3BV is asked for many times.

use std::array::from_fn;

use crate::graph::Graph;
use crate::graph::tile_set::ones;

/// On a larger board, edits are too few to matter.
const MOST_TILES: usize = 1000;

pub struct Meter {
    /// A power of two, so that a few sizes of array hold the sets of any graph.
    words: usize,
    /// The words of each tile in turn, with its neighbors.
    around: Vec<u64>,
}

impl Meter {
    pub fn new(graph: &Graph) -> Option<Self> {
        if graph.len() > MOST_TILES {
            return None;
        }
        let words = graph.len().div_ceil(64).next_power_of_two().max(2);
        let mut around = vec![0; graph.len() * words];
        for (tile, words) in graph.tiles().zip(around.chunks_mut(words)) {
            for &near in graph.neighbors(tile).iter().chain([&tile]) {
                words[near as usize / 64] |= 1 << (near % 64);
            }
        }
        Some(Self { words, around })
    }

    /// The 3BV of a draft with these clues and so many mines.
    pub fn bbbv(&self, clues: &[u8], mines: usize) -> i32 {
        let (openings, opened) = match self.words {
            2 => self.open_zeros::<2>(clues),
            4 => self.open_zeros::<4>(clues),
            8 => self.open_zeros::<8>(clues),
            _ => self.open_zeros::<16>(clues),
        };
        (openings + clues.len() - mines - opened) as i32
    }

    /// How many clicks open all the zeros, and how many tiles they open.
    fn open_zeros<const WORDS: usize>(&self, clues: &[u8]) -> (usize, usize) {
        let around = self.around.as_chunks::<WORDS>().0;
        let mut runs = clues.chunks(64);
        let mut zeros: [u64; WORDS] = from_fn(|_| runs.next().map_or(0, zeros_among));
        let (mut opened, mut openings) = ([0; WORDS], 0);
        while let Some(first) = ones(zeros.into_iter()).next() {
            openings += 1;
            let mut wave = [0u64; WORDS];
            wave[first as usize / 64] = 1 << (first % 64);
            while wave.into_iter().fold(0, |all, word| all | word) != 0 {
                // Unlike `ones`, these loops are unrolled, and keep the sets in registers.
                for (at, mut bits) in wave.into_iter().enumerate() {
                    while bits != 0 {
                        let row = &around[64 * at + bits.trailing_zeros() as usize];
                        opened = from_fn(|word| opened[word] | row[word]);
                        bits &= bits - 1;
                    }
                }
                wave = from_fn(|word| zeros[word] & opened[word] & !wave[word]);
                zeros = from_fn(|word| zeros[word] & !opened[word]);
            }
        }
        let opened = opened.iter().map(|word| word.count_ones() as usize);
        (openings, opened.sum())
    }
}

/// A bit for each of up to 64 bytes, found eight at a time.
fn zeros_among(bytes: &[u8]) -> u64 {
    const LOW_BITS: u64 = u64::from_le_bytes([0x7f; 8]);
    // Multiplying by this moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let (eights, rest) = bytes.as_chunks::<8>();
    let last = rest
        .iter()
        .rfold(0, |bits, &byte| bits << 1 | u64::from(byte == 0));
    eights.iter().rfold(last, |bits, &eight| {
        let word = u64::from_le_bytes(eight);
        let top_bits = !(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
        bits << 8 | top_bits.wrapping_mul(GATHER) >> 56
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Minefield;
    use crate::deal::clues::clues_of;
    use crate::rng::Rng;
    use crate::testing::{SIZE_CLASSES, random_graph};

    #[test]
    fn it_agrees_with_the_minefield() {
        for (class, seed) in itertools::iproduct!(&SIZE_CLASSES, 0..12) {
            let (graph, mut rng) = (&random_graph(class, seed), Rng::new(seed, 0));
            let meter = Meter::new(graph).unwrap();
            for percent in [0, 1, 3, 10, 30, 100] {
                let mines: Vec<bool> = graph.tiles().map(|_| rng.below(100) < percent).collect();
                let minefield = Minefield::new(graph, &mines);
                let measured = meter.bbbv(&clues_of(&minefield), minefield.mine_count());
                assert_eq!(measured as usize, minefield.bbbv(graph));
            }
        }
    }
}
