//! Numbers a board's tiles in reading order, which keeps neighbors close in memory.

use penrose_mines::{Budget, Graph, Result, Tile};

use crate::geometry::mesh::Mesh;

/// The tiles of a board, in their final order.
pub struct Numbered {
    pub mesh: Mesh,
    /// Only the builder for large boards finds the neighbors as it goes.
    pub graph: Option<Graph>,
    pub center_tile: Tile,
}

impl Numbered {
    /// Takes the tiles in `order` from a larger mesh. `None` if the `center` is not among them.
    pub fn select(
        mesh: &Mesh,
        order: &[Tile],
        center: Tile,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let mesh = mesh.select(order.iter().copied(), budget)?;
        let center = order.iter().position(|&tile| tile == center);
        Ok(center.map(|center| Self {
            mesh,
            graph: None,
            center_tile: center as Tile,
        }))
    }
}

/// Rises from top to bottom, then from left to right. Its lowest bits are the tile.
pub fn reading_key(height: i64, x: i32, tile: Tile) -> i128 {
    (-i128::from(height) << 64) + (i128::from(x) << 32) + i128::from(tile)
}

/// Sorts tiles by their [`reading_key`].
pub fn sorted(
    tiles: Vec<Tile>,
    key: impl Fn(Tile) -> i128,
    budget: &mut Budget,
) -> Result<Vec<Tile>> {
    let mut keys: Vec<i128> = tiles.into_iter().map(key).collect();
    budget.sort_by(&mut keys, Ord::cmp)?;
    Ok(keys.iter().map(|&key| key as Tile).collect())
}
