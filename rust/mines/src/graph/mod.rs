//! Who neighbors whom: all that the solver, the dealer and the rules know of a tiling.

pub(crate) mod cache;
mod memo;
pub mod short_lists;
pub mod strip;
pub mod tile_set;
pub(crate) mod windows;

use std::ops::Range;

use self::cache::{CACHED_TILES, read_ahead};
use self::memo::Memo;
use crate::error::{Error, Result};
use crate::rng::fingerprint;
use crate::work::Budget;
use crate::work::memory;

/// A tile's index, `0..graph.len()`.
pub type Tile = u32;

/// A tile's neighbors must fit in one machine word, a bit each.
pub const MAX_NEIGHBORS: usize = 64;

/// Why some lists of neighbors are no graph.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("there must be at least two tiles, each with a list of neighbors")]
    Malformed,
    #[error("the neighbors of tile {0} must be other tiles, in ascending order")]
    BadList(Tile),
    #[error("tile {0} cannot be its own neighbor")]
    Loop(Tile),
    #[error("tile {0} is listed as a neighbor, but there is no such tile")]
    NoSuchTile(Tile),
    #[error("tile {0} has {1} neighbors, and at most {MAX_NEIGHBORS} are allowed")]
    Crowded(Tile, usize),
    #[error("tile {0} and its neighbors do not all list each other")]
    OneWay(Tile),
    #[error("tile {0} is not connected to tile 0")]
    Apart(Tile),
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::Invalid(flaw.to_string())
    }
}

/// A symmetric neighbor relation in compressed sparse row form: in one piece, with no loops and
/// with at most [`MAX_NEIGHBORS`] for a tile.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Graph {
    offsets: Vec<u32>,
    targets: Vec<Tile>,
    /// Worked out at the first deal, which spares a build a pass over the neighbors.
    fingerprint: Memo,
    windows: Memo,
    /// Spares one deal after another from making the same tables.
    pub(crate) memo: Memo,
}

impl Graph {
    /// Tile `t` has the neighbors `targets[offsets[t]..offsets[t + 1]]`, in ascending order.
    pub fn new(offsets: Vec<u32>, targets: Vec<Tile>) -> Result<Self, Flaw> {
        let spans_targets = matches!(offsets[..], [0, _, .., end] if end as usize == targets.len());
        if !spans_targets || !offsets.is_sorted() {
            return Err(Flaw::Malformed);
        }
        let graph = Self::unchecked(offsets, targets);
        graph.check_lists()?;
        graph.check_connected()?;
        Ok(graph)
    }

    /// For lists that are valid by construction. Only a debug build checks them.
    pub(crate) fn from_sound_lists(offsets: Vec<u32>, targets: Vec<Tile>) -> Self {
        let graph = Self::unchecked(offsets, targets);
        debug_assert_eq!(graph.check_lists().and(graph.check_connected()), Ok(()));
        graph
    }

    fn unchecked(offsets: Vec<u32>, targets: Vec<Tile>) -> Self {
        Self {
            fingerprint: Memo::default(),
            windows: Memo::default(),
            offsets,
            targets,
            memo: Memo::default(),
        }
    }

    pub fn from_lists(
        lists: impl IntoIterator<Item = impl IntoIterator<Item = Tile>>,
    ) -> Result<Self, Flaw> {
        let (mut offsets, mut targets) = (vec![0], Vec::new());
        for list in lists {
            targets.extend(list);
            offsets.push(targets.len() as u32);
        }
        Self::new(offsets, targets)
    }

