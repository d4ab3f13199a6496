//! Tilings whose polygons stay as they were drawn, with their neighbors listed beside them.

use penrose_mines::{Budget, Result, Tile, ensure};

use super::kinds::kind;
use super::outline::{Repeats, clean_all};
use super::weld::Unwelded;
use crate::geometry::mesh::Mesh;
use crate::geometry::plane::{Polygon, bounds, distance, signed_area};

/// The most corners in all the rings of one tile's visible part.
pub const MAX_VISIBLE_CORNERS: usize = 8000;

/// Checks that the extras fit the mesh, since they may come from a damaged file.
pub fn check_extras(mesh: &Mesh) -> Result<()> {
    let (tiles, extras) = (mesh.tiles(), &mesh.extras);
    let is_in_order = |all: &Vec<u32>| all.len() == tiles.len() && all.is_sorted_by(u32::lt);
    ensure!(
        extras.sources.as_ref().is_none_or(is_in_order),
        "the tiling's sources must be one for each tile, in ascending order"
    );
    let is_canonical = |pairs: &Vec<[Tile; 2]>| {
        pairs.is_sorted_by(|a, b| a < b) && pairs.iter().all(|[lower, upper]| lower < upper)
    };
    ensure!(
        extras.neighbors.as_ref().is_none_or(is_canonical),
        "the tiling's pairs of neighbors must be in ascending order"
    );
    let mut by_tile = extras.visible.chunk_by(|a, b| a.0 == b.0);
    ensure!(
        extras.visible.is_sorted_by_key(|ring| ring.0)
            && by_tile.all(|rings| tiles.contains(&rings[0].0) && fits(rings, mesh)),
        "the visible parts of the tiles do not fit their polygons"
    );
    Ok(())
}

fn fits(rings: &[(Tile, Polygon)], mesh: &Mesh) -> bool {
    let [low, high] = bounds(mesh.polygon(rings[0].0));
    let size = distance(high, low);
    let points = || rings.iter().flat_map(|(_, ring)| ring);
    let is_within = |value, axis: usize| (low[axis]..=high[axis]).contains(value);
    let area: f64 = rings.iter().map(|(_, ring)| signed_area(ring)).sum();
    rings.iter().all(|(_, ring)| ring.len() >= 3)
        && points().count() <= MAX_VISIBLE_CORNERS
        && points().all(|[x, y]| is_within(x, 0) && is_within(y, 1))
        && area > 1e-12 * size * size
}

/// A mesh of the polygons as they are. Only equal corners are shared.
pub fn unwelded(polygons: &[Polygon], budget: &mut Budget) -> Result<Mesh> {
    let outlines = clean_all(polygons, Repeats::Equal, budget)?;
    let mut mesh = Unwelded::new(&outlines, 0.0, budget)?.given;
    mesh.kinds = outlines.iter().map(|outline| kind(outline)).collect();
    Ok(mesh)
}
