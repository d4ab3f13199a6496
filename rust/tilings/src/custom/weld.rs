//! Turns loose polygons into a mesh with shared corners.

use rstar::primitives::GeomWithData;
use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::kinds::kind;
use super::outline::{check_simple, drop_repeats};
use super::spatial::{SpatialIndex, bounds_within};
use crate::mesh::Mesh;
use crate::plane::{Point, Polygon, approach, dot, edges, minus};
use penrose_mines::graph::MAX_NEIGHBORS;
use penrose_mines::{Budget, Result, ensure};

type Points = SpatialIndex<GeomWithData<Point, u32>>;

pub fn weld(polygons: &[Polygon], tolerance: f64, effort: &mut Effort) -> Result<Mesh> {
    let (mut points, mut owners, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::default());
    let mut number = |point: Point, owner| {
        // Whole numbers have only zeros in their low bits, which this hasher leans on.
        *numbers
            .entry(point.map(|value| value.to_bits().swap_bytes()))
            .or_insert_with(|| {
                points.push(point);
                owners.push(owner);
                points.len() as u32 - 1
            })
    };
    let mut outlines: Vec<Vec<u32>> = Vec::with_capacity(polygons.len());
    for (index, polygon) in polygons.iter().enumerate() {
        effort.budget.spend(polygon.len())?;
        outlines.push(polygon.iter().map(|&point| number(point, index)).collect());
    }
    let numbered = points
        .iter()
        .zip(0..)
        .map(|(&at, number)| GeomWithData::new(at, number));
    let tree = SpatialIndex::new(numbered.collect(), effort.budget)?;
    let leaders = leaders(&tree, &points, &owners, tolerance, effort.budget)?;

    let when = format!(" once points within {tolerance:.3e} are joined");
    let mut mesh = Mesh::with_capacity(polygons.len());
    let mut tiles_at = vec![0; points.len()];
    for (index, outline) in outlines.iter().enumerate() {
        let mut corners: Vec<u32> = outline
            .iter()
            .map(|&point| leaders[point as usize])
            .collect();
        drop_repeats(&mut corners, |a, b| a == b);
        let shape = |corners: &[u32]| -> Polygon {
            corners
                .iter()
                .map(|&corner| points[corner as usize])
                .collect()
        };
        let own = shape(&corners);

        // Each corner goes with its place along the outline: an edge, and how far along it.
        let mut placed: Vec<_> = corners
            .iter()
            .enumerate()
            .map(|(at, &corner)| (at, -1.0, corner))
            .collect();
        for near in tree.meeting(bounds_within(tolerance, &own)) {
            effort.spend(index, own.len())?;
            if leaders[near.data as usize] == near.data && !corners.contains(&near.data) {
                let approaches = edges(&own)
                    .map(|edge| approach(edge, *near.geom()))
                    .enumerate();
                let touching = approaches.filter(|&(_, (_, distance))| distance <= tolerance);
                let nearest = touching.min_by(|a, b| a.1.1.total_cmp(&b.1.1));
                placed.extend(nearest.map(|(edge, (along, _))| (edge, along, near.data)));
            }
        }
        placed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        let corners: Vec<u32> = placed.into_iter().map(|(_, _, corner)| corner).collect();
        let welded = shape(&corners);
        check_simple(index, &welded, &when)?;
        for &corner in &corners {
            tiles_at[corner as usize] += 1;
            check_crowd(index, tiles_at[corner as usize])?;
        }
        mesh.corners.extend(corners);
        mesh.close_tile(kind(&welded));
    }
    mesh.vertices = points;
    mesh.select(mesh.tiles(), effort.budget)
}

/// For each point, the first of those that a chain of short steps joins it to.
fn leaders(
    tree: &Points,
    points: &[Point],
    owners: &[usize],
    tolerance: f64,
    budget: &mut Budget,
) -> Result<Vec<u32>> {
    const NONE: u32 = u32::MAX;
    let (mut leaders, mut waiting) = (vec![NONE; points.len()], Vec::new());
    for first in 0..points.len() {
        if leaders[first] != NONE {
            continue;
        }
        leaders[first] = first as u32;
        waiting.push(first);
        while let Some(point) = waiting.pop() {
            budget.spend(1)?;
            let at = points[point];
            let is_close = |near: &&GeomWithData<Point, u32>| {
                let way = minus(*near.geom(), at);
                dot(way, way) <= tolerance * tolerance
            };
            // Twice as wide, so that rounding its sides loses no point.
            let around = bounds_within(2.0 * tolerance, &[at]);
            for (count, near) in tree.meeting(around).filter(is_close).enumerate() {
                // A polygon may bring a second point, meant to close it.
                check_crowd(owners[point], count / 2)?;
                if std::mem::replace(&mut leaders[near.data as usize], first as u32) == NONE {
                    waiting.push(near.data as usize);
                }
            }
        }
    }
    Ok(leaders)
}

fn check_crowd(polygon: usize, tiles: usize) -> Result<()> {
    ensure!(
        tiles <= MAX_NEIGHBORS + 1,
        "polygon {polygon} has more than {MAX_NEIGHBORS} neighbors, which is the most allowed"
    );
    Ok(())
}
