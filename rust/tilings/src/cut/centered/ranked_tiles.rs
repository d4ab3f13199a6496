//! The tiles around the origin, nearest first, with their corners matched.

use std::cmp::Ordering;
use std::f64::consts::PI;
use std::ops::Range;

use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

use super::corner_matching::Matcher;
use crate::construct::prototiles::{LaidOut, Layout, Placed, Prototiles};
use crate::construct::region::Region;
use crate::cut::large::interior::{Annulus, Hollow};
use crate::geometry::exact::{Point, Real};
use crate::geometry::mesh::Mesh;
use crate::geometry::symmetry::{Motion, Symmetry};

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
    fn tiles(&self, region: &Region, layout: &mut Layout<Self::Ring>) -> Result<()>;

    fn laid_out(&self, region: &Region, budget: &mut Budget) -> Result<LaidOut<Self::Ring>> {
        let mut layout = Layout::new(Self::CORNER_MULTIPLE, budget);
        self.tiles(region, &mut layout)?;
        Ok(layout.finish())
    }
}

pub struct Patch<R: Real> {
    /// All tiles but those of the hollow.
    pub mesh: Mesh,
    pub hollow: Option<Hollow<R>>,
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

impl<R: Real> Patch<R> {
    /// The fewest orbits, nearest first, that hold at least `tiles` tiles. Most of the nearest
    /// `core` of them go into the hollow.
    pub fn new<C: Construction<Ring = R>>(
        construction: &C,
        tiles: usize,
        core: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        // The radius only says how much to generate: any that is large enough gives this patch.
        let mut radius = ((tiles as f64 / PI).sqrt() + 2.0) * construction.mean_area().sqrt();
        loop {
            if let Some(patch) = Self::within(construction, tiles, core, radius, budget)? {
                return Ok(patch);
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
        let (prototiles, mut placed) = construction.laid_out(&region, budget)?;
        let annulus = Annulus::within(core, mean_area, &prototiles);
        let leaders = take_leaders::<C>(&mut placed, &prototiles, symmetry, &annulus, budget)?;
        let hollow = Hollow::new(&prototiles, mean_area, &motions, placed);
        let tiles = tiles.saturating_sub(hollow.as_ref().map_or(0, Hollow::len));
        let mut patch = Self {
            hollow,
            ..Self::empty(symmetry, tiles + motions.len())
        };
        // By Euler's formula, a tile with k corners brings (k - 2) / 2 vertices.
        let doubled = |leader: &Leader<R>| prototiles.of(leader.tile).outline.len() - 2;
        let expected = leaders.iter().map(doubled).sum::<usize>() / 2;
        let mut matcher = Matcher::new(&motions, expected + expected / 16);
        let mut rows = Vec::new();
        for leader in leaders {
            budget.spend(motions.len())?;
            let first = patch.anchors.len();
            rows.clear();
            rows.extend(prototiles.outline(leader.tile).map(|at| matcher.row(at)));
            for (index, motion) in motions.iter().enumerate() {
                let anchor = motion.apply(leader.anchor);
                if patch.anchors[first..].contains(&anchor) {
                    continue;
                }
                let mesh = &mut patch.mesh;
                let start = mesh.corners.len();
                mesh.corners
                    .extend(rows.iter().map(|&row| matcher.vertex(row, index)));
                if motion.flips {
                    mesh.corners[start..].reverse();
                }
                mesh.close_tile(prototiles.of(leader.tile).kind);
                patch.anchors.push(anchor);
                if let Some(hollow) = &mut patch.hollow {
                    hollow.keep(leader.tile, index);
                }
            }
            patch.close_orbit();
            if patch.anchors.len() >= tiles {
                let distance = leader.rank.0.approximate().sqrt() / C::CORNER_MULTIPLE as f64;
                patch.mesh.vertices = matcher.into_vertices(mean_area.sqrt().recip());
                return Ok((distance < radius).then_some(patch));
            }
        }
        Ok(None)
    }

    pub fn empty(symmetry: Symmetry, capacity: usize) -> Self {
        Self {
            mesh: Mesh::with_capacity(capacity),
            hollow: None,
            anchors: Vec::with_capacity(capacity),
            orbit_bounds: vec![0],
            symmetry,
        }
    }

    /// How many tiles the hollow has. Near the rim, a tile's rank is that much more than its number.
    pub fn set_aside(&self) -> usize {
        self.hollow.as_ref().map_or(0, Hollow::len)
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

/// Gives one tile of each orbit, nearest first, except that those of full orbits in the annulus
/// stay in `tiles`.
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
