//! Users' own polygons, as other programs export them. This is the one place where floats decide
//! who touches whom: corners are joined within a tolerance, and from then on go by number.

mod effort;
mod kinds;
mod outline;
mod overlap;
mod spatial;
mod weld;

pub use kinds::KIND_NAMES;

use penrose_mines::graph::{Flaw, MAX_NEIGHBORS};
use penrose_mines::{Budget, Error, Graph, Result, Tile, ensure};

use crate::mesh::{MAX_TILES, Mesh};
use crate::plane::{Polygon, length, minus};
use effort::Effort;

const MAX_ROUNDS: usize = 3;

pub fn assemble(
    mut polygons: Vec<Polygon>,
    tolerance: Option<f64>,
    budget: &mut Budget,
) -> Result<(Mesh, Graph)> {
    let count = polygons.len();
    ensure!(
        (2..=MAX_TILES).contains(&count),
        "there must be from 2 to {MAX_TILES} polygons, not {count}"
    );
    let mut effort = Effort::new(&polygons, budget);
    let (mesh, tolerance) = join(&mut polygons, tolerance, &mut effort)?;
    let mesh = settle(mesh, polygons, tolerance, effort.budget)?;
    overlap::check(&mesh, tolerance, &mut effort)?;
    let graph = mesh
        .graph(budget)?
        .map_err(|flaw| of_polygons(flaw, tolerance))?;
    Ok((mesh, graph))
}

fn of_polygons(flaw: Flaw, tolerance: f64) -> Error {
    match flaw {
        Flaw::Crowded(tile, count) => Error::Invalid(format!(
            "polygon {tile} has {count} neighbors, and at most {MAX_NEIGHBORS} are allowed"
        )),
        Flaw::Apart(tile) => Error::Invalid(format!(
            "polygon {tile} is not connected to polygon 0; the tiles must form one piece, with \
             gaps no wider than the tolerance of {tolerance:.3e}"
        )),
        other => other.into(),
    }
}

/// Tidies the polygons, and returns their mesh and the tolerance that it was welded with.
fn join(polygons: &mut [Polygon], asked: Option<f64>, effort: &mut Effort) -> Result<(Mesh, f64)> {
    for (index, polygon) in polygons.iter_mut().enumerate() {
        outline::tidy(index, polygon, asked)?;
        effort.spend(index, polygon.len().pow(2))?;
    }
    let tolerance = outline::tolerance(polygons, asked)?;
    Ok((weld::weld(polygons, tolerance, effort)?, tolerance))
}

/// Files keep a mesh as its polygons, and join those with a tolerance of 0. Welding can leave
/// points so close that this would move them, so it is done here until nothing moves.
fn settle(
    mut mesh: Mesh,
    mut polygons: Vec<Polygon>,
    tolerance: f64,
    budget: &mut Budget,
) -> Result<Mesh> {
    let mut rounds = 0;
    while let Some(moved) = mesh.tiles().find(|&tile| {
        !mesh
            .polygon(tile)
            .eq(polygons[tile as usize].iter().copied())
    }) {
        rounds += 1;
        ensure!(
            rounds <= MAX_ROUNDS,
            "polygon {moved} has points that all but coincide, yet are further apart than the \
             tolerance of {tolerance:.3e}; use a larger one"
        );
        for (polygon, tile) in polygons.iter_mut().zip(mesh.tiles()) {
            *polygon = mesh.polygon(tile).collect();
        }
        let mut effort = Effort::new(&polygons, budget);
        (mesh, _) = join(&mut polygons, Some(0.0), &mut effort)?;
    }
    Ok(mesh)
}

/// The tile whose corners are on average nearest the middle of the bounding box.
pub fn center_tile(mesh: &Mesh) -> Tile {
    let bounds = rstar::AABB::from_points(&mesh.vertices);
    let middle = [0, 1].map(|axis| bounds.lower()[axis].midpoint(bounds.upper()[axis]));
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
