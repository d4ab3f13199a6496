//! The colors of a board on white paper, which pictures of every format share.

use std::fmt;

use penrose_mines::Seen;
use penrose_tilings::Tints;

#[derive(Clone, Copy)]
pub struct Color(pub u32);

pub const PAPER: Color = Color(0xffffff);
pub const BLACK: Color = Color(0x000000);
pub const INK: Color = Color(0x1b2238);
pub const EXPLODED: Color = Color(0xd62f3c);
/// Far enough from each other and from paper in lightness to be told apart in grayscale.
const TINTS: [u32; 4] = [0x9db7ed, 0xbfe5e3, 0x8f87d6, 0xa06f2c];
const CLUES: [u32; 8] = [
    0x1f47b8, 0x0a6646, 0xb0232c, 0x5c2fad, 0x7d4800, 0x055d73, 0x961f66, INK.0,
];

impl Color {
    pub fn of_tile(tints: &Tints, tile: usize, seen: Seen) -> Self {
        match tints {
            _ if !seen.is_hidden() => PAPER,
            Tints::Classes(classes) => Self(TINTS[classes[tile] % TINTS.len()]),
            // A gradient would only muddy a print.
            Tints::Gradient(_) => Self(TINTS[0]),
        }
    }

    /// For a clue from 1 up.
    pub fn of_clue(clue: u8) -> Self {
        Self(CLUES[usize::from(clue - 1) % CLUES.len()])
    }

    pub fn bytes(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}
