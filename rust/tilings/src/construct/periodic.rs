//! Tilings that repeat one cell along two translations, and their duals.

use penrose_mines::Result;

use super::Construction;
use super::prototiles::Placer;
use super::region::Region;
use crate::geometry::exact::{Point, Real};
use crate::geometry::symmetry::Symmetry;

/// How many translations apart two tiles of a cell can be and still have a corner in common.
const CELL_SPAN: i64 = 3;

pub struct Periodic<R, const IS_DUAL: bool> {
    pub symmetry: Symmetry,
    /// The second is counter-clockwise from the first.
    pub translations: [Point<R>; 2],
    /// The kind and the corners of each tile.
    pub cell: Vec<(u8, Vec<Point<R>>)>,
}

impl<R: Real, const IS_DUAL: bool> Periodic<R, IS_DUAL> {
    /// A tile of kind 0 around each vertex, with its corners in the middle of the tiles that meet
    /// there, all multiplied by `turn`.
    pub fn dual(&self, turn: Point<R>) -> Periodic<R, true> {
        let shifts: Vec<_> = self.shifts([CELL_SPAN; 2]).collect();
        let mut vertices: Vec<Point<R>> = Vec::new();
        for &corner in self.cell.iter().flat_map(|tile| &tile.1) {
            if !vertices.iter().any(|&at| shifts.contains(&(corner - at))) {
                vertices.push(corner);
            }
        }
        let tile = |&vertex| {
            let middles = self.middles_around(vertex, &shifts);
            (0, middles.into_iter().map(|at| at * turn).collect())
        };
        Periodic {
            symmetry: self.symmetry,
            translations: self
                .translations
                .map(|step| step.scaled(Self::CORNER_MULTIPLE as i64) * turn),
            cell: vertices.iter().map(tile).collect(),
        }
    }

    /// The middles of the tiles at a vertex, counter-clockwise, times `CORNER_MULTIPLE`.
    fn middles_around(&self, vertex: Point<R>, shifts: &[Point<R>]) -> Vec<Point<R>> {
        // Each tile lies between the edge by which it leaves the vertex and the one it arrives by.
        let mut wedges = Vec::new();
        for (_, outline) in &self.cell {
            let sides = outline.len();
            for (index, &corner) in outline.iter().enumerate() {
                let shift = vertex - corner;
                if shifts.contains(&shift) {
                    let edges = [1, sides - 1].map(|step| outline[(index + step) % sides] - corner);
                    let total: Point<R> = outline.iter().map(|&at| at + shift).sum();
                    wedges.push((edges, total.scaled((Self::CORNER_MULTIPLE / sides) as i64)));
                }
            }
        }
        let in_turn = std::iter::successors(wedges.first(), |([_, arriving], _)| {
            wedges.iter().find(|([leaving, _], _)| leaving == arriving)
        });
        in_turn.take(wedges.len()).map(|wedge| wedge.1).collect()
    }

    /// The sums of up to this many of each translation, forward or back.
    fn shifts(&self, [firsts, seconds]: [i64; 2]) -> impl Iterator<Item = Point<R>> {
        let [first, second] = self.translations;
        (-firsts..=firsts).flat_map(move |j| {
            (-seconds..=seconds).map(move |k| first.scaled(j) + second.scaled(k))
        })
    }

    fn cell_area(&self) -> f64 {
        let [[ax, ay], [bx, by]] = self.translations.map(Point::approximate);
        ax * by - ay * bx
    }
}

impl<R: Real, const IS_DUAL: bool> Construction for Periodic<R, IS_DUAL> {
    type Ring = R;
    /// Only duals have pentagons, and only the others have more than six corners.
    const CORNER_MULTIPLE: usize = if IS_DUAL { 60 } else { 24 };
    const RANK_BY_CORNER: bool = IS_DUAL;

    fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// Moved by quarters of the translations, in each way that keeps the mirror. They are four
    /// times as large, so that those quarters are in the ring.
    fn rivals(&self) -> Vec<Self> {
        let [first, second] = self.translations;
        let mirror = self.symmetry.mirror;
        let lattice: Vec<_> = self
            .shifts([CELL_SPAN; 2])
            .map(|shift| shift.scaled(4))
            .collect();
        let moved = |shift: Point<R>| {
            let outline =
                |corners: &[Point<R>]| corners.iter().map(|at| at.scaled(4) + shift).collect();
            Self {
                symmetry: Symmetry { fold: 1, mirror },
                translations: self.translations.map(|step| step.scaled(4)),
                cell: self
                    .cell
                    .iter()
                    .map(|(kind, corners)| (*kind, outline(corners)))
                    .collect(),
            }
        };
        (0..4)
            .flat_map(|j| (0..4).map(move |k| [j, k]))
            .skip(1)
            // The opposite move gives the same boards, upside down.
            .filter(|quarters| *quarters <= quarters.map(|count| (4 - count) % 4))
            .map(|[j, k]| first.scaled(j) + second.scaled(k))
            .filter(|&shift| !mirror || lattice.contains(&(shift - shift.mirrored())))
            .map(moved)
            .collect()
    }

    fn mean_area(&self) -> f64 {
        self.cell_area() / self.cell.len() as f64
    }

    fn tiles(&self, region: &Region, placer: &mut Placer<Self::Ring>) -> Result<()> {
        let length = |point: Point<R>| point.norm().approximate().sqrt();
        let corners = self.cell.iter().flat_map(|tile| &tile.1);
        let reach = corners.map(|&at| length(at)).fold(0.0, f64::max);
        let [first, second] = self.translations;
        let steps = self.translations.map(Point::approximate);
        let prototiles: Vec<_> = (self.cell.iter())
            .map(|(kind, outline)| placer.prototile(*kind, outline))
            .collect();
        for [j, k] in region.lattice([0.0; 2], steps, reach) {
            let shift = first.scaled(j) + second.scaled(k);
            for &prototile in &prototiles {
                placer.place(prototile, shift)?;
            }
        }
        Ok(())
    }
}
