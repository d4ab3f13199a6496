//! Remembers which tiles meet at each vertex of the strip.

use std::ops::Range;

use penrose_mines::Tile;
use penrose_mines::graph::short_lists::{Links, Recent, ShortLists};
use penrose_mines::graph::strip::BATCH;

use super::unrolled::unrolled;
use crate::geometry::mesh::Mesh;

pub struct VertexTiles {
    /// How many tiles each vertex has so far, in a ring buffer whose length is a power of two.
    counts: Vec<u8>,
    tiles: ShortLists,
    links: Links,
}

impl VertexTiles {
    /// Remembers at least the latest `vertices` vertices. No tile may have more than `corners`
    /// corners.
    pub fn new(vertices: usize, corners: usize) -> Self {
        let vertices = vertices.next_power_of_two();
        Self {
            counts: vec![0; vertices],
            tiles: ShortLists::new(vertices),
            links: Links::with_room(BATCH * corners),
        }
    }

    /// Clears the slots of these new vertices, which old ones had.
    pub fn open(&mut self, vertices: Range<usize>) {
        let last = self.counts.len() - 1;
        vertices.for_each(|vertex| self.counts[vertex & last] = 0);
    }

    /// Adds a batch of tiles at their vertices. Links each to the tiles that were there.
    #[inline(never)]
    pub fn join(&mut self, mesh: &Mesh, batch: Range<Tile>) -> &Links {
        let last = self.counts.len() - 1;
        let (counts, mut tiles) = (&mut self.counts[..=last], self.tiles.up_to(last));
        self.links.refill(|links| {
            for tile in batch {
                unrolled(
                    mesh.corners_of(tile),
                    #[inline(always)]
                    |corners| {
                        for &vertex in corners {
                            let slot = vertex as usize & last;
                            let count = counts[slot];
                            links.push(tile as Recent, &mut tiles, slot, count);
                            tiles.set(slot, count, tile as Recent);
                            counts[slot] = count + 1;
                        }
                    },
                );
            }
        });
        &self.links
    }
}
