//! The duals of the eight Archimedean tilings that have more than one shape.

use super::archimedean::{self, Archimedean, Place};
use super::periodic::Periodic;
use crate::geometry::exact::{Point, Real, Root2, Root3};

pub const CAIRO: Laves<Root3> = Laves::dual_of(archimedean::SNUB_SQUARE);
pub const PRISMATIC: Laves<Root3> = Laves::dual_of(archimedean::ELONGATED_TRIANGULAR);
pub const FLORET: Laves<Root3> = Laves::dual_of(archimedean::SNUB_HEXAGONAL);
pub const DELTOIDAL: Laves<Root3> = Laves::dual_of(archimedean::RHOMBITRIHEXAGONAL).turned();
pub const RHOMBILLE: Laves<Root3> = Laves::dual_of(archimedean::TRIHEXAGONAL);
pub const TETRAKIS: Laves<Root2> = Laves::dual_of(archimedean::TRUNCATED_SQUARE).shifted([1; 4]);
pub const KISRHOMBILLE: Laves<Root3> = Laves::dual_of(archimedean::TRUNCATED_TRIHEXAGONAL);
pub const TRIAKIS: Laves<Root3> = Laves::dual_of(archimedean::TRUNCATED_HEXAGONAL).turned();

/// A shift or a turn brings a mirror that runs through tiles onto x = 0, in place of one that
/// runs along edges and so has no room for an odd tile.
pub struct Laves<R> {
    primal: Archimedean<R>,
    shift: Place,
    steps: u32,
}

impl<R: Real> Laves<R> {
    const fn dual_of(primal: Archimedean<R>) -> Self {
        Self {
            primal,
            shift: [0; 4],
            steps: 0,
        }
    }

    const fn shifted(self, shift: Place) -> Self {
        Self { shift, ..self }
    }

    const fn turned(self) -> Self {
        Self { steps: 1, ..self }
    }

    pub fn periodic(self) -> Periodic<R, true> {
        let primal = self.primal.periodic(self.shift);
        primal.dual(Point::unit(self.steps))
    }
}
