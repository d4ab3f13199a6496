//! The inside of a large round board. Any cut takes all of it, so its tiles are set aside, and
//! only the others are ranked and matched.

use std::f64::consts::PI;
use std::ops::Range;

use penrose_mines::Tile;

use crate::construct::prototiles::{Placed, Prototiles};
use crate::geometry::exact::{Point, Real};
use crate::geometry::plane::dot;
use crate::geometry::symmetry::Motion;

/// On a smaller board, setting the interior aside saves no time.
pub const FEWEST_TILES: usize = 2000;
/// The tiles within this many tile widths of the origin are not set aside, since the center tile is
/// among them.
const ISLAND: f64 = 4.0;

/// Which tiles to set aside. That makes no difference to the board, so floats will do.
pub struct Annulus(Range<f64>);

impl Annulus {
    /// An annulus well inside the nearest `core` tiles, which the cut is sure to take. It is empty
    /// if `core` is 0.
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

pub struct Interior<R: Real> {
    /// The [images](Prototiles::images) of the construction's prototiles.
    pub prototiles: Prototiles<R>,
    pub mean_area: f64,
    motions: Vec<Motion<R>>,
    /// Where each motion takes 1 and ζ. Unlike a `Motion`, these need no branch for the mirror.
    axes: Vec<[Point<R>; 2]>,
    /// One tile of each orbit. The first `set_aside` of them, under every motion, are the interior.
    leaders: Vec<Placed<R>>,
    set_aside: usize,
    /// The other tiles, in the order of their mesh.
    kept: Vec<Handle>,
}

/// Names a tile: its lowest bits are a motion, and the rest is a leader. The largest board has
/// fewer than 2²¹ tiles, and no group has more than 28 motions.
pub type Handle = u32;
pub const HANDLE_BITS: u32 = 26;
const MOTION_BITS: u32 = 5;

impl<R: Real> Interior<R> {
    /// `None` if no tile was set aside.
    pub fn new(
        prototiles: &Prototiles<R>,
        mean_area: f64,
        motions: &[Motion<R>],
        leaders: Vec<Placed<R>>,
    ) -> Option<Self> {
        let axes = |motion: &Motion<R>| [0, 1].map(|steps| motion.apply(Point::unit(steps)));
        (!leaders.is_empty()).then(|| Self {
            prototiles: prototiles.images(motions),
            mean_area,
            motions: motions.to_vec(),
            axes: motions.iter().map(axes).collect(),
            set_aside: leaders.len(),
            leaders,
            kept: Vec::new(),
        })
    }

    pub fn len(&self) -> usize {
        self.set_aside * self.motions.len()
    }

    /// Records the next tile of the mesh, which is not set aside. Each orbit starts with motion 0.
    pub fn keep(&mut self, leader: Placed<R>, motion: usize) {
        if motion == 0 {
            self.leaders.push(leader);
        }
        self.kept.push(handle(self.leaders.len() - 1, motion));
    }

    /// The handle of a tile of the mesh.
    pub fn handle(&self, tile: Tile) -> Handle {
        self.kept[tile as usize]
    }

    #[inline(always)]
    pub fn middle(&self, handle: Handle) -> [f64; 2] {
        let (prototile, shift) = self.image(self.leader(handle), handle);
        let shrink = (self.prototiles.multiple as f64).recip();
        let anchor = self.prototiles.anchor_at(prototile, shift);
        anchor.approximate().map(|v| v * shrink)
    }

    /// Adds a key for each tile that is set aside, made from its handle and roughly its middle.
    #[inline(never)]
    pub fn list(&self, keys: &mut Vec<u64>, key: impl Fn(Handle, [f64; 2]) -> u64 + Copy) {
        let motions: Vec<_> = self.motions.iter().map(Motion::approximate).collect();
        for leader in 0..self.set_aside {
            let [x, y] = self.middle(handle(leader, 0));
            keys.extend(
                motions
                    .iter()
                    .enumerate()
                    .map(move |(motion, [right, up])| {
                        let middle = [0, 1].map(|axis| x * right[axis] + y * up[axis]);
                        key(handle(leader, motion), middle)
                    }),
            );
        }
    }

    pub fn leader(&self, handle: Handle) -> Placed<R> {
        self.leaders[(handle >> MOTION_BITS) as usize]
    }

    /// A tile's prototile and shift, given its leader.
    #[inline(always)]
    pub fn image(&self, leader: Placed<R>, handle: Handle) -> (usize, Point<R>) {
        let motion = handle as usize % (1 << MOTION_BITS);
        let shift = match &self.axes[..] {
            [_] => leader.shift(),
            axes => leader.shift().along(axes[motion]),
        };
        (leader.prototile as usize * self.axes.len() + motion, shift)
    }
}

fn handle(leader: usize, motion: usize) -> Handle {
    (leader << MOTION_BITS | motion) as Handle
}
