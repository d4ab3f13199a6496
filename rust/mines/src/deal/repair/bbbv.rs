//! `Minefield::bbbv` on sets of tiles, for a small board whose 3BV is asked for many times.

use crate::deal::draft::Draft;
use crate::graph::Graph;
use crate::tile_set::TileSet;

pub struct Meter {
    /// The words of each tile in turn, with its neighbors.
    around: Vec<u64>,
    zeros: TileSet,
    wave: TileSet,
    opened: TileSet,
}

impl Meter {
    pub fn new(graph: &Graph) -> Self {
        let none = TileSet::empty(graph.len());
        let mut around = vec![0; graph.len() * none.words.len()];
        for (tile, words) in graph.tiles().zip(around.chunks_mut(none.words.len())) {
            for &near in graph.neighbors(tile).iter().chain([&tile]) {
                words[near as usize / 64] |= 1 << (near % 64);
            }
        }
        Self {
            around,
            zeros: none.clone(),
            wave: none.clone(),
            opened: none,
        }
    }

    /// The draft's clues must be counted.
    pub fn bbbv(&mut self, draft: &Draft) -> i32 {
        let (words, mut openings) = (self.zeros.words.len(), 0);
        for (word, clues) in self.zeros.words.iter_mut().zip(draft.clues.chunks(64)) {
            *word = zeros_among(clues);
        }
        self.opened.clear();
        while let Some(first) = self.zeros.first() {
            openings += 1;
            self.wave.insert(first);
            let mut spreads = true;
            while std::mem::take(&mut spreads) {
                for zero in self.wave.iter() {
                    let around = &self.around[zero as usize * words..][..words];
                    (self.opened.words.iter_mut().zip(around)).for_each(|(all, more)| *all |= more);
                }
                let next = self.wave.words.iter_mut().zip(&mut self.zeros.words);
                for ((wave, zeros), opened) in next.zip(&self.opened.words) {
                    *wave = *zeros & opened & !*wave;
                    *zeros &= !opened;
                    spreads |= *wave != 0;
                }
            }
        }
        (openings + draft.clues.len() - draft.mines.len() - self.opened.len()) as i32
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
    use crate::awkward::{self, SIZE_CLASSES};
    use crate::minefield::Minefield;
    use crate::rng::Rng;

    #[test]
    fn it_agrees_with_the_minefield() {
        for (class, seed) in itertools::iproduct!(&SIZE_CLASSES, 0..12) {
            let (graph, mut rng) = (&awkward::graph(class, seed), Rng::new(seed, 0));
            let mut meter = Meter::new(graph);
            for percent in [0, 1, 3, 10, 30, 100] {
                let mines: Vec<bool> = graph.tiles().map(|_| rng.below(100) < percent).collect();
                let mut draft = Draft::new(graph);
                draft.mines = TileSet::from_mask(&mines);
                draft.count_clues(graph);
                let expected = Minefield::new(graph, &mines).bbbv(graph);
                assert_eq!(meter.bbbv(&draft) as usize, expected);
            }
        }
    }
}
