//! Who neighbors whom: all that the solver, the dealer and the rules know of a tiling.

use crate::error::{Error, Result};

/// A tile's index, `0..graph.len()`.
pub type Tile = u32;

/// A tile's neighbors must fit in one machine word, a bit each.
pub const MAX_NEIGHBORS: usize = 64;

/// A symmetric neighbor relation in compressed sparse row form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Graph {
    offsets: Vec<u32>,
    targets: Vec<Tile>,
}

impl Graph {
    /// Tile `t` has the neighbors `targets[offsets[t]..offsets[t + 1]]`: sorted, without `t`
    /// itself. The solver takes at most [`MAX_NEIGHBORS`] of them.
    pub fn new(offsets: Vec<u32>, targets: Vec<Tile>) -> Self {
        let graph = Self { offsets, targets };
        debug_assert!(graph.tiles().all(|tile| {
            let around = graph.neighbors(tile);
            around.is_sorted_by(|a, b| a < b)
                && around
                    .iter()
                    .all(|&other| other != tile && graph.neighbors(other).contains(&tile))
        }));
        graph
    }

    /// The classic rectangle, where tile `y * width + x` has up to eight neighbors.
    pub fn grid(width: u32, height: u32) -> Self {
        let (mut offsets, mut targets) = (vec![0], Vec::new());
        let near = |at: u32, size: u32| at.saturating_sub(1)..(at + 2).min(size);
        for tile in 0..width * height {
            for y in near(tile / width, height) {
                let row = near(tile % width, width).map(|x| y * width + x);
                targets.extend(row.filter(|&other| other != tile));
            }
            offsets.push(targets.len() as u32);
        }
        Self::new(offsets, targets)
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn tiles(&self) -> std::ops::Range<Tile> {
        0..self.len() as Tile
    }

    #[inline]
    pub fn neighbors(&self, tile: Tile) -> &[Tile] {
        let tile = tile as usize;
        &self.targets[self.offsets[tile] as usize..self.offsets[tile + 1] as usize]
    }

    /// The neighbors that every other tile sees just as it sees this one. No clue tells twins
    /// apart, so a guess-free board mines all of a set of them or none.
    pub fn twins(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        let others = |of, twin| self.neighbors(of).iter().filter(move |&&near| near != twin);
        self.neighbors(tile)
            .iter()
            .copied()
            .filter(move |&twin| others(tile, twin).eq(others(twin, tile)))
    }

    pub fn offsets(&self) -> &[u32] {
        &self.offsets
    }

    pub fn targets(&self) -> &[Tile] {
        &self.targets
    }

    /// Checks an index that came from outside.
    pub fn tile(&self, index: i64) -> Result<Tile> {
        tile_among(index, self.len())
    }
}

/// `index` as one of `tiles` tiles.
pub fn tile_among(index: i64, tiles: usize) -> Result<Tile> {
    match Tile::try_from(index) {
        Ok(tile) if (tile as usize) < tiles => Ok(tile),
        _ => Err(Error::NoSuchTile(format!(
            "there is no tile {index}: tiles run from 0 to {}",
            tiles - 1
        ))),
    }
}

/// The neighbors that pass a test. All are tested at once, into a bit each: a branch per neighbor
/// would be mispredicted half the time.
#[inline(always)]
pub fn select(neighbors: &[Tile], mut test: impl FnMut(Tile) -> bool) -> Selection<'_> {
    let bits = neighbors
        .iter()
        .rfold(0, |bits, &tile| 2 * bits + u64::from(test(tile)));
    Selection { neighbors, bits }
}

pub struct Selection<'g> {
    neighbors: &'g [Tile],
    bits: u64,
}

impl Iterator for Selection<'_> {
    type Item = Tile;

    #[inline(always)]
    fn next(&mut self) -> Option<Tile> {
        (self.bits != 0).then(|| {
            let at = self.bits.trailing_zeros();
            self.bits &= self.bits - 1;
            self.neighbors[at as usize]
        })
    }
}
