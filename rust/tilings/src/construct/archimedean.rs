//! The eleven tilings by regular polygons in which all vertices look alike.

use std::marker::PhantomData;

use super::periodic::Periodic;
use crate::geometry::exact::{Point, Real, Root2, Root3};
use crate::geometry::symmetry::Symmetry;

/// `[a, b, c, d]` is x = a + bθ, y = c + dθ, where θ is √3 or √2. Edges have length 2.
pub type Place = [i64; 4];

/// A regular polygon: its sides, one corner, the heading of the edge that leaves that corner (in
/// steps from east), and how many of the tiling's rotations, from none up, give a new tile of
/// the repeating cell.
struct Motif(u32, Place, u32, usize);

/// Motifs are listed by rising number of sides, which is also the order of the kinds.
pub struct Archimedean<R> {
    symmetry: Symmetry,
    translations: [Place; 2],
    motifs: &'static [Motif],
    /// Moves another center of the same symmetry to the origin.
    shift: Place,
    ring: PhantomData<R>,
}

const SQUARE_AT_ORIGIN: Motif = Motif(4, [-1, 0, -1, 0], 0, 1);
const HEXAGON_AT_ORIGIN: Motif = Motif(6, [-1, 0, 0, -1], 0, 1);
const DODECAGON_AT_ORIGIN: Motif = Motif(12, [-1, 0, -2, -1], 0, 1);

pub const TRIANGULAR: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(6),
    [[2, 0, 0, 0], [1, 0, 0, 1]],
    &[Motif(3, [0, 0, 0, 0], 0, 2)],
);
pub const SQUARE: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(4),
    [[2, 0, 0, 0], [0, 0, 2, 0]],
    &[SQUARE_AT_ORIGIN],
)
.shifted_for_even_counts([1, 0, 1, 0]);
pub const HEXAGONAL: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(6),
    [[3, 0, 0, 1], [0, 0, 0, 2]],
    &[HEXAGON_AT_ORIGIN],
);
pub const TRIHEXAGONAL: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(6),
    [[4, 0, 0, 0], [2, 0, 0, 2]],
    &[Motif(3, [-1, 0, 0, 1], 0, 2), HEXAGON_AT_ORIGIN],
);
pub const RHOMBITRIHEXAGONAL: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(6),
    [[3, 1, 1, 1], [0, 0, 2, 2]],
    &[
        Motif(3, [1, 0, 0, 1], 1, 2),
        Motif(4, [-1, 0, 0, 1], 0, 3),
        HEXAGON_AT_ORIGIN,
    ],
);
pub const TRUNCATED_SQUARE: Archimedean<Root2> = Archimedean::new(
    Symmetry::mirrored(4),
    [[2, 2, 0, 0], [0, 0, 2, 2]],
    &[
        Motif(4, [1, 1, 1, 0], 1, 1),
        Motif(8, [-1, 0, -1, -1], 0, 1),
    ],
);
pub const TRUNCATED_HEXAGONAL: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(6),
    [[3, 2, 2, 1], [0, 0, 4, 2]],
    &[Motif(3, [1, 0, 2, 1], 11, 2), DODECAGON_AT_ORIGIN],
);
pub const TRUNCATED_TRIHEXAGONAL: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(6),
    [[3, 3, 3, 1], [0, 0, 6, 2]],
    &[
        Motif(4, [-1, 0, 2, 1], 0, 3),
        Motif(6, [1, 0, 2, 1], 11, 2),
        DODECAGON_AT_ORIGIN,
    ],
);
pub const ELONGATED_TRIANGULAR: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(2),
    [[2, 0, 0, 0], [1, 0, 2, 1]],
    &[Motif(3, [-1, 0, 1, 0], 0, 2), SQUARE_AT_ORIGIN],
)
.shifted_for_even_counts([1, 0, 0, 0]);
pub const SNUB_SQUARE: Archimedean<Root3> = Archimedean::new(
    Symmetry::mirrored(2),
    [[1, 1, 1, 1], [-1, -1, 1, 1]],
    &[
        Motif(3, [-1, 0, 0, 0], 0, 2),
        Motif(3, [0, 0, 0, 1], 1, 2),
        Motif(4, [0, 0, 0, 1], 10, 1),
        Motif(4, [-1, 0, 0, 0], 2, 1),
    ],
);
pub const SNUB_HEXAGONAL: Archimedean<Root3> = Archimedean::new(
    Symmetry::chiral(6),
    [[5, 0, 0, 1], [1, 0, 0, 3]],
    &[
        Motif(3, [-1, 0, 0, 1], 0, 6),
        Motif(3, [1, 0, 0, 1], 0, 2),
        HEXAGON_AT_ORIGIN,
    ],
);

impl<R: Real> Archimedean<R> {
    const EAST: u32 = R::TURN / 4 * 3;

    const fn new(symmetry: Symmetry, translations: [Place; 2], motifs: &'static [Motif]) -> Self {
        Self {
            symmetry,
            translations,
            motifs,
            shift: [0; 4],
            ring: PhantomData,
        }
    }

    /// A symmetric board around a tile has an odd count, so even counts use another center.
    const fn shifted_for_even_counts(self, shift: Place) -> Self {
        Self { shift, ..self }
    }

    pub fn for_count(self, tiles: usize) -> Periodic<R, false> {
        self.periodic([self.shift, [0; 4]][tiles % 2])
    }

    fn point([a, b, c, d]: Place) -> Point<R> {
        let [x, y] = [(a, b), (c, d)].map(|(whole, part)| R::from(whole) + R::THETA * part.into());
        Point::unit(Self::EAST).scaled(x) + Point::unit(0).scaled(y)
    }

    pub(super) fn periodic(&self, shift: Place) -> Periodic<R, false> {
        let rotations = Symmetry::chiral(self.symmetry.fold).motions();
        let mut cell = Vec::new();
        for (kind, motifs) in (0..).zip(self.motifs.chunk_by(|a, b| a.0 == b.0)) {
            for &Motif(sides, start, heading, copies) in motifs {
                let edge =
                    |side| Point::unit(Self::EAST + heading + side * R::TURN / sides).scaled(2);
                let corner =
                    |index| Self::point(start) + Self::point(shift) + (0..index).map(edge).sum();
                let outline: Vec<_> = (0..sides).map(corner).collect();
                for rotation in &rotations[..copies] {
                    cell.push((kind, outline.iter().map(|&at| rotation.apply(at)).collect()));
                }
            }
        }
        Periodic {
            symmetry: self.symmetry,
            translations: self.translations.map(Self::point),
            cell,
        }
    }
}
