//! A view as pixels, for agents and videos.

use penrose_mines::work::memory;
use penrose_mines::{Budget, Result, Seen, Tile, TileState};
use penrose_tilings::{Measures, Point, Tiling, Tints, edges, median};

use crate::paper::{Color, EXPLODED, INK, MUTED, PAPER};

const ROOM_PIXELS: f64 = 12.0;
const LONGEST_PIXELS: f64 = 1600.0;
/// Video encoders want sides that are a multiple of this.
const BLOCK: f64 = 16.0;
const MARGIN: f64 = 4.0;

/// A row of pixels holds these signs, each three dots wide, with a gap after it.
const SIGNS: &str = "0123456789*?";
const FONT: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### #.# ### ",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. ..# ",
    "#.# .#. ### ### ### ### ### ..# ### ### ### .## ",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. ... ",
    "### ### ### ### ..# ### ### ..# ### ### #.# .#. ",
];
const SIGN_DOTS: usize = 4;

/// Knows the tile under each pixel, so that a frame is little more than a lookup.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// For each pixel: 0 off the board, its tile plus 1, or the number of tiles plus 1 on a line.
    owners: Vec<u32>,
    /// Each tile's center, and the room about it.
    spots: Vec<(Point, f64)>,
    tints: Tints,
}

impl Raster {
    pub fn new(tiling: &Tiling, budget: &mut Budget) -> Result<Self> {
        let measures = Measures::new(tiling, budget)?;
        let Measures {
            centers,
            low,
            high,
            room,
            ..
        } = &measures;
        let extent = [0, 1].map(|axis| high[axis] - low[axis]);
        let scale =
            (ROOM_PIXELS / median(room.clone())).min(LONGEST_PIXELS / extent[0].max(extent[1]));
        let size = extent.map(|side| ((side * scale + 2.0 * MARGIN) / BLOCK).ceil() * BLOCK);
        let placed = |at: Point| {
            [0, 1].map(|axis| {
                (at[axis] - low[axis].midpoint(high[axis])) * [scale, -scale][axis]
                    + size[axis] / 2.0
            })
        };
        let [width, height] = size.map(|side| side as usize);
        memory::set_aside(16 * width * height + 32 * centers.len())?;
        let mut owners = owners(tiling, &measures, placed, [width, height], budget)?;
        let on_line = centers.len() as u32 + 1;
        // Backward, so that each pixel is compared with ones that are not lines yet.
        for at in (width..owners.len()).rev() {
            if owners[at] != owners[at - 1] || owners[at] != owners[at - width] {
                owners[at] = on_line;
            }
        }
        let spot = |(&center, room): (&Point, &f64)| {
            (placed(center), (room * scale).min(2.0 * ROOM_PIXELS))
        };
        let spots = centers.iter().zip(room).map(spot).collect();
        Ok(Self {
            width,
            height,
            owners,
            spots,
            tints: measures.tints,
        })
    }

    /// Red, green and blue for each pixel, row by row.
    pub fn draw(&self, view: &[Seen], exploded: &[Tile]) -> Vec<[u8; 3]> {
        let fills = view
            .iter()
            .enumerate()
            .map(|(tile, &seen)| Color::of_tile(&self.tints, tile, seen));
        let mut colors: Vec<_> = [PAPER]
            .into_iter()
            .chain(fills)
            .chain([INK])
            .map(Color::bytes)
            .collect();
        exploded
            .iter()
            .for_each(|&tile| colors[tile as usize + 1] = EXPLODED.bytes());
        let mut frame: Vec<_> = self
            .owners
            .iter()
            .map(|&owner| colors[owner as usize])
            .collect();
        for (tile, seen) in view.iter().enumerate() {
            match seen.state() {
                TileState::Hidden | TileState::Clue(0) => {}
                TileState::Mute => self.stamp(&mut frame, tile, "?", MUTED),
                TileState::Clue(clue) => {
                    self.stamp(&mut frame, tile, &clue.to_string(), Color::of_clue(clue))
                }
            }
        }
        exploded
            .iter()
            .for_each(|&tile| self.stamp(&mut frame, tile as usize, "*", PAPER));
        frame
    }

    fn stamp(&self, frame: &mut [[u8; 3]], tile: usize, label: &str, color: Color) {
        let signs: Vec<usize> = label.chars().filter_map(|sign| SIGNS.find(sign)).collect();
        let (dots, (center, room)) = ([SIGN_DOTS * signs.len() - 1, FONT.len()], self.spots[tile]);
        let zoom = ((2.0 * room / (dots[0] as f64).hypot(dots[1] as f64)) as usize).max(1);
        let [left, top] = [0, 1].map(|axis| {
            (center[axis] - (dots[axis] * zoom) as f64 / 2.0).round_ties_even() as usize
        });
        for y in 0..(dots[1] * zoom).min(self.height - top) {
            for x in 0..(dots[0] * zoom).min(self.width - left) {
                let dot = SIGN_DOTS * signs[x / zoom / SIGN_DOTS] + x / zoom % SIGN_DOTS;
                if FONT[y / zoom].as_bytes()[dot] == b'#' {
                    frame[(top + y) * self.width + left + x] = color.bytes();
                }
            }
        }
    }
}

/// One more than the tile under each pixel, or 0.
///
/// Along a row of pixels, a side adds its tile's number on the way in and takes it off on the way
/// out, so a running sum fills every tile, concave or not.
fn owners(
    tiling: &Tiling,
    measures: &Measures,
    placed: impl Fn(Point) -> Point,
    [width, height]: [usize; 2],
    budget: &mut Budget,
) -> Result<Vec<u32>> {
    let (mesh, mut changes) = (tiling.mesh()?, vec![0i64; width * height]);
    for tile in mesh.tiles() {
        for (from, to) in measures
            .rings(mesh, tile)
            .iter()
            .flat_map(|ring| edges(ring))
        {
            budget.spend(1)?;
            let [from, to] = [from, to].map(&placed);
            // Always from the top, so that the two tiles on a side round it alike.
            let ([x, y], bottom, way) = if from[1] < to[1] {
                (from, to, 1)
            } else {
                (to, from, -1)
            };
            for row in y.ceil() as usize..bottom[1].ceil() as usize {
                let column = (x + (row as f64 - y) / (bottom[1] - y) * (bottom[0] - x)).ceil();
                changes[row * width + column as usize] += way * (i64::from(tile) + 1);
            }
        }
    }
    let sums = changes.into_iter().scan(0, |sum, change| {
        *sum += change;
        Some((*sum).clamp(0, mesh.tiles().end.into()) as u32)
    });
    Ok(sums.collect())
}