    /// Each pair of neighbors may come in either order, and more than once. `describe` makes the
    /// error for a flaw.
    pub fn from_pairs(
        tiles: usize,
        pairs: impl Iterator<Item = [Tile; 2]> + Clone,
        describe: impl FnOnce(Flaw) -> Error,
        budget: &mut Budget,
    ) -> Result<Self> {
        memory::set_aside(40 * tiles + 8 * pairs.clone().count())?;
        let mut ends = vec![0usize; tiles + 1];
        for [one, other] in pairs.clone() {
            budget.spend(1)?;
            if one.max(other) as usize >= tiles {
                return Err(describe(Flaw::NoSuchTile(one.max(other))));
            } else if one == other {
                return Err(describe(Flaw::Loop(one)));
            }
            ends[one as usize + 1] += 1;
            ends[other as usize + 1] += 1;
        }
        (0..tiles).for_each(|tile| ends[tile + 1] += ends[tile]);
        let (mut next, mut listed) = (ends.clone(), vec![0; ends[tiles]]);
        for (from, to) in pairs.flat_map(|[one, other]| [(one, other), (other, one)]) {
            budget.spend(1)?;
            listed[next[from as usize]] = to;
            next[from as usize] += 1;
        }
        let (mut offsets, mut targets) = (vec![0], Vec::new());
        for (tile, span) in (0..).zip(ends.windows(2)) {
            let (around, before) = (&mut listed[span[0]..span[1]], targets.len());
            budget.spend(around.len())?;
            around.sort_unstable();
            targets.extend(around.chunk_by(Tile::eq).map(|same| same[0]));
            if targets.len() - before > MAX_NEIGHBORS {
                return Err(describe(Flaw::Crowded(tile, targets.len() - before)));
            }
            offsets.push(targets.len() as u32);
        }
        Self::new(offsets, targets).map_err(describe)
    }

    /// Comes before work that keeps a few numbers for each tile, or a list for each clue.
    #[inline]
    pub fn set_aside_working_memory(&self) -> Result<()> {
        let lists = size_of_val(self.targets());
        memory::set_aside(memory::WORKING_BYTES_PER_TILE * self.len() + lists)
    }

    /// Going through the tiles in order meets each list's lower neighbors in order too, so one
    /// mark in each list is enough to pair every link with its reverse.
    fn check_lists(&self) -> Result<(), Flaw> {
        let mut paired = vec![0u8; self.len()];
        for tile in self.tiles() {
            let around = self.neighbors(tile);
            if around.len() > MAX_NEIGHBORS {
                return Err(Flaw::Crowded(tile, around.len()));
            }
            let mut last = tile;
            for &near in &around[paired[tile as usize].into()..] {
                if near <= last || near as usize >= self.len() {
                    let is_lower = near < tile && around.is_sorted_by(|a, b| a < b);
                    return Err(if is_lower {
                        Flaw::OneWay(tile)
                    } else {
                        Flaw::BadList(tile)
                    });
                }
                let mark = &mut paired[near as usize];
                if self.neighbors(near).get(usize::from(*mark)) != Some(&tile) {
                    return Err(Flaw::OneWay(near));
                }
                (last, *mark) = (near, mark.saturating_add(1));
            }
        }
        Ok(())
    }

    fn check_connected(&self) -> Result<(), Flaw> {
        let touches = |reached: &[bool], tile| {
            (self.neighbors(tile).iter()).any(|&near| reached[near as usize])
        };
        // Nearly every tile has a lower neighbor that is reached already, so most need no search.
        let (mut reached, mut waiting) = (vec![false; self.len()], Vec::new());
        for tile in self.tiles() {
            if tile == 0 || touches(&reached, tile) {
                reached[tile as usize] = true;
            } else {
                waiting.push(tile);
            }
        }
        waiting.retain(|&tile| touches(&reached, tile));
        while let Some(tile) = waiting.pop() {
            if !std::mem::replace(&mut reached[tile as usize], true) {
                let around = self.neighbors(tile).iter();
                waiting.extend(around.filter(|&&near| !reached[near as usize]));
            }
        }
        match reached.iter().position(|&reached| !reached) {
            Some(apart) => Err(Flaw::Apart(apart as Tile)),
            None => Ok(()),
        }
    }

    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn tiles(&self) -> Range<Tile> {
        0..self.len() as Tile
    }

