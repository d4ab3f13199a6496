//! Penrose's kites and darts, by subdividing their halves, the Robinson triangles.

use std::f64::consts::PI;

use penrose_mines::Result;

use super::Construction;
use super::prototiles::Placer;
use super::region::Region;
use crate::geometry::exact::{Golden, Point, Real};
use crate::geometry::symmetry::Symmetry;

type Corner = Point<Golden>;

/// Enough for the largest board. An even number leaves five kites, the sun, in the middle.
const GENERATIONS: u32 = 16;
/// For patches, a sun that is 14,000 edges wide in every direction. They lie within 10,000.
const PATCH_GENERATIONS: u32 = 20;
const WANDER: i64 = 2000;

const KITE: u8 = 0;
const DART: u8 = 1;

/// Long edges have length 1.
pub struct KiteAndDart {
    generations: u32,
    patch: u64,
}

impl KiteAndDart {
    pub fn at(patch: u64) -> Self {
        let generations = if patch == 0 {
            GENERATIONS
        } else {
            PATCH_GENERATIONS
        };
        Self { generations, patch }
    }
}

/// Splits half of a tile, which is cut along the axis from its 72° `tip` to its `tail`.
fn subdivide(
    (kind, [tip, wing, tail]): (u8, [Corner; 3]),
    generations: u32,
    long_edge: f64,
    region: &Region,
    placer: &mut Placer<Golden>,
) -> Result<()> {
    // All of the tile, its other half too, lies within one long edge of the tip.
    if !region.is_near(tip.approximate(), long_edge) {
        return Ok(());
    }
    if generations == 0 {
        // Each tile is placed once, by the half on the right of its axis.
        if ((tail - tip) * (wing - tip).mirrored()).leftward() > 0.into() {
            let other_wing = tip + (wing - tip) * Point::unit(2);
            placer.place_quadrilateral(kind, [tip, wing, tail, other_wing])?;
        }
        return Ok(());
    }
    let golden_cut = |from: Corner, to: Corner| from + (to - from).scaled(Golden::THETA - 1.into());
    let long_edge = long_edge * (Golden::THETA.approximate() - 1.0);
    let mut part = |kind, half| subdivide((kind, half), generations - 1, long_edge, region, placer);
    if kind == KITE {
        let (on_edge, on_axis) = (golden_cut(wing, tip), golden_cut(tip, tail));
        part(DART, [tip, on_axis, on_edge])?;
        part(KITE, [wing, on_edge, on_axis])?;
        part(KITE, [wing, tail, on_axis])
    } else {
        let on_edge = golden_cut(tip, wing);
        part(KITE, [tip, on_edge, tail])?;
        part(DART, [wing, tail, on_edge])
    }
}

impl Construction for KiteAndDart {
    type Ring = Golden;
    const CORNER_MULTIPLE: usize = 4;

    fn symmetry(&self) -> Symmetry {
        Symmetry::mirrored(5).in_patch(self.patch)
    }

    /// With five darts, the star, in the middle.
    fn rivals(&self) -> Vec<Self> {
        vec![Self {
            generations: self.generations + 1,
            ..*self
        }]
    }

    fn mean_area(&self) -> f64 {
        // A kite is φ times as large as a dart, and φ times as common.
        let (phi, kite) = (Golden::THETA.approximate(), (PI / 5.0).sin());
        (phi * kite + kite / phi) / (phi + 1.0)
    }

    fn tiles(&self, region: &Region, placer: &mut Placer<Self::Ring>) -> Result<()> {
        let tip = Point::origin() - Point::of_patch(self.patch, WANDER);
        let size = (0..self.generations).fold(Golden::from(1), |size, _| size * Golden::THETA);
        let spoke = |steps| tip + Point::unit(steps).scaled(size);
        for axis in (0..10).step_by(2) {
            for wing in [axis + 1, axis + 9] {
                let half = (KITE, [tip, spoke(wing), spoke(axis)]);
                subdivide(half, self.generations, size.approximate(), region, placer)?;
            }
        }
        Ok(())
    }
}
