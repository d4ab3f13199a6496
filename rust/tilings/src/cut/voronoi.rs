//! Hands Voronoi cells to the cuts. Every cell has a shape of its own, so they cannot come through
//! a `Construction`.

use penrose_mines::rng::Rng;
use penrose_mines::{Budget, Result};
use spade::Triangulation;

use super::anywhere::pool::TilePool;
use super::anywhere::{self};
use super::centered::ranked_tiles::RankedTiles;
use super::centered::rim::tiles_needed;
use super::centered::{self};
use super::cutout::{Cutout, Shape};
use super::numbering::Numbered;
use crate::construct::voronoi::{
    Delaunay, Site, UNIT, circumcenter, corners, corners_around, norm, site, with_cells,
};
use crate::geometry::exact::{Point, RoundedPoint};
use crate::geometry::extent::Extent;
use crate::geometry::symmetry::Symmetry;

pub fn cut_out(cutout: &Cutout, budget: &mut Budget) -> Result<Option<Numbered>> {
    // Parts of a random plane that lie far apart have nothing to do with each other.
    let seed = match cutout.patch {
        0 => cutout.seed,
        patch => Rng::new(patch, cutout.seed).bits(),
    };
    if cutout.shape != Shape::Round {
        let pool = |sixteenths: Extent, budget: &mut Budget| {
            let extent = sixteenths.map(|half| (half / 16 + 1) * UNIT);
            with_cells(extent, seed, budget, |delaunay| {
                Some(pool_of(delaunay, extent))
            })
        };
        return anywhere::numbered(anywhere::choose(pool, cutout, budget)?, budget);
    }
    let tiles = tiles_needed(cutout.tiles);
    let extent = Extent {
        halves: [((tiles as i64 * 113 / 355).isqrt() + 2) * UNIT; 2],
        is_round: true,
    };
    let read = |delaunay: &Delaunay| nearest_cells(delaunay, extent, tiles);
    match with_cells(extent, seed, budget, read)? {
        Some(ranked) => centered::cut_ranked(ranked, cutout.tiles, budget),
        None => Ok(None),
    }
}

/// The `tiles` cells nearest the origin.
fn nearest_cells(delaunay: &Delaunay, extent: Extent, tiles: usize) -> Option<RankedTiles<i64>> {
    let inner = delaunay
        .vertices()
        .filter(|&vertex| extent.contains(site(vertex)));
    let mut nearest: Vec<_> = inner
        .map(|vertex| (norm(site(vertex)), vertex.fix()))
        .collect();
    nearest.sort_unstable();
    let mut ranked = RankedTiles::empty(Symmetry::NONE, tiles);
    ranked.mesh.vertices = corners(delaunay);
    for &(_, handle) in nearest.get(..tiles)? {
        let vertex = delaunay.vertex(handle);
        ranked.mesh.corners.extend(corners_around(vertex));
        ranked.mesh.close_tile(0);
        let [x, y] = site(vertex);
        ranked.anchors.push(Point::new(y, -x));
        ranked.close_orbit();
    }
    Some(ranked)
}

fn pool_of(delaunay: &Delaunay, extent: Extent) -> TilePool {
    let rounded = |[x, y]: Site| RoundedPoint {
        x: x as i32,
        y: y as i32,
    };
    let mut pool = TilePool::empty(extent, delaunay.num_vertices());
    pool.mesh.vertices = corners(delaunay);
    let centers = delaunay
        .inner_faces()
        .map(|face| circumcenter(face.vertices().map(site)));
    pool.points
        .extend([[0; 2]].into_iter().chain(centers).map(rounded));
    for vertex in delaunay
        .vertices()
        .filter(|&vertex| extent.contains(site(vertex)))
    {
        pool.mesh.corners.extend(corners_around(vertex));
        pool.close_tile(0, rounded(site(vertex)), site(vertex)[1]);
    }
    pool
}
