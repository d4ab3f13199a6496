//! The inside of a large round board. Any cut takes all of it, so its tiles are set aside, and
//! only the others are ranked and matched.

use std::f64::consts::PI;
use std::ops::Range;

use crate::exact::{Point, Real};
use crate::layout::{Placed, Prototiles};
use crate::plane::dot;
use crate::symmetry::Motion;
use penrose_mines::Tile;

/// A smaller board has too little inside to gain by it.
pub const FEWEST_TILES: usize = 2000;
/// The tiles within this many tile widths of the origin are kept, to find the middle one among.
const ISLAND: f64 = 4.0;

/// Which tiles to set aside. That makes no difference to the board, so floats will do.
pub struct Annulus(Range<f64>);

impl Annulus {
    /// For a cut that is sure to take the nearest `core` tiles. It stays clear of their rim, and
    /// for 0 it is empty.
    pub fn within<R: Real>(core: usize, mean_area: f64, prototiles: &Prototiles<R>) -> Self {
        if core == 0 {
            return Self(0.0..0.0);
        }
        let (side, reach) = (mean_area.sqrt(), prototiles.reach());
        let inner = ISLAND * side + 2.0 * reach;
        let outer = (core as f64 / PI).sqrt() * side - 3.0 * reach;
        let squared = |radius: f64| (radius.max(0.0) * prototiles.multiple as f64).powi(2);
        Self(squared(inner)..squared(outer))
    }

    pub fn holds<R: Real>(&self, anchor: Point<R>) -> bool {
        let at = anchor.approximate();
        self.0.contains(&dot(at, at))
    }
}

pub struct Hollow<R: Real> {
    /// The [images](Prototiles::images) of the construction's prototiles.
    pub prototiles: Prototiles<R>,
    pub mean_area: f64,
    motions: Vec<Motion<R>>,
    /// The same in floats.
    rough_motions: Vec<[[f64; 2]; 2]>,
    /// The tiles set aside are these under every motion.
    leaders: Vec<Placed<R>>,
    /// The other tiles, in the order of their mesh.
    kept: Vec<Placed<R>>,
}

/// Names a tile: its lowest bits are a motion, or [`KEPT`], and the rest is an index. The largest
/// board has fewer than 2²¹ tiles, and no group has more than 28 motions.
pub type Handle = u32;
pub const HANDLE_BITS: u32 = 26;
const MOTION_BITS: u32 = 5;
const KEPT: u32 = (1 << MOTION_BITS) - 1;

impl<R: Real> Hollow<R> {
    /// `None` if no tile was set aside.
    pub fn new(
        prototiles: &Prototiles<R>,
        mean_area: f64,
        motions: &[Motion<R>],
        leaders: Vec<Placed<R>>,
    ) -> Option<Self> {
        (!leaders.is_empty()).then(|| Self {
            prototiles: prototiles.images(motions),
            mean_area,
            motions: motions.to_vec(),
            rough_motions: motions.iter().map(Motion::approximate).collect(),
            leaders,
            kept: Vec::new(),
        })
    }

    pub fn len(&self) -> usize {
        self.leaders.len() * self.motions.len()
    }

    /// Notes which tile the mesh has next.
    pub fn keep(&mut self, leader: Placed<R>, motion: usize) {
        let (prototile, shift) = self.image(leader, motion);
        self.kept.push(Placed::new(prototile as u32, shift));
    }

    /// Of a tile of the mesh.
    pub fn handle(tile: Tile) -> Handle {
        tile << MOTION_BITS | KEPT
    }

    /// Of a tile of the mesh.
    pub fn middle(&self, tile: Tile) -> [f64; 2] {
        self.middle_of(self.kept[tile as usize])
    }

    /// Of the tiles set aside, and of some `others` of the mesh.
    pub fn middles(&self, others: &[Tile]) -> impl Iterator<Item = (Handle, [f64; 2])> {
        let inside = (0..)
            .zip(&self.leaders)
            .flat_map(|(index, &leader): (u32, _)| {
                let mut first = leader;
                first.prototile *= self.motions.len() as u32;
                let [x, y] = self.middle_of(first);
                (0..)
                    .zip(&self.rough_motions)
                    .map(move |(motion, [right, up])| {
                        let middle = [0, 1].map(|axis| x * right[axis] + y * up[axis]);
                        (index << MOTION_BITS | motion, middle)
                    })
            });
        inside.chain(
            others
                .iter()
                .map(|&tile| (Self::handle(tile), self.middle(tile))),
        )
    }

    /// Its prototile and its shift.
    #[inline(always)]
    pub fn tile(&self, handle: Handle) -> (usize, Point<R>) {
        let index = (handle >> MOTION_BITS) as usize;
        match handle & KEPT {
            KEPT => (
                self.kept[index].prototile as usize,
                self.kept[index].shift(),
            ),
            motion => self.image(self.leaders[index], motion as usize),
        }
    }

    #[inline(always)]
    fn image(&self, leader: Placed<R>, motion: usize) -> (usize, Point<R>) {
        let prototile = leader.prototile as usize * self.motions.len() + motion;
        match &self.motions[..] {
            [_] => (prototile, leader.shift()),
            motions => (prototile, motions[motion].apply(leader.shift())),
        }
    }

    fn middle_of(&self, tile: Placed<R>) -> [f64; 2] {
        let shrink = (self.prototiles.multiple as f64).recip();
        self.prototiles
            .anchor(tile)
            .approximate()
            .map(|v| v * shrink)
    }
}
