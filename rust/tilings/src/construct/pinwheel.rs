//! Conway and Radin's pinwheel: a 1-2-√5 triangle splits into five like it.

use penrose_mines::Result;

use super::Construction;
use super::prototiles::Placer;
use super::region::Region;
use crate::geometry::exact::Point;
use crate::geometry::symmetry::Symmetry;

type Corner = Point<i64>;

/// Enough for the largest board.
const GENERATIONS: u32 = 10;
/// For patches, a triangle with legs of 15,625 and 31,250 tiles.
const PATCH_GENERATIONS: u32 = 12;
/// Patches lie within `WANDER` tiles of this place in it, up and to the left, which leaves room
/// for the largest board.
const HOME: [i64; 2] = [5000, 5000];
const WANDER: i64 = 2500;

/// One huge triangle fills the upper left quarter. Its mirror images complete a rhombus.
pub struct Pinwheel {
    patch: u64,
    quarter_turns: u32,
}

impl Pinwheel {
    pub fn at(patch: u64) -> Self {
        Self {
            patch,
            quarter_turns: 0,
        }
    }

    fn generations(&self) -> u32 {
        if self.patch == 0 {
            GENERATIONS
        } else {
            PATCH_GENERATIONS
        }
    }

    fn middle(&self) -> Corner {
        if self.patch == 0 {
            return Point::origin();
        }
        let tile = 5i64.pow(PATCH_GENERATIONS / 2);
        Point::new(HOME[0], HOME[1]).scaled(tile) + Point::of_patch(self.patch, WANDER * tile)
    }
}

/// Splits a triangle, given as its right angle and its two legs from there, each cut to the short
/// leg's length.
fn subdivide(
    [corner, long, short]: [Corner; 3],
    generations: u32,
    region: &Region,
    placer: &mut Placer<i64>,
) -> Result<()> {
    let middle = corner + long;
    if !region.is_near(middle.approximate(), (2.0 * long.norm() as f64).sqrt()) {
        return Ok(());
    }
    if generations == 0 {
        // Neighbors' corners can lie halfway along the long leg.
        let mut outline = [corner, middle, middle + long, corner + short];
        if (short * long.mirrored()).leftward() < 0 {
            outline.reverse();
        }
        return placer.place_quadrilateral(0, outline);
    }
    // The parts' legs run along the hypotenuse and across it, a fifth of its length at a time.
    let fifth = |of: Corner| Point::new(of.height() / 10, of.leftward() / 5);
    let (along, across) = (fifth(long + long - short), fifth(long + short + short));
    let (back, inward) = (along.scaled(-1), across.scaled(-1));
    let foot = corner + across + across;
    for part in [
        [foot, inward, back],
        [foot + along + along, along, inward],
        [corner + across, along, inward],
        [corner + across, along, across],
        [foot + along + along, back, inward],
    ] {
        subdivide(part, generations - 1, region, placer)?;
    }
    Ok(())
}

impl Construction for Pinwheel {
    type Ring = i64;
    const CORNER_MULTIPLE: usize = 4;

    fn symmetry(&self) -> Symmetry {
        Symmetry::mirrored(2).in_patch(self.patch)
    }

    fn rivals(&self) -> Vec<Self> {
        vec![Self {
            quarter_turns: 1,
            ..*self
        }]
    }

    fn mean_area(&self) -> f64 {
        f64::from(5u32.pow(self.generations()))
    }

    fn tiles(&self, region: &Region, placer: &mut Placer<Self::Ring>) -> Result<()> {
        // Each generation divides by 5 once, so every corner is a Gaussian integer.
        let [long, short] = [0, 1].map(|steps| {
            Point::unit(steps + self.quarter_turns).scaled(5i64.pow(self.generations()))
        });
        let corner = Point::origin() - self.middle();
        let needs_images = self.patch == 0 && region.is_whole;
        let quarters = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
        for &[up, left] in &quarters[..if needs_images { 4 } else { 1 }] {
            let triangle = [corner, long.scaled(up), short.scaled(left)];
            subdivide(triangle, self.generations(), region, placer)?;
        }
        Ok(())
    }
}
