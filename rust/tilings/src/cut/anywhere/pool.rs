//! The tiles that a cut chooses from: all of a region, in no order, with coordinates in fixed
//! point.
//!
//! A pool uses no symmetry, and leaves the ranking to the cut. It holds more tiles than the cut
//! needs, and how many more depends on floats, so a cut checks that all it looks at lies within the
//! `extent`.

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};
use rustc_hash::FxHashMap;

use crate::construct::Construction;
use crate::construct::region::Region;
use crate::cut::large::interior::{Annulus, Interior};
use crate::geometry::exact::{Point, Real, RoundedPoint};
use crate::geometry::extent::Extent;
use crate::geometry::mesh::Mesh;
use crate::geometry::symmetry::Symmetry;

pub struct TilePool {
    pub mesh: Mesh,
    /// Where each vertex is.
    pub points: Vec<RoundedPoint>,
    /// The middle of each tile.
    pub middles: Vec<RoundedPoint>,
    /// The height of each middle, much more finely, for the reading order.
    pub heights: Vec<i64>,
    /// The tiles that have the origin inside or on their edge. Empty for Voronoi cells, where the
    /// nearest middle decides that.
    pub at_origin: Vec<Tile>,
    /// Every tile whose middle lies within this is in the pool, or set aside.
    pub extent: Extent,
    /// See [`Construction::RANK_BY_CORNER`].
    pub rank_by_corner: bool,
    pub mirror: bool,
    /// How many more tiles there are in a large board's interior.
    pub set_aside: usize,
}

impl TilePool {
    /// The `extent` is in sixteenths of the side of a square with a tile's mean area.
    pub fn new<C: Construction>(
        construction: &C,
        extent: Extent,
        budget: &mut Budget,
    ) -> Result<Self> {
        Ok(Self::with_interior(construction, extent, 0, budget)?.0)
    }

    /// Sets most of the nearest `core` tiles aside.
    pub fn with_interior<C: Construction>(
        construction: &C,
        extent: Extent,
        core: usize,
        budget: &mut Budget,
    ) -> Result<(Self, Option<Interior<C::Ring>>)> {
        let side = construction.mean_area().sqrt();
        let halves = extent.halves.map(|half| half as f64 * side / 16.0);
        let region = if extent.is_round {
            Region::slice(halves[0], Symmetry::NONE)
        } else {
            Region::rectangle(halves)
        };
        let (prototiles, mut inside) = construction.placed_tiles(&region, budget)?;
        let annulus = Annulus::within(core, construction.mean_area(), &prototiles);
        let is_kept = |tile: &mut _| !annulus.holds(prototiles.anchor(*tile));
        let kept: Vec<_> = match core {
            0 => std::mem::take(&mut inside),
            _ => inside.extract_if(.., is_kept).collect(),
        };
        let set_aside = inside.len();
        let identity = Symmetry::NONE.motions();
        let mut interior = Interior::new(&prototiles, construction.mean_area(), &identity, inside);
        let capacity =
            (extent.map(|half| half + 4).area() as usize / 256).saturating_sub(set_aside);
        let scale = side / 16.0 * Point::<C::Ring>::ROUNDED_UNIT;
        let mut pool = Self {
            rank_by_corner: C::RANK_BY_CORNER,
            mirror: construction.symmetry().mirror,
            set_aside,
            // One less, since points are rounded toward the origin.
            ..Self::empty(
                extent.map(|half| (half as f64 * scale) as i64 - 1),
                capacity,
            )
        };
        let mut numbers = FxHashMap::default();
        let mut outline = Vec::new();
        for tile in kept {
            budget.spend(1)?;
            let (middle, height) = middle_of::<C>(prototiles.anchor(tile));
            if !pool.extent.contains(middle.wide()) {
                continue;
            }
            outline.clear();
            outline.extend(prototiles.outline(tile));
            if numbers.is_empty() {
                // Sized by Euler's formula, since growing a large hash map cannot be interrupted.
                numbers.reserve(capacity * (outline.len() - 2) / 2);
            }
            let mut sides = 0;
            for &corner in &outline {
                let rounded = RoundedPoint::from_fixed(corner.fixed());
                sides |= rounded.sides();
                let number = numbers.entry(rounded).or_insert_with(|| {
                    let vertex = corner.approximate().map(|v| v * side.recip());
                    pool.mesh.vertices.push(vertex);
                    pool.points.push(rounded);
                    pool.points.len() as u32 - 1
                });
                pool.mesh.corners.push(*number);
            }
            if sides == RoundedPoint::ALL_SIDES && covers_origin(&outline) {
                pool.at_origin.push(pool.middles.len() as Tile);
            }
            pool.close_tile(prototiles.of(tile).kind, middle, height);
            if let Some(interior) = &mut interior {
                interior.keep(tile, 0);
            }
        }
        Ok((pool, interior))
    }

