//! Short lists of nearby tiles, which are filled and copied with hardly a branch to mispredict.
//!
//! A list's head is copied whole and then cut short. Few lists go beyond it, so their tails are
//! kept apart, where they take no room in the processor's cache.

/// The lowest bits of a tile's number, which tell it from the others in a strip.
pub type Recent = u16;

/// The most tiles in a list.
pub const ROOM: usize = 24;
const HEAD: usize = 8;

type Tail = [Recent; ROOM - HEAD];

/// The lists do not store their lengths: the caller does.
pub struct ShortLists {
    heads: Vec<[Recent; HEAD]>,
    /// Only as many as have been needed.
    tails: Vec<Tail>,
}

/// Borrowed lists. Unlike the vectors, this can stay in registers during a loop.
pub struct Slots<'l> {
    heads: &'l mut [[Recent; HEAD]],
    tails: &'l mut Vec<Tail>,
}

impl ShortLists {
    pub fn new(lists: usize) -> Self {
        Self {
            heads: vec![[0; HEAD]; lists],
            tails: Vec::new(),
        }
    }

    /// Naming the `last` slot spares a loop the checks of those up to it.
    #[inline(always)]
    pub fn up_to(&mut self, last: usize) -> Slots<'_> {
        Slots {
            heads: &mut self.heads[..=last],
            tails: &mut self.tails,
        }
    }
}

impl Slots<'_> {
    #[inline(always)]
    pub fn set(&mut self, slot: usize, index: u8, tile: Recent) {
        match self.heads[slot].get_mut(usize::from(index)) {
            Some(place) => *place = tile,
            None => tail(self.tails, slot)[usize::from(index) - HEAD] = tile,
        }
    }

    /// Writes the first `count` tiles of a list, and any number of stale ones after them.
    #[inline(always)]
    pub fn copy(&mut self, slot: usize, count: u8, to: &mut [Recent; ROOM]) {
        to[..HEAD].copy_from_slice(&self.heads[slot]);
        if usize::from(count) > HEAD {
            to[HEAD..].copy_from_slice(tail(self.tails, slot));
        }
    }
}

#[cold]
fn tail(tails: &mut Vec<Tail>, slot: usize) -> &mut Tail {
    if slot >= tails.len() {
        tails.resize(slot + 1, Tail::default());
    }
    &mut tails[slot]
}

/// The room for a list at `start`.
#[inline(always)]
pub fn room_at(tiles: &mut [Recent], start: u32) -> &mut [Recent; ROOM] {
    let start = start as usize;
    let room = &mut tiles[start..start + ROOM];
    room.try_into().expect("it has that length")
}

/// Pairs of a tile and a neighbor.
pub struct Links {
    tiles: Vec<Recent>,
    neighbors: Vec<Recent>,
    len: usize,
}

/// Fills [`Links`] anew.
pub struct Linker<'l> {
    tiles: &'l mut [Recent],
    neighbors: &'l mut [Recent],
    len: u32,
}

impl Links {
    /// For so many lists at a time.
    pub fn with_room(lists: usize) -> Self {
        Self {
            tiles: vec![0; lists * ROOM],
            neighbors: vec![0; lists * ROOM],
            len: 0,
        }
    }

    #[inline(always)]
    pub fn refill(&mut self, fill: impl FnOnce(&mut Linker)) {
        let mut linker = Linker {
            neighbors: &mut self.neighbors[..self.tiles.len()],
            tiles: &mut self.tiles,
            len: 0,
        };
        fill(&mut linker);
        self.len = linker.len as usize;
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Recent, Recent)> {
        let [tiles, neighbors] = [&self.tiles, &self.neighbors].map(|it| &it[..self.len]);
        tiles.iter().copied().zip(neighbors.iter().copied())
    }
}

impl Linker<'_> {
    /// Links the tile to the first `count` of a list.
    #[inline(always)]
    pub fn push(&mut self, tile: Recent, lists: &mut Slots, slot: usize, count: u8) {
        let tiles = room_at(self.tiles, self.len);
        tiles[..HEAD].fill(tile);
        if usize::from(count) > HEAD {
            tiles.fill(tile);
        }
        lists.copy(slot, count, room_at(self.neighbors, self.len));
        self.len += u32::from(count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_every_length_come_back_as_links() {
        let pairs = (0..=ROOM).flat_map(|slot| (0..slot).map(move |index| (slot, index)));
        let link = |(slot, index)| (slot as Recent, (100 * slot + index) as Recent);
        let (mut lists, mut links) = (ShortLists::new(ROOM + 1), Links::with_room(ROOM + 1));
        let mut lists = lists.up_to(ROOM);
        for (slot, index) in pairs.clone() {
            lists.set(slot, index as u8, link((slot, index)).1);
        }
        links.refill(|links| {
            (0..=ROOM).for_each(|slot| links.push(slot as Recent, &mut lists, slot, slot as u8));
        });
        assert!(links.iter().eq(pairs.map(link)));
    }
}
