//! Builds a large [`Graph`] whose neighbors have nearby numbers, from each tile's earlier neighbors.
//!
//! A tile signs the lists of its earlier neighbors when it comes, and those of its later ones when
//! no more can come. Tiles do both in order, so the lists need no sorting and no check of symmetry.
//!
//! Tiles come in batches. One loop over a batch's links is quicker than a loop for each tile, whose
//! end no processor could predict. For the same reason, lists are copied whole and then cut short.

use std::ops::Range;

use crate::graph::{Graph, Tile};

/// The lowest bits of a tile's number, which tell it from the others in a strip.
pub type Recent = u16;

/// The most tiles to [add](StripGraph::add) at once.
pub const BATCH: usize = 128;
/// A tile has fewer earlier neighbors than this, and fewer later ones.
const ROOM: usize = 24;

type List = [Recent; ROOM];

/// Pairs of a tile and a neighbor.
pub struct Links {
    tiles: Vec<Recent>,
    neighbors: Vec<Recent>,
    len: usize,
}

impl Links {
    /// For lists that are so long in all, counting their unused ends.
    pub fn with_room(room: usize) -> Self {
        Self {
            tiles: vec![0; room],
            neighbors: vec![0; room],
            len: 0,
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Links the tile to the first `count` of the list.
    #[inline(always)]
    pub fn push(&mut self, tile: Recent, list: &[Recent], count: u8) {
        let place = self.len..self.len + list.len();
        self.tiles[place.clone()].fill(tile);
        self.neighbors[place].copy_from_slice(list);
        self.len += usize::from(count);
    }

    fn iter(&self) -> impl Iterator<Item = (Recent, Recent)> {
        let [tiles, neighbors] = [&self.tiles, &self.neighbors].map(|it| &it[..self.len]);
        tiles.iter().copied().zip(neighbors.iter().copied())
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    earlier: u8,
    later: u8,
    /// The last of the later neighbors, or else a tile too early to be one.
    latest: Recent,
}

/// It is for built-in tilings: the tiles must hang together, and it panics if a neighbor is
/// outside the strip or finds no room.
pub struct StripGraph {
    /// These three are of the latest tiles, in rotation. Their length is a power of two.
    tallies: Vec<Tally>,
    earlier: Vec<List>,
    later: Vec<List>,
    strip: usize,
    added: usize,
    links_to_later: Links,
    /// The neighbors of the batch being finished.
    finished: Vec<Recent>,
    offsets: Vec<u32>,
    targets: Vec<Tile>,
}

impl StripGraph {
    /// For about so many tiles. The numbers of neighbors differ by less than `strip`.
    pub fn new(tiles: usize, strip: usize) -> Self {
        let slots = (strip + BATCH).next_power_of_two();
        assert!(
            strip > 0 && slots <= 1 << (Recent::BITS - 1),
            "a strip of {strip} tiles"
        );
        let mut offsets = Vec::with_capacity(tiles + 1);
        offsets.push(0);
        Self {
            tallies: vec![Tally::default(); slots],
            earlier: vec![List::default(); slots],
            later: vec![List::default(); slots],
            strip,
            added: 0,
            links_to_later: Links::with_room(BATCH * ROOM),
            finished: vec![0; BATCH * 2 * ROOM],
            offsets,
            targets: Vec::with_capacity(10 * tiles),
        }
    }

    /// Takes the next tiles, and the links from each in turn to its earlier neighbors. Links may
    /// be repeated.
    #[inline(never)]
    pub fn add(&mut self, tiles: usize, links: &Links) {
        assert!(tiles <= BATCH);
        let steps = links.iter().map(|(tile, near)| tile.wrapping_sub(near));
        let reach = self.strip as Recent - 1;
        assert!(
            steps.fold(true, |all, step| all & (step.wrapping_sub(1) < reach)),
            "a neighbor is outside the strip"
        );
        let last = self.tallies.len() - 1;
        let (tallies, later) = (&mut self.tallies[..=last], &mut self.later[..=last]);
        for (tile, neighbor) in links.iter() {
            let slot = usize::from(neighbor) & last;
            let tally = tallies[slot];
            later[slot][usize::from(tally.later)] = tile;
            tallies[slot].later = tally.later + u8::from(tally.latest != tile);
            tallies[slot].latest = tile;
        }
        self.added += tiles;
        self.finish_until((self.added + 1).saturating_sub(self.strip));
    }

    pub fn finish(mut self) -> Graph {
        self.finish_until(self.added);
        self.targets.shrink_to_fit();
        Graph::from_sound_lists(self.offsets, self.targets)
    }

    fn finish_until(&mut self, end: usize) {
        for first in (self.offsets.len() - 1..end).step_by(BATCH) {
            let tiles = first..end.min(first + BATCH);
            self.sign_later_neighbors(tiles.clone());
            self.write_out(tiles);
        }
    }

    #[inline(never)]
    fn sign_later_neighbors(&mut self, tiles: Range<usize>) {
        let (links, last) = (&mut self.links_to_later, self.tallies.len() - 1);
        let (tallies, earlier) = (&mut self.tallies[..=last], &mut self.earlier[..=last]);
        links.clear();
        for tile in tiles {
            let slot = tile & last;
            links.push(tile as Recent, &self.later[slot], tallies[slot].later);
        }
        for (tile, neighbor) in links.iter() {
            let slot = usize::from(neighbor) & last;
            let count = tallies[slot].earlier;
            earlier[slot][usize::from(count)] = tile;
            tallies[slot].earlier = count + 1;
        }
    }

    #[inline(never)]
    fn write_out(&mut self, tiles: Range<usize>) {
        let (first, last) = (tiles.start as Tile, self.tallies.len() - 1);
        let (finished, start, mut len) = (&mut self.finished[..], self.targets.len(), 0);
        for tile in tiles {
            let slot = tile & last;
            let unused = Tally {
                latest: tile as Recent,
                ..Tally::default()
            };
            let tally = std::mem::replace(&mut self.tallies[slot], unused);
            finished[len..len + ROOM].copy_from_slice(&self.earlier[slot]);
            len += usize::from(tally.earlier);
            finished[len..len + ROOM].copy_from_slice(&self.later[slot]);
            len += usize::from(tally.later);
            self.offsets.push((start + len) as u32);
        }
        let in_full = |&tile: &Recent| {
            first.wrapping_add_signed((tile.wrapping_sub(first as Recent) as i16).into())
        };
        self.targets.extend(finished[..len].iter().map(in_full));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rng::Rng;

    #[test]
    fn it_gives_what_sorted_sets_give() {
        let mut rng = Rng::new(1, 0);
        // The last two have more tiles than a `Recent` can count.
        let small = (2..300).map(|tiles| (tiles, 2 + tiles % 40));
        for (tiles, strip) in small.chain([(200_000, 9), (200_000, 32_000)]) {
            let mut built = StripGraph::new(tiles, strip);
            let mut sets = vec![BTreeSet::new(); tiles];
            let (mut links, mut first) = (Links::with_room(4 * BATCH), 0);
            while first < tiles {
                let end = tiles.min(first + 1 + rng.below(BATCH));
                links.clear();
                for tile in first.max(1)..end {
                    // The first few tiles would get too many neighbors from a wide strip.
                    let reach = (strip - 1).min(tile.div_ceil(2));
                    let earlier = [(); 4].map(|()| tile - 1 - rng.below(reach));
                    let count = 1 + rng.below(4);
                    for &other in &earlier[..count] {
                        sets[tile].insert(other as Tile);
                        sets[other].insert(tile as Tile);
                    }
                    links.push(tile as Recent, &earlier.map(|it| it as Recent), count as u8);
                }
                built.add(end - first, &links);
                first = end;
            }
            assert_eq!(Ok(built.finish()), Graph::from_lists(sets));
        }
    }

    #[test]
    #[should_panic(expected = "outside the strip")]
    fn a_far_neighbor_is_not_taken_for_a_near_one() {
        let mut links = Links::with_room(1);
        links.push(5, &[0], 1);
        StripGraph::new(6, 5).add(6, &links);
    }
}
