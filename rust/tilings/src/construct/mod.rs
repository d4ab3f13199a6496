//! The mathematics of each family of tilings. A construction yields the exact polygons of an
//! endless tiling, and knows nothing of boards.

pub mod archimedean;
pub mod grid;
pub mod kite_and_dart;
pub mod laves;
pub mod monotile;
pub mod multigrid;
pub mod periodic;
pub mod pinwheel;
pub mod prototiles;
pub mod region;
pub mod voronoi;

use penrose_mines::{Budget, Result};
use prototiles::{PlacedTiles, Placer};
use region::Region;

use crate::geometry::exact::Real;
use crate::geometry::symmetry::Symmetry;

/// One endless tiling, centered on the origin.
pub trait Construction: Sized {
    type Ring: Real;

    /// A multiple of every tile's number of corners, so that their mean stays in the ring.
    const CORNER_MULTIPLE: usize;

    /// Whether a tile counts as being as far out as its farthest corner, not its middle. That keeps
    /// slender tiles from spiking the rim, but where sizes differ it leaves small ones dangling.
    const RANK_BY_CORNER: bool = true;

    fn symmetry(&self) -> Symmetry;

    /// The same tiling around other centers or at other angles, with the same mirror. A small
    /// rectangle is cut from whichever gives the tidiest rim.
    fn rivals(&self) -> Vec<Self> {
        Vec::new()
    }

    /// The mean area of a tile. Boards are scaled to make it 1.
    fn mean_area(&self) -> f64;

    /// Places each tile that meets the region, once. Other tiles do no harm.
    fn tiles(&self, region: &Region, placer: &mut Placer<Self::Ring>) -> Result<()>;

    fn placed_tiles(
        &self,
        region: &Region,
        budget: &mut Budget,
    ) -> Result<PlacedTiles<Self::Ring>> {
        let mut placer = Placer::new(Self::CORNER_MULTIPLE, budget);
        self.tiles(region, &mut placer)?;
        Ok(placer.finish())
    }
}
