//! Builds a large [`Graph`] whose neighbors have nearby numbers, from each tile's earlier
//! neighbors.
//!
//! A tile is added to the lists of its earlier neighbors when it comes, and to those of its later
//! ones when no more can come. Tiles do both in order, so the lists need no sorting and no check of
//! symmetry.
//!
//! Tiles come in batches. One loop over a batch's links is quicker than a loop for each tile, whose
//! end no processor could predict.

use std::ops::Range;

use super::short_lists::{Links, ROOM, Recent, ShortLists, room_at};
use crate::graph::{Graph, Tile};

/// The most tiles to [add](StripGraph::add) at once.
pub const BATCH: usize = 128;

#[derive(Clone, Copy, Default)]
struct Lengths {
    earlier: u8,
    later: u8,
    /// The last of the later neighbors, or else a tile too early to be one.
    latest: Recent,
}

/// It is for built-in tilings: the tiles must hang together, and it panics if a neighbor is outside
/// the strip or finds no room.
pub struct StripGraph {
    /// These three are of the latest tiles, in rotation. Their length is a power of two.
    lengths: Vec<Lengths>,
    earlier: ShortLists,
    later: ShortLists,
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
            lengths: vec![Lengths::default(); slots],
            earlier: ShortLists::new(slots),
            later: ShortLists::new(slots),
            strip,
            added: 0,
            links_to_later: Links::with_room(BATCH),
            finished: vec![0; BATCH * 2 * ROOM],
            offsets,
            targets: Vec::with_capacity(10 * tiles),
        }
    }

    /// Takes the next tiles, and the links from each in turn to its earlier neighbors. Links may be
    /// repeated.
    #[inline(never)]
    pub fn add(&mut self, tiles: usize, links: &Links) {
        assert!(tiles <= BATCH);
        let steps = links.iter().map(|(tile, near)| tile.wrapping_sub(near));
        let reach = self.strip as Recent - 1;
        assert!(
            steps.fold(true, |all, step| all & (step.wrapping_sub(1) < reach)),
            "a neighbor is outside the strip"
        );
        let last = self.lengths.len() - 1;
        let (lengths, mut later) = (&mut self.lengths[..=last], self.later.up_to(last));
        for (tile, neighbor) in links.iter() {
            let slot = usize::from(neighbor) & last;
            let own = lengths[slot];
            later.set(slot, own.later, tile);
            lengths[slot].later = own.later + u8::from(own.latest != tile);
            lengths[slot].latest = tile;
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
            self.add_to_later_neighbors(tiles.clone());
            self.write_out(tiles);
        }
    }

    #[inline(never)]
    fn add_to_later_neighbors(&mut self, tiles: Range<usize>) {
        let (links, last) = (&mut self.links_to_later, self.lengths.len() - 1);
        let lengths = &mut self.lengths[..=last];
        let (mut earlier, mut later) = (self.earlier.up_to(last), self.later.up_to(last));
        links.refill(|links| {
            for tile in tiles {
                let slot = tile & last;
                links.push(tile as Recent, &mut later, slot, lengths[slot].later);
            }
        });
        for (tile, neighbor) in links.iter() {
            let slot = usize::from(neighbor) & last;
            let count = lengths[slot].earlier;
            earlier.set(slot, count, tile);
            lengths[slot].earlier = count + 1;
        }
    }

    #[inline(never)]
    fn write_out(&mut self, tiles: Range<usize>) {
        let (first, last) = (tiles.start as Tile, self.lengths.len() - 1);
        let (lengths, finished) = (&mut self.lengths[..=last], &mut self.finished[..]);
        let (mut earlier, mut later) = (self.earlier.up_to(last), self.later.up_to(last));
        let (start, mut len) = (self.targets.len() as u32, 0);
        self.offsets.resize(tiles.end + 1, 0);
        for (end, tile) in self.offsets[tiles.start + 1..].iter_mut().zip(tiles) {
            let slot = tile & last;
            let unused = Lengths {
                latest: tile as Recent,
                ..Lengths::default()
            };
            let own = std::mem::replace(&mut lengths[slot], unused);
            earlier.copy(slot, own.earlier, room_at(finished, len));
            len += u32::from(own.earlier);
            later.copy(slot, own.later, room_at(finished, len));
            len += u32::from(own.later);
            *end = start + len;
        }
        let in_full = |&tile: &Recent| {
            first.wrapping_add_signed((tile.wrapping_sub(first as Recent) as i16).into())
        };
        self.targets
            .extend(finished[..len as usize].iter().map(in_full));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rng::Rng;

    fn links_of(pairs: &[(usize, usize)]) -> Links {
        let (mut links, mut list) = (Links::with_room(pairs.len()), ShortLists::new(1));
        let mut list = list.up_to(0);
        links.refill(|links| {
            for &(tile, neighbor) in pairs {
                list.set(0, 0, neighbor as Recent);
                links.push(tile as Recent, &mut list, 0, 1);
            }
        });
        links
    }

    #[test]
    fn it_gives_what_sorted_sets_give() {
        let mut rng = Rng::new(1, 0);
        // The last two have more tiles than a `Recent` can count.
        let small = (2..300).map(|tiles| (tiles, 2 + tiles % 40));
        for (tiles, strip) in small.chain([(200_000, 9), (200_000, 32_000)]) {
            let mut built = StripGraph::new(tiles, strip);
            let mut sets = vec![BTreeSet::new(); tiles];
            let (mut links, mut first) = (Vec::new(), 0);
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
                        links.push((tile, other));
                    }
                }
                built.add(end - first, &links_of(&links));
                first = end;
            }
            assert_eq!(Ok(built.finish()), Graph::from_lists(sets));
        }
    }

    #[test]
    #[should_panic(expected = "outside the strip")]
    fn a_far_neighbor_is_not_taken_for_a_near_one() {
        StripGraph::new(6, 5).add(6, &links_of(&[(5, 0)]));
    }
}
