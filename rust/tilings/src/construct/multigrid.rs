//! De Bruijn's dual method: families of evenly spaced lines, and a rhombus for each crossing.

use std::f64::consts::PI;
use std::marker::PhantomData;

use penrose_mines::Result;

use super::Construction;
use super::prototiles::Placer;
use super::region::Region;
use crate::geometry::exact::{Cubic, Golden, Point, Real, Root2, Root3};
use crate::geometry::symmetry::Symmetry;

const HALF: [i64; 2] = [1, 2];

/// Patches lie up to about this many edges from the center.
const WANDER: i64 = 1 << 14;

/// The two five-fold centers that Penrose's rhombs can have.
pub const P3: [Multigrid<Golden>; 2] = [Multigrid::new([1, 5], 2), Multigrid::new([2, 5], 2)];
pub const P3_TENFOLD: Multigrid<Golden> = Multigrid::new(HALF, 2);
pub const AMMANN_BEENKER: Multigrid<Root2> = Multigrid::new(HALF, 1);
pub const HEPTAGONAL: Multigrid<Cubic> = Multigrid::new(HALF, 2);
pub const DODECAGONAL: Multigrid<Root3> = Multigrid::new(HALF, 1);

/// There is a family for each pair of opposite unit vectors. Line `k` of the family with the
/// normal `e` is `x·e + offset / divisor = k`. Kinds run from the fattest rhombus to the thinnest.
#[derive(Clone, Copy)]
pub struct Multigrid<R> {
    offset: i64,
    divisor: i64,
    /// The steps between one family's normal and the next.
    stride: u32,
    /// See [`Self::turn`].
    is_turned: bool,
    patch: u64,
    ring: PhantomData<R>,
}

impl<R: Real> Multigrid<R> {
    const FAMILIES: u32 = R::TURN / 2;

    const fn new([offset, divisor]: [i64; 2], stride: u32) -> Self {
        Self {
            offset,
            divisor,
            stride,
            is_turned: divisor == 2,
            patch: 0,
            ring: PhantomData,
        }
    }

    pub fn at(self, patch: u64) -> Self {
        Self { patch, ..self }
    }

    /// Only lines at offset ½ look the same from both sides.
    fn is_centered(&self) -> bool {
        self.divisor == 2
    }

    /// What the whole tiling is multiplied by. Half a step brings a mirror that runs through
    /// tiles onto x = 0, in place of one that runs along edges and so has no room for an odd tile.
    fn turn(&self) -> Point<R> {
        Point::new(1, i64::from(self.is_turned))
    }

    /// The rhombi where two families cross. `second` is less than half a turn after `first`.
    fn crossings(
        &self,
        normals: &[Point<R>],
        [first, second]: [Point<R>; 2],
        region: &Region,
        kind: u8,
        placer: &mut Placer<R>,
    ) -> Result<()> {
        let turn = self.turn();
        let others = normals
            .iter()
            .filter(|&&normal| normal != first && normal != second);
        let span = sine(first, second);
        let others: Vec<_> = others
            .map(|&e| {
                let weights = [sine(e, second), sine(first, e), span];
                (e * turn, Quotient::new(weights, span * self.divisor.into()))
            })
            .collect();
        let (first, second) = (first * turn, second * turn);
        let outline = [Point::origin(), first, first + second, second].map(|at| at.scaled(-1));
        let rhombus = placer.prototile(kind, &outline);
        // Once the grid is scaled by `stretch`, each corner of a rhombus is half an edge or less
        // from the crossing in each family's direction. Those add up to `reach` at most.
        let (edge, families) = (turn.norm().approximate().sqrt(), f64::from(Self::FAMILIES));
        let (stretch, reach) = (
            edge * families / 2.0,
            edge / 2.0 / (PI / 2.0 / families).sin(),
        );
        let [[ax, ay], [bx, by]] = [first, second].map(|e| e.approximate().map(|v| v / edge));
        let steps =
            [[by, -bx], [-ay, ax]].map(|step| step.map(|v| v * stretch / (ax * by - ay * bx)));
        let offset = self.offset as f64 / self.divisor as f64;
        let middle = Point::of_patch(self.patch, WANDER);
        let start = [0, 1]
            .map(|axis| -offset * (steps[0][axis] + steps[1][axis]) - middle.approximate()[axis]);
        for [j, k] in region.lattice(start, steps, reach) {
            // The crossing's distances along both normals, times the divisor.
            let [a, b] = [j, k].map(|line| line * self.divisor - self.offset);
            let mut corner = first.scaled(j) + second.scaled(k) - middle;
            for (side, lines) in &others {
                corner = corner + side.scaled(lines.floor([a, b, self.offset]));
            }
            placer.place(rhombus, corner)?;
        }
        Ok(())
    }
}