    /// For tiles that are ranked by their corners, and have no mirror.
    pub fn empty(extent: Extent, capacity: usize) -> Self {
        Self {
            mesh: Mesh::with_capacity(capacity),
            points: Vec::with_capacity(capacity),
            middles: Vec::with_capacity(capacity),
            heights: Vec::with_capacity(capacity),
            at_origin: Vec::new(),
            extent,
            rank_by_corner: true,
            mirror: false,
            set_aside: 0,
        }
    }

    /// Makes a tile of the corners pushed since the last one.
    pub fn close_tile(&mut self, kind: u8, middle: RoundedPoint, height: i64) {
        self.mesh.close_tile(kind);
        self.middles.push(middle);
        self.heights.push(height);
    }

    pub fn outline(&self, tile: Tile) -> impl Iterator<Item = RoundedPoint> {
        let corners = self.mesh.corners_of(tile).iter();
        corners.map(|&corner| self.points[corner as usize])
    }

    /// A tile's edges, counter-clockwise, each from one vertex to another.
    pub fn edges(&self, tile: Tile) -> impl Iterator<Item = (u32, u32)> + Clone {
        let corners = self.mesh.corners_of(tile);
        let ends = corners[1..].iter().chain(&corners[..1]);
        corners.iter().copied().zip(ends.copied())
    }

    pub fn length(&self, edge: (u32, u32)) -> i64 {
        let [[ax, ay], [bx, by]] = self.ends(edge);
        ((ax - bx).pow(2) + (ay - by).pow(2)).isqrt()
    }

    /// Whether the corner between two edges in a row is under 50°.
    pub fn is_sharp(&self, edges: [(u32, u32); 2]) -> bool {
        let [[px, py], [qx, qy]] = edges.map(|edge| {
            let [[ax, ay], [bx, by]] = self.ends(edge);
            [bx - ax, by - ay]
        });
        let (sine, cosine) = (px * qy - py * qx, -px * qx - py * qy);
        sine > 0 && 5 * sine < 6 * cosine
    }

    pub fn area(&self, tile: Tile) -> i64 {
        let ends = self.edges(tile).map(|edge| self.ends(edge));
        ends.map(|[[ax, ay], [bx, by]]| (ax - bx) * (ay + by))
            .sum::<i64>()
            / 2
    }

    fn ends(&self, (from, to): (u32, u32)) -> [[i64; 2]; 2] {
        [from, to].map(|end| self.points[end as usize].wide())
    }
}

/// A tile's entries in [`TilePool::middles`] and [`TilePool::heights`].
pub fn middle_of<C: Construction>(anchor: Point<C::Ring>) -> (RoundedPoint, i64) {
    let fine = anchor.fixed();
    let middle = RoundedPoint::from_fixed(fine.map(|sum| sum / C::CORNER_MULTIPLE as i64));
    (middle, fine[1])
}

/// Whether the origin is inside the outline or on it. Counts the crossings of a ray to the left.
fn covers_origin<R: Real>(outline: &[Point<R>]) -> bool {
    let zero = R::from(0);
    let mut is_inside = false;
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let turn = to * from.mirrored();
        if turn.leftward() == zero && turn.height() <= zero {
            return true;
        }
        let descends = from.height() > zero;
        is_inside ^= descends != (to.height() > zero) && descends == (turn.leftward() > zero);
    }
    is_inside
}
