//! The pairs of clues that the `pair` rule can apply to, listed once for a graph.

use crate::graph::cache::CACHED_TILES;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};

/// A longer list would take too much memory, or too long to go through.
const MAX_ROWS: usize = 1 << 22;
const MAX_ROWS_PER_TILE: usize = 2000;

/// A tile in half the room, so that more of the list stays in the cache.
pub type ShortTile = u16;
const _: () = assert!(CACHED_TILES <= ShortTile::MAX as usize);

#[derive(Clone, Copy)]
pub struct Partner {
    pub tile: ShortTile,
    /// Two of the tiles that both clues see.
    pub shared: [ShortTile; 2],
    /// Where its rows begin and end in `Pairs::own`.
    from: u32,
    to: u32,
}

pub struct Pairs {
    /// Where each clue's partners begin, and where its close ones do.
    offsets: Vec<u32>,
    partners: Vec<Partner>,
    own: Vec<[ShortTile; 2]>,
}

impl Pairs {
    /// `None` if there are too many. The tile after the graph's last is padding, and must
    /// never be undecided.
    pub fn new(graph: &Graph, is_spare: &TileSet) -> Option<Self> {
        let none = graph.len() as ShortTile;
        let (mut offsets, mut partners, mut own) = (vec![0], Vec::new(), Vec::new());
        let mut shared = vec![(0u8, [none; 2]); graph.len()];
        let (mut met, mut firsts, mut seconds) = (Vec::new(), Vec::new(), Vec::new());
        for clue in graph.tiles() {
            for &near in graph.neighbors(clue) {
                for &other in graph
                    .neighbors(near)
                    .iter()
                    .take_while(|&&other| other < clue)
                {
                    let (count, tiles) = &mut shared[other as usize];
                    (*count, *tiles) = (*count + 1, [tiles[1], near as ShortTile]);
                    met.extend((*count == 1).then_some(other));
                }
            }
            // Two clues that share just one tile say nothing that one of them does not.
            for counts in [2..=2, 3..=u8::MAX] {
                for &other in &met {
                    let (count, tiles) = shared[other as usize];
                    if !counts.contains(&count)
                        || is_spare.contains(clue)
                        || is_spare.contains(other)
                    {
                        continue;
                    }
                    list_own(graph, clue, other, &mut firsts);
                    list_own(graph, other, clue, &mut seconds);
                    let at =
                        |tiles: &[Tile], row| tiles.get(row).map_or(none, |&it: &Tile| it as _);
                    let (from, rows) = (own.len() as u32, 0..firsts.len().max(seconds.len()));
                    own.extend(rows.map(|row| [at(&firsts, row), at(&seconds, row)]));
                    partners.push(Partner {
                        tile: other as ShortTile,
                        shared: tiles,
                        from,
                        to: own.len() as u32,
                    });
                }
                offsets.push(partners.len() as u32);
            }
            met.drain(..).for_each(|other| shared[other as usize].0 = 0);
            if own.len() > MAX_ROWS.min(MAX_ROWS_PER_TILE * graph.len()) {
                return None;
            }
        }
        Some(Self {
            offsets,
            partners,
            own,
        })
    }

    pub fn rows(&self) -> usize {
        self.own.len()
    }

    /// The lower tiles that have just two neighbors in common with this one, and those with more.
    #[inline(always)]
    pub fn partners(&self, clue: Tile) -> [&[Partner]; 2] {
        let at = |part| self.offsets[2 * clue as usize + part] as usize;
        [&self.partners[at(0)..at(1)], &self.partners[at(1)..at(2)]]
    }

    /// In two columns, the tiles that only the clue sees and those that only its partner sees.
    #[inline(always)]
    pub fn own(&self, partner: &Partner) -> &[[ShortTile; 2]] {
        &self.own[partner.from as usize..partner.to as usize]
    }
}

fn list_own(graph: &Graph, clue: Tile, other: Tile, own: &mut Vec<Tile>) {
    let theirs = graph.neighbors(other);
    let is_own = |tile: &&Tile| **tile != other && !theirs.contains(tile);
    own.clear();
    own.extend(graph.neighbors(clue).iter().filter(is_own));
}
