//! Gives equal corners one vertex number, for tiles that come from top to bottom.
//!
//! The strip is divided into square cells too small for two vertices. A corner's cell comes from
//! its coordinates in fixed point, so equal corners share a cell, and no others do.

use super::reading_order::SortedTile;
use super::unrolled::unrolled;
use crate::construct::prototiles::{Prototile, Prototiles};
use crate::geometry::exact::{Point, Real};
use crate::geometry::plane::{approach, edges};

const EMPTY: u32 = u32::MAX;
/// A cell is 2 to this power wide, in the cells' fixed point.
const CELL_BITS: u32 = 40;

/// A prototile in the cells' fixed point.
struct Stencil {
    corners: Vec<[i64; 2]>,
    /// The lowest that a corner of this tile or of a later one can be.
    bottom: i64,
}

/// The first corner at a vertex: the index of its tile in a batch, and its own in that tile.
#[derive(Clone, Copy, Default)]
pub struct NewVertex(u32);

impl NewVertex {
    pub fn indices(self) -> (usize, usize) {
        ((self.0 >> 8) as usize, (self.0 & 0xff) as usize)
    }
}

pub struct CornerMatcher {
    /// The vertex in each cell. The rows form a ring buffer, and their count is a power of two.
    cells: Vec<u32>,
    columns: usize,
    rows: usize,
    /// The lowest row in use.
    bottom: i64,
    /// From the fixed point of the ring to that of the cells.
    factor: i64,
    stencils: Vec<Stencil>,
    vertices: u32,
}

impl CornerMatcher {
    /// For corners within `radius` of the origin.
    pub fn new<R: Real>(prototiles: &Prototiles<R>, radius: f64) -> Self {
        let unit = (2 * R::FIXED_ONE) as f64;
        // The diagonal of a cell is a little shorter than any distance between vertices.
        let widest = 0.7 * clearance(prototiles) * unit;
        let factor = ((1i64 << CELL_BITS) as f64 / widest) as i64 + 1;
        // The extra 1% is far more than rounding can lose.
        let [reach, radius] =
            [prototiles.reach(), radius].map(|it| (1.01 * it * unit) as i64 * factor);
        let half = (radius >> CELL_BITS) + 1;
        let rows = (((2 * reach) >> CELL_BITS) as usize + 2).next_power_of_two();
        let stencil = |of: &Prototile<R>| {
            let corners = of.outline.iter().map(|&corner| locate(corner, factor));
            Stencil {
                corners: corners.map(|[x, y]| [x + (half << CELL_BITS), y]).collect(),
                bottom: locate(of.anchor, factor)[1] / prototiles.multiple - reach,
            }
        };
        let columns = 2 * half as usize;
        Self {
            cells: vec![EMPTY; columns * rows],
            columns,
            rows,
            bottom: half,
            factor,
            stencils: prototiles.list.iter().map(stencil).collect(),
            vertices: 0,
        }
    }

    /// Writes the vertex at each corner of the next tiles, and gives the corners that bring new
    /// ones. Both lists have room for all corners.
    #[inline(never)]
    pub fn number<'f, R: Real>(
        &mut self,
        tiles: &[SortedTile<R>],
        mut vertices: &mut [u32],
        fresh: &'f mut [NewVertex],
    ) -> &'f [NewVertex] {
        let (cells, columns, last_row) = (&mut self.cells[..], self.columns, self.rows - 1);
        let (known, mut found) = (self.vertices, 0);
        for (index, tile) in (0..).zip(tiles) {
            let (stencil, [x, y]) = (
                &self.stencils[tile.prototile],
                locate(tile.shift, self.factor),
            );
            while self.bottom > (y + stencil.bottom) >> CELL_BITS {
                self.bottom -= 1;
                cells[(self.bottom as usize & last_row) * columns..][..columns].fill(EMPTY);
            }
            unrolled(
                &stencil.corners,
                #[inline(always)]
                |corners| {
                    let own;
                    (own, vertices) = std::mem::take(&mut vertices).split_at_mut(corners.len());
                    // Nothing here branches on whether a corner is new, which no processor could
                    // predict.
                    for ((vertex, [dx, dy]), corner) in
                        own.iter_mut().zip(corners).zip(index << 8..)
                    {
                        let row = ((y + dy) >> CELL_BITS) as usize & last_row;
                        let cell = &mut cells[row * columns + ((x + dx) >> CELL_BITS) as usize];
                        let held = *cell;
                        let number = held.min(known + found as u32);
                        (*cell, *vertex) = (number, number);
                        fresh[found] = NewVertex(corner);
                        found += usize::from(held == EMPTY);
                    }
                },
            );
        }
        self.vertices += found as u32;
        &fresh[..found]
    }
}

/// The point in the cells' fixed point. This is linear, so a corner is its tile's shift plus its
/// stencil's corner.
fn locate<R: Real>(point: Point<R>, factor: i64) -> [i64; 2] {
    point.fixed().map(|v| v * factor)
}

/// The least distance from a corner to an edge of its tile that does not end there. No two
/// vertices are closer.
fn clearance<R: Real>(prototiles: &Prototiles<R>) -> f64 {
    let mut least = f64::MAX;
    for polygon in prototiles.polygons() {
        for (from, to) in edges(&polygon) {
            let others = polygon.iter().filter(|&&at| at != from && at != to);
            least = others.fold(least, |least, &at| least.min(approach((from, to), at).1));
        }
    }
    least
}
