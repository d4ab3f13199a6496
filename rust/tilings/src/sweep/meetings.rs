//! Remembers which tiles meet at each vertex of the strip.

use std::f64::consts::TAU;
use std::ops::Range;

use crate::exact::Real;
use crate::layout::Prototiles;
use crate::mesh::Mesh;
use crate::plane::{cross, dot, edges, minus};
use penrose_mines::Tile;
use penrose_mines::strip_graph::{BATCH, Links, Recent};

/// The most tiles at a vertex. Copying so many is quicker than stopping at the right one.
const MOST: usize = 16;

pub struct Meetings {
    /// How many tiles each vertex has so far. They take turns, in a list whose length is a power
    /// of two.
    counts: Vec<u8>,
    /// Those tiles, with `room` for each vertex.
    tiles: Vec<Recent>,
    room: usize,
    links: Links,
}

impl Meetings {
    /// Remembers at least so many of the latest vertices.
    pub fn new<R: Real>(prototiles: &Prototiles<R>, vertices: usize) -> Self {
        let room = (1.001 * TAU / sharpest_angle(prototiles)) as usize;
        assert!(room <= MOST, "a tile has too sharp a corner");
        let vertices = vertices.next_power_of_two();
        Self {
            counts: vec![0; vertices],
            tiles: vec![0; vertices * room + MOST],
            room,
            links: Links::with_room(BATCH * prototiles.most_corners() * MOST),
        }
    }

    /// Forgets as many old vertices.
    pub fn open(&mut self, vertices: Range<usize>) {
        let last = self.counts.len() - 1;
        vertices.for_each(|vertex| self.counts[vertex & last] = 0);
    }

    /// Adds a batch of tiles at their vertices. Links each to the tiles that were there.
    #[inline(never)]
    pub fn join(&mut self, mesh: &Mesh, batch: Range<Tile>) -> &Links {
        let (links, last, room) = (&mut self.links, self.counts.len() - 1, self.room);
        let (counts, tiles) = (&mut self.counts[..=last], &mut self.tiles[..]);
        links.clear();
        for tile in batch {
            for &vertex in mesh.corners_of(tile) {
                let slot = vertex as usize & last;
                let (count, there) = (counts[slot], &mut tiles[slot * room..][..MOST]);
                links.push(tile as Recent, there, count);
                there[usize::from(count) % MOST] = tile as Recent;
                counts[slot] = count + 1;
            }
        }
        links
    }
}

fn sharpest_angle<R: Real>(prototiles: &Prototiles<R>) -> f64 {
    let mut least = TAU;
    for polygon in prototiles.polygons() {
        let sides: Vec<_> = edges(&polygon).map(|(from, to)| minus(to, from)).collect();
        for (arriving, leaving) in edges(&sides) {
            let turn = cross(arriving, leaving).atan2(dot(arriving, leaving));
            least = least.min(TAU / 2.0 - turn);
        }
    }
    least
}
