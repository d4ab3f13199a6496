//! Rectangles that are their own mirror image, and which of them a board may fill.

use penrose_mines::graph::Tile;

use crate::cut::anywhere::pool::TilePool;
use crate::geometry::exact::RoundedPoint;

/// How far a rectangle goes from the origin: to either side, up and down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    pub side: i64,
    pub top: i64,
    pub bottom: i64,
}

impl Frame {
    pub const EMPTY: Self = Self::even([i32::MIN as i64; 2]);

    const fn even([side, top]: [i64; 2]) -> Self {
        Self {
            side,
            top,
            bottom: top,
        }
    }

    fn at(rounded: RoundedPoint) -> Self {
        let [x, y] = rounded.wide();
        Self {
            side: x.abs(),
            top: y,
            bottom: -y,
        }
    }

    /// The least frame around all of a tile.
    pub fn around(pool: &TilePool, tile: Tile) -> Self {
        (pool.outline(tile).map(Self::at)).fold(Self::EMPTY, Self::joined)
    }

    /// The least frame that a tile counts as being in.
    pub fn reach(pool: &TilePool, tile: Tile) -> Self {
        if pool.rank_by_corner {
            Self::around(pool, tile)
        } else {
            Self::at(pool.middles[tile as usize])
        }
    }

    /// A measure of size for ranking tiles. Of the least centered rectangle of these proportions
    /// around this frame, it is half the width times `height`.
    pub fn rank(self, [width, height]: [i64; 2]) -> i64 {
        (self.side * height).max(self.top.max(self.bottom) * width)
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            side: self.side.max(other.side),
            top: self.top.max(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// How far the other frame sticks out of this one, at most.
    pub fn overhang(self, other: Self) -> i64 {
        (other.side - self.side).max(self.rise(other))
    }

    /// The same, at the top and the bottom only.
    pub fn rise(self, other: Self) -> i64 {
        (other.top - self.top).max(other.bottom - self.bottom)
    }

    pub fn holds(self, other: Self) -> bool {
        self.overhang(other) <= 0
    }

    /// How far the other frame's corner is from the nearest of this one's, across plus up.
    pub fn clearance(self, other: Self) -> i64 {
        self.side - other.side - self.rise(other)
    }
}

/// The least frame of exactly the proportions asked for that holds enough tiles.
#[derive(Clone, Copy)]
pub struct Ideal {
    pub proportions: [i64; 2],
    pub tiles: usize,
    /// Half of its width and height.
    halves: [i64; 2],
    /// About the size of a tile.
    pub unit: i64,
    /// How far each half may stray. For the area to stay, the longer must stray further.
    play: [i64; 2],
}

impl Ideal {
    /// From the reach of the last tile by rank.
    pub fn new(last: Frame, tiles: usize, proportions: [i64; 2]) -> Self {
        let [width, height] = proportions;
        let halves = [height, width].map(|other| last.rank(proportions) / other);
        let unit = (4 * halves[0] * halves[1] / tiles as i64).isqrt();
        Self {
            proportions,
            tiles,
            halves,
            unit,
            play: proportions.map(|own| unit * own / width.min(height)),
        }
    }

    /// No board goes beyond this.
    pub fn outermost(&self) -> Frame {
        Frame::even([0, 1].map(|axis| self.halves[axis] + self.play[axis] + 3 * self.unit / 2))
    }

    /// Whether a tile with this reach belongs to every board.
    pub fn is_core(&self, reach: Frame) -> bool {
        let inner = Frame::even([0, 1].map(|axis| self.halves[axis] - self.play[axis] - self.unit));
        inner.holds(reach) && inner.clearance(reach) > 2 * self.unit
    }

    /// The tops and bottoms to try.
    pub fn heights(&self) -> impl Iterator<Item = [i64; 2]> {
        (-8..=8).flat_map(move |eighths| {
            let half = self.halves[1] + self.play[1] * eighths / 8;
            (-2..=2).map(move |quarters| [1, -1].map(|up| half + up * self.unit * quarters / 4))
        })
    }
}