    #[inline]
    pub fn neighbors(&self, tile: Tile) -> &[Tile] {
        let tile = tile as usize;
        &self.targets[self.offsets[tile] as usize..self.offsets[tile + 1] as usize]
    }

    /// Brings these tiles' neighbors into the cache, unless they are there anyway.
    pub(crate) fn read_ahead(&self, tiles: Range<usize>) {
        if self.len() > CACHED_TILES {
            let [from, to] = [tiles.start, tiles.end].map(|tile| self.offsets[tile] as usize);
            read_ahead(&self.offsets[tiles]);
            read_ahead(&self.targets[from..to]);
        }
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

    /// For each entry of `targets`, the tile whose neighbor it is.
    pub fn sources(&self) -> impl Iterator<Item = Tile> {
        self.tiles()
            .flat_map(|tile| std::iter::repeat_n(tile, self.neighbors(tile).len()))
    }

    pub fn targets(&self) -> &[Tile] {
        &self.targets
    }

    /// A hash of who neighbors whom, the same on every machine.
    pub(crate) fn fingerprint(&self) -> u64 {
        *self.fingerprint.get(0, || {
            // Each link is listed at both ends, so the targets imply the offsets and come in pairs.
            let words = self.targets.as_chunks().0.iter();
            fingerprint(words.map(|&[a, b]| u64::from(a) << 32 | u64::from(b)))
        })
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

#[derive(Clone)]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    fn flaw(lists: &[&[Tile]]) -> Option<Flaw> {
        Graph::from_lists(lists.iter().map(|list| list.iter().copied())).err()
    }

    #[test]
    fn each_flaw_names_its_tile() {
        assert_eq!(flaw(&[&[2], &[2], &[0, 1]]), None);
        assert_eq!(flaw(&[&[]]), Some(Flaw::Malformed));
        assert_eq!(flaw(&[&[1], &[0, 1]]), Some(Flaw::BadList(1)));
        assert_eq!(flaw(&[&[1], &[0, 7]]), Some(Flaw::BadList(1)));
        assert_eq!(flaw(&[&[1], &[0], &[0]]), Some(Flaw::OneWay(2)));
        assert_eq!(flaw(&[&[1], &[0], &[3], &[2]]), Some(Flaw::Apart(2)));
        let star = (0..=65).map(|tile| if tile == 0 { 1..66 } else { 0..1 });
        assert_eq!(Graph::from_lists(star), Err(Flaw::Crowded(0, 65)));
        assert_eq!(Graph::new(vec![0, 3, 2], vec![1, 0]), Err(Flaw::Malformed));
    }

    #[test]
    fn random_lists_pass_just_when_the_definition_holds() {
        let (mut rng, mut passed) = (Rng::new(1, 0), 0);
        for _ in 0..20_000 {
            let tiles = 2 + rng.below(7);
            let mut linked = vec![vec![false; tiles]; tiles];
            for _ in 0..rng.below(2 * tiles) {
                let (a, b) = (rng.below(tiles), rng.below(tiles));
                linked[a][b] |= a != b || rng.below(8) == 0;
                linked[b][a] |= a != b && rng.below(16) > 0;
            }
            let mut reached = vec![0];
            for _ in 0..tiles {
                let beside = |&b: &usize| b == 0 || reached.iter().any(|&a: &usize| linked[a][b]);
                reached = (0..tiles).filter(beside).collect();
            }
            let is_graph = reached.len() == tiles
                && (0..tiles)
                    .all(|a| !linked[a][a] && (0..a).all(|b| linked[a][b] == linked[b][a]));
            let lists = linked
                .iter()
                .map(|row| (0..tiles as Tile).filter(|&b| row[b as usize]));
            assert_eq!(Graph::from_lists(lists).is_ok(), is_graph, "{linked:?}");
            passed += usize::from(is_graph);
        }
        assert!(passed > 2000);
    }
}
