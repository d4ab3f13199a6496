//! Welds users' own polygons into a mesh, and restores a stored one.
//!
//! This is the one place where floats decide who touches whom: corners are joined within a
//! tolerance, and from then on go by number. A custom tiling is stored as its welded polygons and
//! opened by welding them again with a tolerance of 0, so that weld must never change.

mod adaptive;
pub mod as_drawn;
mod effort;
pub mod faults;
mod kinds;
pub mod outline;
pub mod point_index;
pub mod predicates;
mod sweep_line;
pub mod tolerance;
pub mod uniform;
mod weld;

pub(crate) use kinds::KIND_NAMES;
use penrose_mines::{Budget, Error, Graph, Result, Tile, ensure};

use crate::geometry::mesh::{MAX_TILES, Mesh};
use crate::geometry::plane::{Polygon, bounds, length, midpoint, minus};

const MAX_ROUNDS: usize = 6;

/// Tries the [`uniform`] weld, and then the adaptive one. Returns only a mesh that a weld with a
/// tolerance of 0 leaves unchanged, since that is how it is opened once stored.
pub(crate) fn assemble(
    mut polygons: Vec<Polygon>,
    mut tolerance: Option<f64>,
    budget: &mut Budget,
) -> Result<(Mesh, Graph)> {
    check_count(polygons.len())?;
    let mut rounds = 0;
    loop {
        match uniform::join(&polygons, tolerance, budget) {
            Ok(Some(joined)) => return Ok(joined),
            // The adaptive weld either succeeds, or finds the true cause.
            Ok(None) | Err(Error::Invalid(_)) => {}
            Err(stopped) => return Err(stopped),
        }
        let (mesh, graph) = adaptive::join(&polygons, tolerance, budget)?;
        let is_kept = |tile| {
            mesh.polygon(tile)
                .eq(polygons[tile as usize].iter().copied())
        };
        let moved = mesh.tiles().find(|&tile| !is_kept(tile));
        if moved.is_none() && tolerance == Some(0.0) {
            return Ok((mesh, graph));
        }
        rounds += 1;
        ensure!(
            rounds <= MAX_ROUNDS,
            "polygon {} has points that all but coincide; use a larger tolerance",
            moved.unwrap_or(0)
        );
        (polygons, tolerance) = (mesh.polygons().collect(), Some(0.0));
    }
}

/// Rebuilds the neighbors of a stored mesh, and checks it, since the file may be damaged.
pub(crate) fn restore(stored: &Mesh, budget: &mut Budget) -> Result<(Mesh, Graph)> {
    let polygons: Vec<Polygon> = stored.polygons().collect();
    let (mut mesh, graph) = match &stored.extras.neighbors {
        Some(pairs) => {
            check_count(polygons.len())?;
            let graph =
                Graph::from_pairs(polygons.len(), pairs.iter().copied(), Error::from, budget)?;
            (as_drawn::unwelded(&polygons, budget)?, graph)
        }
        None => assemble(polygons, Some(0.0), budget)?,
    };
    mesh.extras = stored.extras.clone();
    as_drawn::check_extras(&mesh)?;
    Ok((mesh, graph))
}

fn check_count(count: usize) -> Result<()> {
    ensure!(
        (2..=MAX_TILES).contains(&count),
        "there must be from 2 to {MAX_TILES} polygons, not {count}"
    );
    Ok(())
}

/// The tile whose corners are on average nearest the middle of the bounding box.
pub(crate) fn center_tile(mesh: &Mesh) -> Tile {
    let middle = midpoint(bounds(mesh.vertices.iter().copied()));
    let distance = |tile| {
        let offsets = mesh.polygon(tile).map(|corner| minus(corner, middle));
        let sum = offsets.fold([0.0; 2], |sum, offset| {
            [sum[0] + offset[0], sum[1] + offset[1]]
        });
        length(sum) / mesh.corners_of(tile).len() as f64
    };
    mesh.tiles()
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        .unwrap_or(0)
}
