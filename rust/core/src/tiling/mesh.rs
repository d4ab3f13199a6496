//! Polygons that share their corners: the form in which every tiling ends up.

use crate::graph::{Graph, Tile};

/// Tile `t` has the corners `corners[offsets[t]..offsets[t + 1]]`, counter-clockwise, each an
/// index into `vertices`. Floats are for drawing only.
#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<[f64; 2]>,
    pub offsets: Vec<u32>,
    pub corners: Vec<u32>,
    /// Each tile's shape, as an index into the tiling's kind names.
    pub kinds: Vec<u8>,
}

impl Mesh {
    pub(super) fn with_capacity(tiles: usize) -> Self {
        let mut offsets = Vec::with_capacity(tiles + 1);
        offsets.push(0);
        Self {
            vertices: Vec::with_capacity(tiles),
            offsets,
            corners: Vec::with_capacity(4 * tiles),
            kinds: Vec::with_capacity(tiles),
        }
    }

    /// Makes a tile of the corners pushed since the last one.
    pub(super) fn close_tile(&mut self, kind: u8) {
        self.offsets.push(self.corners.len() as u32);
        self.kinds.push(kind);
    }

    /// Unit squares around the origin, with row 0 on top.
    pub(super) fn grid(width: u32, height: u32) -> Self {
        let (left, top) = (-f64::from(width) / 2.0, f64::from(height) / 2.0);
        let row = |y| (0..=width).map(move |x| [left + f64::from(x), top - f64::from(y)]);
        let square = |tile: u32| {
            let above = tile + tile / width;
            let below = above + width + 1;
            [below, below + 1, above + 1, above]
        };
        let tiles = width * height;
        Self {
            vertices: (0..=height).flat_map(row).collect(),
            offsets: (0..=tiles).map(|tile| 4 * tile).collect(),
            corners: (0..tiles).flat_map(square).collect(),
            kinds: vec![0; tiles as usize],
        }
    }

    pub fn corners_of(&self, tile: Tile) -> &[u32] {
        let tile = tile as usize;
        &self.corners[self.offsets[tile] as usize..self.offsets[tile + 1] as usize]
    }

    pub fn polygon(&self, tile: Tile) -> impl Iterator<Item = [f64; 2]> {
        self.corners_of(tile)
            .iter()
            .map(|&corner| self.vertices[corner as usize])
    }

    /// The given tiles in the given order, with only the vertices that they use.
    pub(super) fn select(&self, tiles: impl ExactSizeIterator<Item = Tile>) -> Self {
        let mut chosen = Self::with_capacity(tiles.len());
        let mut renumbered = vec![u32::MAX; self.vertices.len()];
        for tile in tiles {
            for &corner in self.corners_of(tile) {
                let number = &mut renumbered[corner as usize];
                if *number == u32::MAX {
                    *number = chosen.vertices.len() as u32;
                    chosen.vertices.push(self.vertices[corner as usize]);
                }
                chosen.corners.push(*number);
            }
            chosen.close_tile(self.kinds[tile as usize]);
        }
        chosen
    }

    /// Tiles that share a corner are neighbors.
    pub(super) fn graph(&self) -> Graph {
        let (starts, touching) = self.tiles_by_vertex();
        let mut offsets = Vec::with_capacity(self.offsets.len());
        let mut targets = Vec::with_capacity(3 * self.corners.len());
        let mut last_seen_from = vec![Tile::MAX; self.kinds.len()];
        offsets.push(0);
        for tile in self.tiles() {
            let first = targets.len();
            last_seen_from[tile as usize] = tile;
            for &corner in self.corners_of(tile) {
                let corner = corner as usize;
                for &other in &touching[starts[corner] as usize..starts[corner + 1] as usize] {
                    if std::mem::replace(&mut last_seen_from[other as usize], tile) != tile {
                        targets.push(other);
                    }
                }
            }
            targets[first..].sort_unstable();
            offsets.push(targets.len() as u32);
        }
        targets.shrink_to_fit();
        Graph::new(offsets, targets)
    }

    /// The tiles at each vertex, in compressed sparse row form.
    fn tiles_by_vertex(&self) -> (Vec<u32>, Vec<Tile>) {
        let mut starts = vec![0u32; self.vertices.len() + 1];
        for &corner in &self.corners {
            starts[corner as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        // Filling each row from its end leaves `starts` pointing at the beginnings.
        let mut touching = vec![0; self.corners.len()];
        for tile in self.tiles().rev() {
            for &corner in self.corners_of(tile) {
                starts[corner as usize] -= 1;
                touching[starts[corner as usize] as usize] = tile;
            }
        }
        (starts, touching)
    }

    pub fn tiles(&self) -> std::ops::Range<Tile> {
        0..self.kinds.len() as Tile
    }
}
