//! Polygons that share their corners: the form in which every tiling ends up.

use penrose_mines::graph::Flaw;
use penrose_mines::{Budget, Graph, Result, Tile, ensure};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::extras::Extras;
use super::plane::{Point, Polygon};

pub const MAX_TILES: usize = 2_000_000;
/// The most points in all of a user's polygons together.
pub const MAX_POINTS: usize = 32_000_000;

/// Tile `t` has the corners `corners[offsets[t]..offsets[t + 1]]`, counter-clockwise, each an
/// index into `vertices`. Floats are for drawing only.
#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Point>,
    pub offsets: Vec<u32>,
    pub corners: Vec<u32>,
    /// Each tile's shape, as an index into the tiling's kind names.
    pub kinds: Vec<u8>,
    /// Empty except for some maps and drawings.
    pub extras: Extras,
}

impl Mesh {
    pub(crate) fn with_capacity(tiles: usize) -> Self {
        let mut offsets = Vec::with_capacity(tiles + 1);
        offsets.push(0);
        Self {
            vertices: Vec::with_capacity(tiles),
            offsets,
            corners: Vec::with_capacity(4 * tiles),
            kinds: Vec::with_capacity(tiles),
            extras: Extras::default(),
        }
    }

    /// Makes a tile of the corners pushed since the last one.
    pub(crate) fn close_tile(&mut self, kind: u8) {
        self.offsets.push(self.corners.len() as u32);
        self.kinds.push(kind);
    }

    /// Polygons that share no corners yet, and may be no tiling at all.
    pub fn loose(polygons: impl IntoIterator<Item = impl IntoIterator<Item = Point>>) -> Self {
        let mut mesh = Self::with_capacity(0);
        for polygon in polygons {
            mesh.vertices.extend(polygon);
            mesh.corners
                .extend(mesh.corners.len() as u32..mesh.vertices.len() as u32);
            mesh.close_tile(0);
        }
        mesh
    }

    /// From stored arrays, of which only the indices are checked here.
    pub fn from_arrays(vertices: Vec<Point>, offsets: &[i64], corners: &[i64]) -> Result<Self> {
        ensure!(
            matches!(offsets, &[0, .., end] if end == corners.len() as i64)
                && offsets.is_sorted()
                && corners
                    .iter()
                    .all(|corner| (0..vertices.len() as i64).contains(corner)),
            "the corners do not describe polygons among the vertices"
        );
        let narrow = |numbers: &[i64]| numbers.iter().map(|&number| number as u32).collect();
        Ok(Self {
            vertices,
            offsets: narrow(offsets),
            corners: narrow(corners),
            kinds: vec![0; offsets.len() - 1],
            extras: Extras::default(),
        })
    }

    pub fn polygons(&self) -> impl Iterator<Item = Polygon> {
        self.tiles().map(|tile| self.polygon(tile).collect())
    }

    #[inline]
    pub fn corners_of(&self, tile: Tile) -> &[u32] {
        let tile = tile as usize;
        &self.corners[self.offsets[tile] as usize..self.offsets[tile + 1] as usize]
    }

    pub fn polygon(&self, tile: Tile) -> impl Iterator<Item = Point> {
        self.corners_of(tile)
            .iter()
            .map(|&corner| self.vertices[corner as usize])
    }

    /// The given tiles in the given order, with only the vertices that they use.
    pub(crate) fn select(
        &self,
        tiles: impl ExactSizeIterator<Item = Tile>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let mut chosen = Self::with_capacity(tiles.len());
        let mut renumbered = vec![u32::MAX; self.vertices.len()];
        for tile in tiles {
            budget.spend(1)?;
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
        Ok(chosen)
    }

    /// Tiles that share a corner are neighbors.
    pub(crate) fn graph(&self, budget: &mut Budget) -> Result<Result<Graph, Flaw>> {
        let (starts, touching) = self.tiles_by_vertex();
        let mut offsets = Vec::with_capacity(self.offsets.len());
        let mut targets = Vec::with_capacity(3 * self.corners.len());
        let mut last_seen_from = vec![Tile::MAX; self.kinds.len()];
        offsets.push(0);
        for tile in self.tiles() {
            budget.spend(1)?;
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
        Ok(Graph::new(offsets, targets))
    }

    /// The tiles at each vertex, in compressed sparse row form.
    pub(crate) fn tiles_by_vertex(&self) -> (Vec<u32>, Vec<Tile>) {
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

/// A mesh is stored as a list of polygons.
impl Serialize for Mesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.polygons())
    }
}

impl<'de> Deserialize<'de> for Mesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Polygon>::deserialize(deserializer).map(Self::loose)
    }
}
