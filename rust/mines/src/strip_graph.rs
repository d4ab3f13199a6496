//! Builds a large [`Graph`] whose neighbors have nearby numbers, from each tile's earlier neighbors.
//!
//! A tile signs the lists of its earlier neighbors when it comes, and those of its later ones when
//! no more can come. Tiles do both in order, so the lists need no sorting and no check of symmetry.

use crate::graph::{Flaw, Graph, Tile};

/// The lowest bits of a tile's number, which tell it from the others in a strip.
pub type Recent = u16;

/// This makes a list one cache line.
const ROOM: usize = 30;
/// Copying so many entries, whatever the length, is quicker than stopping at the right one.
const USUAL_NEIGHBORS: usize = 12;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct List {
    /// Each neighbor's number, less the tile's own.
    steps: [i16; ROOM],
    /// The last step to a later neighbor.
    latest: i16,
    /// Where the next earlier neighbor goes.
    earlier: u8,
    /// Where the next later one goes.
    len: u8,
}

/// It is for built-in tilings, and panics unless each tile has fewer than 30 neighbors, all of
/// them within the strip.
pub struct StripGraph {
    /// Of the latest tiles, in rotation. Its length is a power of two.
    lists: Vec<List>,
    strip: usize,
    added: usize,
    offsets: Vec<u32>,
    targets: Vec<Tile>,
}

impl StripGraph {
    /// For about so many tiles. The numbers of neighbors differ by less than `strip`.
    pub fn new(tiles: usize, strip: usize) -> Self {
        assert!(
            (1..=i16::MAX as usize).contains(&strip),
            "a strip of {strip} tiles"
        );
        let mut offsets = Vec::with_capacity(tiles + 1);
        offsets.push(0);
        Self {
            lists: vec![List::default(); strip.next_power_of_two()],
            strip,
            added: 0,
            offsets,
            targets: Vec::with_capacity(10 * tiles),
        }
    }

    /// Takes the next tile's earlier neighbors, in any order and with repeats.
    #[inline(always)]
    pub fn add(&mut self, earlier: &[Recent]) {
        let (tile, last) = (self.added, self.lists.len() - 1);
        let lists = &mut self.lists[..=last];
        let (mut count, farthest) = (0, tile.min(self.strip - 1) as Recent);
        for &other in earlier {
            let step = (tile as Recent).wrapping_sub(other);
            assert!(
                step.wrapping_sub(1) < farthest,
                "a neighbor is outside the strip"
            );
            let list = &mut lists[usize::from(other) & last];
            let (len, is_new) = (list.len, u8::from(list.latest != step as i16));
            list.steps[usize::from(len)] = step as i16;
            (list.latest, list.len) = (step as i16, len + is_new);
            count += usize::from(is_new);
        }
        assert!(count < ROOM, "a tile has too many neighbors");
        let list = &mut lists[tile & last];
        (list.latest, list.earlier, list.len) = (0, 0, count as u8);
        self.added += 1;
        if self.added >= self.strip {
            self.finish_oldest();
        }
    }

    #[inline(always)]
    fn finish_oldest(&mut self) {
        let (tile, last) = (self.offsets.len() - 1, self.lists.len() - 1);
        let lists = &mut self.lists[..=last];
        let [earlier, len] = [lists[tile & last].earlier, lists[tile & last].len].map(usize::from);
        for index in earlier..len.min(ROOM) {
            let step = lists[tile & last].steps[index];
            let later = &mut lists[(tile + step as usize) & last];
            let place = later.earlier;
            later.steps[usize::from(place)] = -step;
            later.earlier = place + 1;
        }
        let neighbor = |&step: &i16| (tile as Tile).wrapping_add_signed(step.into());
        let (steps, end) = (&lists[tile & last].steps, self.targets.len() + len);
        if len <= USUAL_NEIGHBORS {
            self.targets
                .extend(steps[..USUAL_NEIGHBORS].iter().map(neighbor));
        } else {
            self.targets.extend(steps.iter().map(neighbor));
        }
        self.targets.truncate(end);
        self.offsets.push(end as u32);
    }

    pub fn finish(mut self) -> Result<Graph, Flaw> {
        while self.offsets.len() <= self.added {
            self.finish_oldest();
        }
        self.targets.shrink_to_fit();
        Graph::from_sound_lists(self.offsets, self.targets)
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
        let mut whole = 0;
        // The last has more tiles than a `Recent` can count.
        for tiles in (1..300).chain([70_000]) {
            let (strip, least) = (2 + rng.below(40), usize::from(tiles % 3 > 0));
            let mut built = StripGraph::new(tiles, strip);
            let mut sets = vec![BTreeSet::new(); tiles];
            for tile in 0..tiles {
                let count = if tile == 0 { 0 } else { least + rng.below(7) };
                let draw = |_| tile - 1 - rng.below(tile.min(strip - 1));
                let earlier: Vec<_> = (0..count).map(draw).collect();
                for &other in &earlier {
                    sets[tile].insert(other as Tile);
                    sets[other].insert(tile as Tile);
                }
                built.add(&earlier.iter().map(|&it| it as Recent).collect::<Vec<_>>());
            }
            let expected = Graph::from_lists(sets);
            whole += usize::from(expected.is_ok());
            assert_eq!(built.finish(), expected);
        }
        assert!((200..299).contains(&whole));
    }
}
