//! Each tile's surroundings as a few words of a `TileSet`, where neighbors have nearby numbers.

use std::sync::Arc;

use super::{Graph, Tile};

/// The words of a near window and of a far one, in the sizes that code is compiled for. The last
/// suits any graph of up to 1,024 tiles.
const WIDTHS: [(usize, usize); 4] = [(2, 3), (3, 5), (6, 11), (16, 16)];
pub const MOST_WORDS: usize = 64;

/// Calls a generic method with the widths of some windows.
macro_rules! with_widths {
    ($windows:expr, $owner:ident.$method:ident($($argument:expr),*)) => {
        match $windows.near_words {
            2 => $owner.$method::<2, 3>($($argument),*),
            3 => $owner.$method::<3, 5>($($argument),*),
            6 => $owner.$method::<6, 11>($($argument),*),
            _ => $owner.$method::<16, 16>($($argument),*),
        }
    };
}
pub(crate) use with_widths;

/// Room for any set that windows look into, so that no index needs a check.
pub type Words = [u64; MOST_WORDS + 16];

pub struct Windows {
    pub near_words: usize,
    pub most_neighbors: usize,
    /// The words at which each tile's two windows start.
    starts: Vec<[u8; 2]>,
    /// Each tile with its neighbors. Empty windows lie between them, so one can be read at any shift.
    near: Vec<u64>,
    /// All within two steps of each tile.
    far: Vec<u64>,
}

impl Windows {
    /// `None` if the graph is large, or its neighbors' numbers lie too far apart.
    pub fn of(graph: &Graph) -> Option<Arc<Self>> {
        Option::clone(&graph.windows.get(0, || Self::new(graph).map(Arc::new)))
    }

    fn new(graph: &Graph) -> Option<Self> {
        if graph.len() > 64 * MOST_WORDS {
            return None;
        }
        let around = |tile: Tile| graph.neighbors(tile).iter().copied().chain([tile]);
        let hull = |spans: &[[usize; 2]], tile| {
            let each = around(tile).map(|near| spans[near as usize]);
            each.fold([usize::MAX, 0], |all, it| {
                [all[0].min(it[0]), all[1].max(it[1])]
            })
        };
        let widened =
            |spans: &[[usize; 2]]| Vec::from_iter(graph.tiles().map(|it| hull(spans, it)));
        let near_spans = widened(&Vec::from_iter((0..graph.len()).map(|it| [it / 64; 2])));
        let far_spans = widened(&near_spans);
        let fit = |spans: &[[usize; 2]], words| spans.iter().all(|it| it[1] - it[0] < words);
        let (near_words, far_words) = WIDTHS
            .into_iter()
            .find(|it| fit(&near_spans, it.0) && fit(&far_spans, it.1))?;

        let mut near = vec![0; near_words * (2 * graph.len() + 1)];
        let mut far = vec![0; far_words * graph.len()];
        let place = |tile: Tile| near_words * (2 * tile as usize + 1);
        for tile in graph.tiles() {
            for other in around(tile) {
                near[place(tile) + other as usize / 64 - near_spans[tile as usize][0]] |=
                    1 << (other % 64);
            }
        }
        for (tile, far) in graph.tiles().zip(far.chunks_mut(far_words)) {
            for other in around(tile) {
                let shift = near_spans[other as usize][0] - far_spans[tile as usize][0];
                (far[shift..]
                    .iter_mut()
                    .zip(&near[place(other)..][..near_words]))
                .for_each(|(far, near)| *far |= near);
            }
        }
        let starts = near_spans.iter().zip(&far_spans);
        let starts = starts
            .map(|(near, far)| [near[0] as u8, far[0] as u8])
            .collect();
        let most_neighbors = graph.tiles().map(|it| graph.neighbors(it).len()).max()?;
        Some(Self {
            near_words,
            most_neighbors,
            starts,
            near,
            far,
        })
    }

    /// The word at which it starts, and its words.
    #[inline(always)]
    pub fn near<const NEAR: usize>(&self, tile: usize) -> (usize, [u64; NEAR]) {
        let start = usize::from(self.starts[tile][0]) % MOST_WORDS;
        (start, window(&self.near, NEAR * (2 * tile + 1)))
    }

    /// The same set from another word on, which must be less than a window away.
    #[inline(always)]
    pub fn near_from<const NEAR: usize>(&self, tile: usize, start: usize) -> [u64; NEAR] {
        window(
            &self.near,
            NEAR * (2 * tile + 1) + start - usize::from(self.starts[tile][0]),
        )
    }

    #[inline(always)]
    pub fn far<const FAR: usize>(&self, tile: usize) -> (usize, [u64; FAR]) {
        (
            usize::from(self.starts[tile][1]) % MOST_WORDS,
            window(&self.far, FAR * tile),
        )
    }
}

#[inline(always)]
pub fn window<const WIDTH: usize>(words: &[u64], start: usize) -> [u64; WIDTH] {
    *words[start..start + WIDTH]
        .first_chunk()
        .expect("it has that length")
}