impl<R: Real> Construction for Multigrid<R> {
    type Ring = R;
    const CORNER_MULTIPLE: usize = 4;

    fn symmetry(&self) -> Symmetry {
        let fold = if self.is_centered() {
            R::TURN
        } else {
            Self::FAMILIES
        };
        Symmetry::mirrored(fold).in_patch(self.patch)
    }

    /// With its other mirror upright, or else around its other center.
    fn rivals(&self) -> Vec<Self> {
        let offset = if self.is_centered() { 1 } else { 2 };
        vec![Self {
            offset,
            is_turned: false,
            ..*self
        }]
    }

    fn mean_area(&self) -> f64 {
        // A rhombus occurs in proportion to its area. The sines sum to a cotangent.
        let families = f64::from(Self::FAMILIES);
        families / 2.0 * (PI / 2.0 / families).tan() * self.turn().norm().approximate()
    }

    fn tiles(&self, region: &Region, placer: &mut Placer<Self::Ring>) -> Result<()> {
        let normals: Vec<_> = (0..Self::FAMILIES)
            .map(|j| Point::unit(j * self.stride))
            .collect();
        for (j, &first) in normals.iter().enumerate() {
            for (k, &second) in normals.iter().enumerate() {
                if sine(first, second) > R::from(0) {
                    let steps = j.abs_diff(k) as u32 * self.stride % Self::FAMILIES;
                    let kind = Self::FAMILIES / 2 - steps.min(Self::FAMILIES - steps);
                    self.crossings(&normals, [first, second], region, kind as u8, placer)?;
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

/// A weighted sum of three whole numbers, over a positive divisor.
struct Quotient<R> {
    weights: [R; 3],
    below: R,
    estimates: [f64; 3],
}

impl<R: Real> Quotient<R> {
    /// For the numbers that come here, an estimate is a thousand times closer than this.
    const DOUBT: f64 = 1e-6;
    /// Makes every estimate positive, so that dropping its fraction rounds it down.
    const LIFT: i64 = 1 << 20;

    fn new(weights: [R; 3], below: R) -> Self {
        Self {
            weights,
            below,
            estimates: weights.map(|weight| weight.approximate() / below.approximate()),
        }
    }

    /// Exact: floats answer only where they are far from any doubt.
    fn floor(&self, numbers: [i64; 3]) -> i64 {
        let terms = [0, 1, 2].map(|term| self.estimates[term] * numbers[term] as f64);
        let lifted = terms[0] + terms[1] + terms[2] + Self::LIFT as f64;
        let mut floor = lifted as i64 - Self::LIFT;
        if (Self::DOUBT..1.0 - Self::DOUBT).contains(&(lifted - (lifted as i64) as f64)) {
            return floor;
        }
        let [a, b, c] = [0, 1, 2].map(|term| self.weights[term] * numbers[term].into());
        while self.below * floor.into() > a + b + c {
            floor -= 1;
        }
        while self.below * (floor + 1).into() <= a + b + c {
            floor += 1;
        }
        floor
    }
}
