//! What counts against a rectangular board. The weights are a matter of taste, but tile orders
//! depend on them, so they can never change.

use penrose_mines::graph::Tile;

use super::frame::{Frame, Ideal};
use crate::cut::anywhere::pool::TilePool;

/// Costs are in millionths. Each of these weighs one ratio.
const WHOLE: i128 = 1_000_000;
/// The area of the bounding box, to that of the tiles.
const EMPTINESS: i128 = 2 * WHOLE;
/// From this many tiles up, each board can fill four fifths of its box, and what the ratio has over
/// `TOO_EMPTY` counts many times more.
const FULL_FROM: usize = 400;
const TOO_EMPTY: i128 = WHOLE * 123 / 100;
/// The length of the rim, to that of the bounding box.
const RAGGEDNESS: i128 = WHOLE;
/// What the rim would lose with each spike and notch, to the same. A sharp point counts as
/// half a tile more.
const SPIKINESS: i128 = 3 * WHOLE / 2;
/// The tiles that would fit in the box but are missing, to its perimeter in tiles. Those near a
/// corner count for less.
const GAPPINESS: i128 = WHOLE;
/// The square of the error in the proportions.
const DISTORTION: i128 = 8 * WHOLE;
/// The distance in tiles from the origin to the middle of the board or of its box, whichever is
/// more: its square, and four times the square of that.
const DRIFT: i128 = WHOLE / 8;
/// For a frame that leaves the count odd: that takes a spike or a notch on the mirror.
pub const ODDNESS: i64 = WHOLE as i64 / 16;

/// For a board that is not quite its own mirror image. It outweighs all else.
pub const LOPSIDEDNESS: i64 = 1 << 40;

/// The flaws of a rim, each as a length.
pub struct RimFlaws {
    pub length: i64,
    pub spikes: i64,
    pub gaps: i64,
}

/// Some tiles, taken together.
#[derive(Clone, Copy)]
pub struct Totals {
    pub tiles: usize,
    pub bounds: Frame,
    pub area: i64,
    /// The area times the middle.
    moment: [i128; 2],
}

impl Totals {
    pub const NONE: Self = Self {
        tiles: 0,
        bounds: Frame::EMPTY,
        area: 0,
        moment: [0; 2],
    };

    pub fn of(pool: &TilePool, tile: Tile) -> Self {
        let area = pool.area(tile);
        let middle = pool.middles[tile as usize].wide();
        Self {
            tiles: 1,
            bounds: Frame::around(pool, tile),
            area,
            moment: middle.map(|v| i128::from(v) * i128::from(area)),
        }
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            tiles: self.tiles + other.tiles,
            bounds: self.bounds.joined(other.bounds),
            area: self.area + other.area,
            moment: [0, 1].map(|axis| self.moment[axis] + other.moment[axis]),
        }
    }
}

pub fn cost(whole: Totals, rim: RimFlaws, ideal: Ideal) -> i64 {
    let bounds = whole.bounds;
    // A frame is judged by what will be left in it once it has lost its surplus.
    let area = i128::from(whole.area) * ideal.tiles as i128 / whole.tiles as i128;
    let [width, height] = [2 * bounds.side, bounds.top + bounds.bottom].map(i128::from);
    let [across, up] = ideal.proportions.map(i128::from);
    let (wide, tall) = (width * up, height * across);
    let [x, y] = whole.moment.map(|moment| moment / i128::from(whole.area));
    let off_center = (x * x + y * y).max(i128::from(bounds.top - bounds.bottom).pow(2) / 4);
    let drift = WHOLE * off_center / i128::from(ideal.unit).pow(2);
    let emptiness = WHOLE * width * height / area;
    let excess = (emptiness - TOO_EMPTY).max(0) * i128::from(ideal.tiles >= FULL_FROM);
    let flaws = RAGGEDNESS * i128::from(rim.length)
        + SPIKINESS * i128::from(rim.spikes)
        + GAPPINESS * i128::from(rim.gaps);
    let total = EMPTINESS * (emptiness + 16 * excess) / WHOLE
        + flaws / (2 * (width + height))
        + DISTORTION * (wide - tall).pow(2) / (wide * tall)
        + DRIFT * (drift + 4 * drift * drift / WHOLE) / WHOLE;
    total as i64
}
