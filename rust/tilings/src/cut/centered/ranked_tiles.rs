//! The tiles around the origin, nearest first, with their corners matched.

use std::cmp::Ordering;
use std::f64::consts::PI;
use std::ops::Range;

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

use super::corner_matching::OrbitMatcher;
use crate::construct::Construction;
use crate::construct::prototiles::{Placed, Prototiles};
use crate::construct::region::Region;
use crate::cut::large::interior::{Annulus, Interior};
use crate::geometry::exact::{Point, Real};
use crate::geometry::mesh::Mesh;
use crate::geometry::symmetry::{Motion, Symmetry};

pub struct RankedTiles<R: Real> {
    /// All tiles but those of the interior.
    pub mesh: Mesh,
    pub interior: Option<Interior<R>>,
    /// An exact point in each tile, by which tiles are ranked.
    pub anchors: Vec<Point<R>>,
    orbit_bounds: Vec<u32>,
    pub symmetry: Symmetry,
}

/// The tile that stands for its orbit: the first of them in reading order.
struct Leader<R: Real> {
    /// Squared distances, the second to break ties, on the scale of the anchor.
    rank: (R, R),
    anchor: Point<R>,
    tile: Placed<R>,
}

impl<R: Real> RankedTiles<R> {
    /// The fewest orbits, nearest first, that hold at least `tiles` tiles. Most of the nearest
    /// `core` of them go into the interior.
    pub fn new<C: Construction<Ring = R>>(
        construction: &C,
        tiles: usize,
        core: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        // The radius only says how much to generate: any that is large enough gives the same tiles.
        let mut radius = ((tiles as f64 / PI).sqrt() + 2.0) * construction.mean_area().sqrt();
        loop {
            if let Some(ranked) = Self::within(construction, tiles, core, radius, budget)? {
                return Ok(ranked);
            }
            radius *= 1.1;
        }
    }

    fn within<C: Construction<Ring = R>>(
        construction: &C,
        tiles: usize,
        core: usize,
        radius: f64,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let symmetry = construction.symmetry();
        let motions = symmetry.motions();
        let (region, mean_area) = (Region::slice(radius, symmetry), construction.mean_area());
        let (prototiles, mut placed) = construction.placed_tiles(&region, budget)?;
        let annulus = Annulus::within(core, mean_area, &prototiles);
        let leaders = take_leaders::<C>(&mut placed, &prototiles, symmetry, &annulus, budget)?;
        let interior = Interior::new(&prototiles, mean_area, &motions, placed);
        let tiles = tiles.saturating_sub(interior.as_ref().map_or(0, Interior::len));
        let mut ranked = Self {
            interior,
            ..Self::empty(symmetry, tiles + motions.len())
        };
        // By Euler's formula, a tile with k corners brings (k - 2) / 2 vertices.
        let doubled = |leader: &Leader<R>| prototiles.of(leader.tile).outline.len() - 2;
        let expected = leaders.iter().map(doubled).sum::<usize>() / 2;
        let mut matcher = OrbitMatcher::new(&motions, expected + expected / 16);
        let mut rows = Vec::new();
        for leader in leaders {
            budget.spend(motions.len())?;
            let first = ranked.anchors.len();
            rows.clear();
            rows.extend(prototiles.outline(leader.tile).map(|at| matcher.row(at)));
            for (index, motion) in motions.iter().enumerate() {
                let anchor = motion.apply(leader.anchor);
                if ranked.anchors[first..].contains(&anchor) {
                    continue;
                }
                let mesh = &mut ranked.mesh;
                let start = mesh.corners.len();
                mesh.corners
                    .extend(rows.iter().map(|&row| matcher.vertex(row, index)));
                if motion.flips {
                    mesh.corners[start..].reverse();
                }
                mesh.close_tile(prototiles.of(leader.tile).kind);
                ranked.anchors.push(anchor);
                if let Some(interior) = &mut ranked.interior {
                    interior.keep(leader.tile, index);
                }
            }
            ranked.close_orbit();
            if ranked.anchors.len() >= tiles {
                let distance = leader.rank.0.approximate().sqrt() / C::CORNER_MULTIPLE as f64;
                ranked.mesh.vertices = matcher.into_vertices(mean_area.sqrt().recip());
                return Ok((distance < radius).then_some(ranked));
            }
        }
        Ok(None)
    }

    pub fn empty(symmetry: Symmetry, capacity: usize) -> Self {
        Self {
            mesh: Mesh::with_capacity(capacity),
            interior: None,
            anchors: Vec::with_capacity(capacity),
            orbit_bounds: vec![0],
            symmetry,
        }
    }

    /// How many tiles the interior has. Add this to the number of a tile near the rim to get its
    /// rank.
    pub fn set_aside(&self) -> usize {
        self.interior.as_ref().map_or(0, Interior::len)
    }

    /// Makes an orbit of the tiles added since the last one.
    pub fn close_orbit(&mut self) {
        self.orbit_bounds.push(self.anchors.len() as Tile);
    }

    /// The runs of tiles that symmetry maps onto each other.
    pub fn orbits(&self) -> impl Iterator<Item = Range<Tile>> {
        self.orbit_bounds.windows(2).map(|ends| ends[0]..ends[1])
    }
}

/// Takes one tile of each orbit out of `tiles`, and returns those, nearest first. The leaders of
/// full-size orbits within the annulus are left in `tiles` instead, for the interior.
fn take_leaders<C: Construction>(
    tiles: &mut Vec<Placed<C::Ring>>,
    prototiles: &Prototiles<C::Ring>,
    symmetry: Symmetry,
    annulus: &Annulus,
    budget: &mut Budget,
) -> Result<Vec<Leader<C::Ring>>> {
    let sideways = symmetry.sideways();
    let (mut leaders, mut staying) = (Vec::new(), 0);
    for index in 0..tiles.len() {
        budget.spend(1)?;
        let tile = tiles[index];
        let anchor = prototiles.anchor(tile);
        let against = |motion: &Motion<_>| anchor.reading_order(motion.apply(anchor));
        let order = sideways.iter().map(against).max().unwrap_or(Ordering::Less);
        if order.is_lt() && annulus.holds(anchor) {
            tiles[staying] = tile;
            staying += 1;
        } else if order.is_le() {
            let distance = if C::RANK_BY_CORNER {
                let corners = prototiles.outline(tile);
                let norms = corners.map(|corner| corner.scaled(prototiles.multiple).norm());
                norms.fold(0.into(), Ord::max)
            } else {
                anchor.norm()
            };
            let rank = (distance, anchor.norm());
            leaders.push(Leader { rank, anchor, tile });
        }
    }
    tiles.truncate(staying);
    tiles.shrink_to_fit();
    budget.sort_by(&mut leaders, |a, b| {
        a.rank
            .cmp(&b.rank)
            .then_with(|| a.anchor.reading_order(b.anchor))
    })?;
    Ok(leaders)
}
