//! Where a tiling lies in a picture, and the elements that draw on its tiles.

use std::fmt::{Display, Write};

use penrose_tilings::{Measures, Point, Polygon, median};

use crate::paper::Color;

/// Coordinates are whole numbers, in units that give a typical tile this much room about its center.
pub const ROOM: f64 = 200.0;
/// How tall the digits of common sans-serif fonts are, and how wide, for a font size of 1.
const DIGIT_HEIGHT: f64 = 0.72;
const DIGIT_WIDTH: f64 = 0.66;

/// Writing to a string cannot fail.
macro_rules! put {
    ($($arguments:tt)+) => {{ let _ = write!($($arguments)+); }};
}
pub(super) use put;

/// Where on a tile something is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Whole,
    /// Under a note.
    Main,
    Note,
    /// A note on a tile that shows nothing else.
    Label,
}

impl Slot {
    /// The largest font size, for a room of 1.
    fn tallest(self) -> f64 {
        match self {
            Self::Whole | Self::Main => 1.5,
            Self::Note => 0.7,
            Self::Label => 0.85,
        }
    }
}

pub fn rounded(value: f64) -> i64 {
    value.round_ties_even() as i64
}

/// A tiling's place on the page, where y runs down.
pub struct Sheet {
    pub measures: Measures,
    scale: f64,
    pub margin: i64,
    pub width: i64,
    pub height: i64,
}

impl Sheet {
    pub fn new(measures: Measures) -> Self {
        let scale = ROOM / median(measures.room.clone());
        let extent = [0, 1].map(|axis| (measures.high[axis] - measures.low[axis]) * scale);
        let margin = rounded(ROOM.max(extent[0].max(extent[1]) / 60.0));
        let [width, height] = extent.map(|side| rounded(side) + 2 * margin);
        Self {
            measures,
            scale,
            margin,
            width,
            height,
        }
    }

    fn place(&self, [x, y]: Point) -> [i64; 2] {
        [x - self.measures.low[0], self.measures.high[1] - y]
            .map(|way| rounded(way * self.scale) + self.margin)
    }

    /// A tile's center and its room. Marks in the largest tiles would otherwise dwarf the rest.
    fn spot(&self, tile: usize, slot: Slot) -> ([i64; 2], f64) {
        let room = (self.measures.room[tile] * self.scale).min(3.0 * ROOM);
        let [x, y] = self.place(self.measures.centers[tile]);
        let (down, share) = match slot {
            Slot::Whole => (0.0, 1.0),
            Slot::Main => (0.27, 0.7),
            Slot::Note => (-0.53, 0.78),
            Slot::Label => (0.0, 0.9),
        };
        ([x, y + rounded(down * room)], share * room)
    }

    pub fn put_tile(&self, svg: &mut String, rings: &[Polygon], fill: impl Display) {
        let (opening, mut before, closing) = match rings {
            [_] => ("<polygon points=\"", "", ""),
            _ => ("<path fill-rule=\"evenodd\" d=\"", "M", "Z"),
        };
        svg.push_str(opening);
        for ring in rings {
            for &corner in ring {
                let [x, y] = self.place(corner);
                put!(svg, "{before}{x},{y}");
                before = " ";
            }
            svg.push_str(closing);
            before = "M";
        }
        put!(svg, "\" fill=\"{fill}\"/>\n");
    }

    pub fn put_words(&self, svg: &mut String, tile: usize, slot: Slot, words: &str, color: Color) {
        let ([x, y], room) = self.spot(tile, slot);
        // The corners of the box around the words stay inside the circle that fits in the tile.
        let width = |letter: char| {
            DIGIT_WIDTH
                * if letter.is_ascii_digit() || letter == '?' {
                    1.0
                } else {
                    1.5
                }
        };
        let diagonal = words.chars().map(width).sum::<f64>().hypot(DIGIT_HEIGHT);
        let size = (1.8 / diagonal * room).min(slot.tallest() * room).ceil();
        // Not every viewer knows `dominant-baseline`, so the baseline itself is moved.
        let baseline = y + rounded(size * DIGIT_HEIGHT / 2.0);
        put_text(svg, words, [x, baseline], size as i64, color);
    }

    pub fn put_sign(&self, svg: &mut String, tile: usize, slot: Slot, sign: &str) {
        let ([x, y], room) = self.spot(tile, slot);
        let size: f64 = format!("{:.2e}", room * 0.08).parse().unwrap_or(1.0);
        put!(
            svg,
            "<path transform=\"translate({x} {y}) scale({size})\" {sign}/>\n"
        );
    }
}

pub fn put_text(svg: &mut String, words: &str, [x, y]: [i64; 2], size: i64, color: Color) {
    let words = escaped(words);
    put!(
        svg,
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{color}\">{words}</text>\n"
    );
}

pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
