//! De Bruijn's dual method: families of evenly spaced lines, and a rhombus for each crossing.

use std::f64::consts::PI;
use std::marker::PhantomData;

use crate::exact::{Cubic, Golden, Point, Real, Root2, Root3};
use crate::patch::{Construction, Emit, Region};
use crate::symmetry::Symmetry;
use penrose_mines::Result;

const HALF: [i64; 2] = [1, 2];

/// The two five-fold centers that Penrose's rhombs can have.
pub const P3: [Multigrid<Golden>; 2] = [Multigrid::new([1, 5], 2), Multigrid::new([2, 5], 2)];
pub const P3_TENFOLD: Multigrid<Golden> = Multigrid::new(HALF, 2);
pub const AMMANN_BEENKER: Multigrid<Root2> = Multigrid::new(HALF, 1);
pub const HEPTAGONAL: Multigrid<Cubic> = Multigrid::new(HALF, 2);
pub const DODECAGONAL: Multigrid<Root3> = Multigrid::new(HALF, 1);

/// There is a family for each pair of opposite unit vectors. Line `k` of the family with the
/// normal `e` is `x·e + offset / divisor = k`. Kinds run from the fattest rhombus to the thinnest.
pub struct Multigrid<R> {
    offset: i64,
    divisor: i64,
    /// The steps between one family's normal and the next.
    stride: u32,
    ring: PhantomData<R>,
}

impl<R: Real> Multigrid<R> {
    const FAMILIES: u32 = R::TURN / 2;

    const fn new([offset, divisor]: [i64; 2], stride: u32) -> Self {
        Self {
            offset,
            divisor,
            stride,
            ring: PhantomData,
        }
    }

    /// Only lines at offset ½ look the same from both sides.
    fn is_centered(&self) -> bool {
        self.divisor == 2
    }

    /// What the whole tiling is multiplied by. Half a step brings a mirror that runs through
    /// tiles onto x = 0, in place of one that runs along edges and so has no room for an odd tile.
    fn turn(&self) -> Point<R> {
        Point::new(1, i64::from(self.is_centered()))
    }

    /// The rhombi where two families cross. `second` is less than half a turn after `first`.
    fn crossings(
        &self,
        normals: &[Point<R>],
        [first, second]: [Point<R>; 2],
        region: &Region,
        mut emit: impl FnMut(&[Point<R>]) -> Result<()>,
    ) -> Result<()> {
        let turn = self.turn();
        let others = normals
            .iter()
            .filter(|&&normal| normal != first && normal != second);
        let others: Vec<_> = others
            .map(|&e| (e * turn, sine(e, second), sine(first, e)))
            .collect();
        let span = sine(first, second);
        let (first, second) = (first * turn, second * turn);
        // A rhombus lies within `FAMILIES` edges of its crossing, once that is scaled by `stretch`.
        let edge = turn.norm().approximate().sqrt();
        let reach = f64::from(Self::FAMILIES) * edge;
        let stretch = reach / 2.0;
        let lines = ((region.radius + reach) / stretch) as i64 + 2;
        let [[ax, ay], [bx, by]] = [first, second].map(|e| e.approximate().map(|v| v / edge));
        let scale = stretch / (ax * by - ay * bx) / self.divisor as f64;
        for j in -lines..=lines {
            for k in -lines..=lines {
                // The crossing's distances along both normals, times the divisor.
                let [a, b] = [j, k].map(|line| line * self.divisor - self.offset);
                let (p, q) = (a as f64 * scale, b as f64 * scale);
                if !region.is_near([p * by - q * ay, q * ax - p * bx], reach) {
                    continue;
                }
                let mut corner = first.scaled(j) + second.scaled(k);
                for &(side, along_first, along_second) in &others {
                    let distance = along_first * a.into()
                        + along_second * b.into()
                        + span * self.offset.into();
                    corner = corner + side.scaled(floor(distance, span * self.divisor.into()));
                }
                emit(&[
                    corner,
                    corner - first,
                    corner - first - second,
                    corner - second,
                ])?;
            }
        }
        Ok(())
    }
}

impl<R: Real> Construction for Multigrid<R> {
    type Ring = R;
    const CORNER_MULTIPLE: usize = 4;

    fn symmetry(&self) -> Symmetry {
        Symmetry::mirrored(if self.is_centered() {
            R::TURN
        } else {
            Self::FAMILIES
        })
    }

    fn mean_area(&self) -> f64 {
        // A rhombus occurs in proportion to its area. The sines sum to a cotangent.
        let families = f64::from(Self::FAMILIES);
        families / 2.0 * (PI / 2.0 / families).tan() * self.turn().norm().approximate()
    }

    fn tiles(&self, region: &Region, mut emit: impl Emit<Self::Ring>) -> Result<()> {
        let normals: Vec<_> = (0..Self::FAMILIES)
            .map(|j| Point::unit(j * self.stride))
            .collect();
        for (j, &first) in normals.iter().enumerate() {
            for (k, &second) in normals.iter().enumerate() {
                if sine(first, second) > R::from(0) {
                    let steps = j.abs_diff(k) as u32 * self.stride % Self::FAMILIES;
                    let kind = Self::FAMILIES / 2 - steps.min(Self::FAMILIES - steps);
                    self.crossings(&normals, [first, second], region, |rhombus| {
                        emit(kind as u8, rhombus)
                    })?;
                }
            }
        }
        Ok(())
    }
}

/// The sine of the angle between two unit vectors, in units of the sine of one step.
fn sine<R: Real>(from: Point<R>, to: Point<R>) -> R {
    (to * from.mirrored()).leftward()
}

/// The exact floor of a quotient, for a positive `below`. The float is only a first guess.
fn floor<R: Real>(above: R, below: R) -> i64 {
    let mut floor = (above.approximate() / below.approximate()).floor() as i64;
    while below * floor.into() > above {
        floor -= 1;
    }
    while below * (floor + 1).into() <= above {
        floor += 1;
    }
    floor
}
