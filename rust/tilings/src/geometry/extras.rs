//! What the tiling of a map or a drawing may need beyond its polygons.

use penrose_mines::Tile;
use serde::{Deserialize, Serialize};

use super::plane::Polygon;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Extras {
    /// Each tile's place in its file, unless that is its own number throughout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sources: Option<Vec<u32>>,
    /// Every pair of neighbors, lower first and in order, where shared corners do not tell. The
    /// polygons are then not welded, and may overlap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub neighbors: Option<Vec<[Tile; 2]>>,
    /// The rings around what shows of each tile that has holes or lies partly under others, in the
    /// order of the tiles. Those of holes run clockwise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub visible: Vec<(Tile, Polygon)>,
}

impl Extras {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// How many numbers, pairs and points it holds.
    pub fn items(&self) -> usize {
        let points: usize = self.visible.iter().map(|(_, ring)| ring.len()).sum();
        points
            + self.sources.as_ref().map_or(0, Vec::len)
            + self.neighbors.as_ref().map_or(0, Vec::len)
    }

    /// The rings around what shows of a tile. Empty if all of it shows.
    pub fn visible_of(&self, tile: Tile) -> &[(Tile, Polygon)] {
        let first = self.visible.partition_point(|ring| ring.0 < tile);
        let count = self.visible[first..].partition_point(|ring| ring.0 == tile);
        &self.visible[first..][..count]
    }
}
