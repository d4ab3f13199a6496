//! An estimate of `Minefield::bbbv`, for a small board whose 3BV is asked for many times.
//!
//! It counts an opening once for each of its zeros that has no lower zero beside it. That is a few
//! too many, but about equally so before and after an edit, and it takes no flood.

use std::array::from_fn;

use crate::deal::lanes::instructions::quickest_instructions;
use crate::deal::twins::Twins;
use crate::graph::Graph;
use crate::graph::tile_set::bits;

/// On a larger board, edits are too few to matter.
const MOST_TILES: usize = 1000;

pub struct Meter {
    /// A power of two, so that a few sizes of array hold the sets of any graph.
    words: usize,
    /// The words of each tile in turn, with its neighbors.
    around: Vec<u64>,
    /// The tiles that have no lower twin. Any other zero opens nothing more than that twin.
    firsts: Vec<u64>,
}

impl Meter {
    pub fn new(graph: &Graph, twins: &Twins) -> Option<Self> {
        if graph.len() > MOST_TILES {
            return None;
        }
        let words = graph.len().div_ceil(64).next_power_of_two().max(2);
        let mut around = vec![0; graph.len() * words];
        let mut firsts = vec![0; words];
        for tile in graph.tiles() {
            let is_first = twins.set_of(tile).all(|twin| twin >= tile);
            firsts[tile as usize / 64] |= u64::from(is_first) << (tile % 64);
            for &near in graph.neighbors(tile).iter().chain([&tile]) {
                let at = words * tile as usize + near as usize / 64;
                around[at] |= 1 << (near % 64);
            }
        }
        Some(Self {
            words,
            around,
            firsts,
        })
    }

    /// Of a draft with these clues and so many mines.
    pub fn bbbv(&self, clues: &[u8], mines: usize) -> i32 {
        let spared_clicks = quickest_instructions().dispatch(
            #[inline(always)]
            || match self.words {
                2 => self.open_zeros::<2>(clues),
                4 => self.open_zeros::<4>(clues),
                8 => self.open_zeros::<8>(clues),
                _ => self.open_zeros::<16>(clues),
            },
        );
        (clues.len() - mines - spared_clicks) as i32
    }

    /// How many tiles the zeros open, less the openings.
    #[inline(always)]
    fn open_zeros<const WORDS: usize>(&self, clues: &[u8]) -> usize {
        let around = self.around.as_chunks::<WORDS>().0;
        let (mut opened, mut openings) = ([0; WORDS], 0);
        for (word, run) in clues.chunks(64).enumerate() {
            // This word again, where a bit is quicker to read than in a vector.
            let mut opened_here = opened[word];
            for bit in bits(zeros_among(run) & self.firsts[word]) {
                let tiles = &around[64 * word + bit];
                openings += (!opened_here >> bit & 1) as usize;
                opened_here |= tiles[word];
                opened = from_fn(|it| opened[it] | tiles[it]);
            }
        }
        let tiles: u32 = opened.iter().map(|word| word.count_ones()).sum();
        tiles as usize - openings
    }
}

/// A bit for each of up to 64 bytes, found eight at a time.
#[inline(always)]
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
    fn it_is_the_3bv_but_for_the_openings_that_it_counts_again() {
        for (class, seed) in itertools::iproduct!(&SIZE_CLASSES, 0..12) {
            let (graph, mut rng) = (&random_graph(class, seed), Rng::new(seed, 0));
            let meter = Meter::new(graph, &Twins::new(graph, 0)).unwrap();
            for percent in [0, 1, 3, 10, 30, 100] {
                let mines: Vec<bool> = graph.tiles().map(|_| rng.below(100) < percent).collect();
                let minefield = Minefield::new(graph, &mines);
                let measured = meter.bbbv(&clues_of(&minefield), minefield.mine_count());
                let is_first = |&zero: &u32| {
                    graph
                        .neighbors(zero)
                        .iter()
                        .all(|&it| it > zero || !minefield.is_zero(it))
                };
                let firsts = graph
                    .tiles()
                    .filter(|&it| minefield.is_zero(it))
                    .filter(is_first);
                let again = firsts.count() - minefield.openings(graph).0.len();
                assert_eq!(measured as usize, minefield.bbbv(graph) + again);
            }
        }
    }
}
