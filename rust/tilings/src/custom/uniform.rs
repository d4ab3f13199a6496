//! The uniform weld: joins everything within the tolerance, which suits nearly all polygons.
//!
//! Users' tilings depend on exactly what this returns. It may come to succeed on more, but where it
//! succeeds its result must never change.

use penrose_mines::{Budget, Graph, Result};

use super::outline::{Repeats, clean_all};
use super::tolerance::Tolerance;
use super::weld::{Contacts, Unwelded, Welded};
use crate::geometry::mesh::Mesh;
use crate::geometry::plane::Polygon;

const MAX_ROUNDS: usize = 4;

/// `None` if the result would be no tiling. Welding can leave points so close that a tolerance of 0
/// would move them, so that is applied until nothing moves.
pub fn join(
    polygons: &[Polygon],
    mut asked: Option<f64>,
    budget: &mut Budget,
) -> Result<Option<(Mesh, Graph)>> {
    let mut earlier: Option<Vec<Polygon>> = None;
    for _ in 0..MAX_ROUNDS {
        let Some((mut welded, moved)) =
            weld(earlier.as_deref().unwrap_or(polygons), asked, budget)?
        else {
            break;
        };
        if moved {
            (earlier, asked) = (Some(welded.mesh.polygons().collect()), Some(0.0));
            continue;
        }
        welded.find_overlaps(budget)?;
        if !welded.faults.is_empty() {
            break;
        }
        let mesh = welded.mesh.select(welded.mesh.tiles(), budget)?;
        return Ok(mesh.graph(budget)?.ok().map(|graph| (mesh, graph)));
    }
    Ok(None)
}

/// Also tells whether any outline changed.
fn weld(
    polygons: &[Polygon],
    asked: Option<f64>,
    budget: &mut Budget,
) -> Result<Option<(Welded, bool)>> {
    let outlines = clean_all(polygons, Repeats::Within(asked), budget)?;
    let tolerance = Tolerance::new(&outlines, asked)?;
    if tolerance.full >= tolerance.smallest_radius {
        return Ok(None);
    }
    let unwelded = Unwelded::new(&outlines, tolerance.blur, budget)?;
    drop(outlines);
    let reaches = vec![tolerance.full; unwelded.given.vertices.len()];
    let welded = unwelded.weld(&reaches, Contacts::Free, budget)?;
    let (before, after) = (&unwelded.given, &welded.mesh);
    let moved = before.corners != after.corners || before.offsets != after.offsets;
    Ok(welded.faults.is_empty().then_some((welded, moved)))
}
