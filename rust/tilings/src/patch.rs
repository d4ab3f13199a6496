//! The tiles around the origin, nearest first, with their corners matched.

use std::f64::consts::PI;
use std::ops::Range;

use crate::exact::{PackedPoint, Point, Real};
use crate::matching::Matcher;
use crate::mesh::Mesh;
use crate::region::Region;
use crate::symmetry::{Motion, Symmetry};
use penrose_mines::graph::Tile;
use penrose_mines::{Budget, Result};

/// Takes a tile's kind and its corners.
pub trait Emit<R>: FnMut(u8, &[Point<R>]) -> Result<()> {}

impl<R, F: FnMut(u8, &[Point<R>]) -> Result<()>> Emit<R> for F {}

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

    /// Gives the kind and the counter-clockwise corners of each tile that meets the region, once.
    /// Other tiles do no harm. Wherever a neighbor's corner can lie on an edge, that point must
    /// be listed as a corner too.
    fn tiles(&self, region: &Region, emit: impl Emit<Self::Ring>) -> Result<()>;
}

pub struct Patch<R> {
    pub mesh: Mesh,
    /// An exact point in each tile, by which tiles are ranked.
    pub anchors: Vec<Point<R>>,
    orbit_bounds: Vec<u32>,
    pub symmetry: Symmetry,
}

/// The tile that stands for its orbit: the first of them in reading order.
struct Leader<R> {
    /// Squared distances, the second to break ties, on the scale of the anchor.
    rank: (R, R),
    anchor: Point<R>,
    corners: Range<u32>,
    kind: u8,
}

impl<R: Real> Patch<R> {
    /// The fewest orbits, nearest first, that hold at least `tiles` tiles.
    pub fn new<C: Construction<Ring = R>>(
        construction: &C,
        tiles: usize,
        budget: &mut Budget,
    ) -> Result<Self> {
        // The radius only says how much to generate: any that is large enough gives this patch.
        let mut radius = ((tiles as f64 / PI).sqrt() + 2.0) * construction.mean_area().sqrt();
        loop {
            if let Some(patch) = Self::within(construction, tiles, radius, budget)? {
                return Ok(patch);
            }
            radius *= 1.1;
        }
    }

    fn within<C: Construction<Ring = R>>(
        construction: &C,
        tiles: usize,
        radius: f64,
        budget: &mut Budget,
    ) -> Result<Option<Self>> {
        let symmetry = construction.symmetry();
        let motions = symmetry.motions();
        let (leaders, corners) = leaders(
            construction,
            &Region::slice(radius, symmetry),
            &motions,
            budget,
        )?;
        let mut patch = Self::empty(symmetry, tiles + motions.len());
        // By Euler's formula, a tile with k corners brings (k - 2) / 2 vertices.
        let doubled = (corners.len() - 2 * leaders.len()) as u64 * (tiles / motions.len()) as u64;
        let expected = (doubled / (2 * leaders.len().max(1)) as u64) as usize;
        let mut matcher = Matcher::new(&motions, expected + expected / 16);
        let mut rows = Vec::new();
        for leader in leaders {
            budget.spend(motions.len())?;
            let first = patch.anchors.len();
            let outline = &corners[leader.corners.start as usize..leader.corners.end as usize];
            rows.clear();
            rows.extend(
                outline
                    .iter()
                    .map(|&corner| matcher.row(Point::unpack(corner))),
            );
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
                mesh.close_tile(leader.kind);
                patch.anchors.push(anchor);
            }
            patch.close_orbit();
            if patch.anchors.len() >= tiles {
                let distance = leader.rank.0.approximate().sqrt() / C::CORNER_MULTIPLE as f64;
                patch.mesh.vertices =
                    matcher.into_vertices(construction.mean_area().sqrt().recip());
                return Ok((distance < radius).then_some(patch));
            }
        }
        Ok(None)
    }

    pub fn empty(symmetry: Symmetry, capacity: usize) -> Self {
        Self {
            mesh: Mesh::with_capacity(capacity),
            anchors: Vec::with_capacity(capacity),
            orbit_bounds: vec![0],
            symmetry,
        }
    }
}

impl<R> Patch<R> {
    /// Makes an orbit of the tiles added since the last one.
    pub fn close_orbit(&mut self) {
        self.orbit_bounds.push(self.anchors.len() as Tile);
    }

    /// The runs of tiles that symmetry maps onto each other.
    pub fn orbits(&self) -> impl Iterator<Item = Range<Tile>> {
        self.orbit_bounds.windows(2).map(|ends| ends[0]..ends[1])
    }
}

/// One tile of each orbit in a region, nearest first, and the list that holds their corners.
type Leaders<R> = (Vec<Leader<R>>, Vec<PackedPoint<R>>);

fn leaders<R: Real, C: Construction<Ring = R>>(
    construction: &C,
    region: &Region,
    motions: &[Motion<R>],
    budget: &mut Budget,
) -> Result<Leaders<R>> {
    let (mut leaders, mut corners) = (Vec::new(), Vec::new());
    construction.tiles(region, |kind, outline: &[Point<R>]| {
        let total: Point<R> = outline.iter().copied().sum();
        let anchor = total.scaled((C::CORNER_MULTIPLE / outline.len()) as i64);
        if motions[1..]
            .iter()
            .all(|motion| anchor.reading_order(motion.apply(anchor)).is_le())
        {
            let norms = outline
                .iter()
                .map(|corner| corner.scaled(C::CORNER_MULTIPLE as i64).norm());
            let farthest = || norms.fold(R::from(0), R::max);
            let start = corners.len() as u32;
            corners.extend(outline.iter().map(|corner| corner.pack()));
            leaders.push(Leader {
                rank: (
                    if C::RANK_BY_CORNER {
                        farthest()
                    } else {
                        anchor.norm()
                    },
                    anchor.norm(),
                ),
                anchor,
                corners: start..corners.len() as u32,
                kind,
            });
        }
        budget.spend(1)
    })?;
    budget.sort_by(&mut leaders, |a, b| {
        a.rank
            .cmp(&b.rank)
            .then_with(|| a.anchor.reading_order(b.anchor))
    })?;
    Ok((leaders, corners))
}
