//! Rotations about the origin, and the mirror x = 0.

use super::exact::{Point, Real};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    /// The order of the rotation: 1 for none.
    pub fold: u32,
    pub mirror: bool,
}

/// One rotation, after the mirror if `flips`.
#[derive(Clone, Copy)]
pub struct Motion<R> {
    rotation: Point<R>,
    pub flips: bool,
}

impl Symmetry {
    pub const NONE: Self = Self::chiral(1);

    pub const fn mirrored(fold: u32) -> Self {
        Self { fold, mirror: true }
    }

    pub const fn chiral(fold: u32) -> Self {
        Self {
            fold,
            mirror: false,
        }
    }

    /// Only patch 0 lies at the center of symmetry.
    pub const fn in_patch(self, patch: u64) -> Self {
        if patch == 0 { self } else { Self::NONE }
    }

    /// Every motion of the group, the identity first.
    pub fn motions<R: Real>(self) -> Vec<Motion<R>> {
        let rotations = (0..self.fold).map(|turn| Point::unit(turn * R::TURN / self.fold));
        let both =
            rotations.flat_map(|rotation| [false, true].map(|flips| Motion { rotation, flips }));
        both.filter(|motion| self.mirror || !motion.flips).collect()
    }

    /// The motions to the slices on both sides of the first. A point that comes before its images
    /// under these in reading order comes before all of its images.
    pub fn sideways<R: Real>(self) -> Vec<Motion<R>> {
        let step = R::TURN / self.fold;
        let turns = match (self.mirror, self.fold) {
            (false, 1) => vec![],
            (false, _) => vec![step, R::TURN - step],
            (true, _) => vec![0, step],
        };
        let motion = |steps| Motion {
            rotation: Point::unit(steps),
            flips: self.mirror,
        };
        turns.into_iter().map(motion).collect()
    }

    /// The groups with the same mirror and as many rotations or fewer, largest first.
    pub fn subgroups(self) -> impl Iterator<Item = Self> {
        let folds = (1..=self.fold)
            .rev()
            .filter(move |&fold| self.fold.is_multiple_of(fold));
        folds.map(move |fold| Self { fold, ..self })
    }
}

impl<R: Real> Motion<R> {
    /// The same in floats, as the images of (1, 0) and (0, 1).
    pub fn approximate(&self) -> [[f64; 2]; 2] {
        let [x, y] = self.rotation.approximate();
        [if self.flips { [-y, x] } else { [y, -x] }, [x, y]]
    }

    #[inline]
    pub fn apply(&self, point: Point<R>) -> Point<R> {
        self.rotation * if self.flips { point.mirrored() } else { point }
    }
}
