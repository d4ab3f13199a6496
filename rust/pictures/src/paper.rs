//! The colors of a board on white paper, which pictures of every format share.

use std::fmt;

use penrose_mines::Seen;
use penrose_tilings::Tints;

#[derive(Clone, Copy)]
pub struct Color(pub u32);

pub const PAPER: Color = Color(0xffffff);
pub const BLACK: Color = Color(0x000000);
pub const INK: Color = Color(0x1b2238);
pub const MUTED: Color = Color(0x666c7e);
pub const EXPLODED: Color = Color(0xd62f3c);
pub const FLAGGED: Color = Color(0xf9c552);
pub const SAFE: Color = Color(0x8fe6b1);
pub const MINED: Color = Color(0xf58f82);
/// A clue that a step reads.
pub const READ: Color = Color(0xfff0b8);
/// From a chance of almost none to almost certain.
const ODDS: [Color; 2] = [Color(0xd3e2fb), Color(0xd98bb6)];
/// Far enough from each other and from paper in lightness to be told apart in grayscale.
const TINTS: [u32; 4] = [0x9db7ed, 0xbfe5e3, 0x8f87d6, 0xa06f2c];
const KIND_TINTS: [u32; 7] = [
    TINTS[0], TINTS[1], TINTS[2], 0xf0d9a0, 0xe8a9b8, 0x8fc79a, TINTS[3],
];
const GRAYS: [u32; 7] = [
    0xffffff, 0xd8d8d8, 0xb0b0b0, 0xececec, 0xc4c4c4, 0x9c9c9c, 0x888888,
];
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

    /// For the `place`th of the kinds that have totals. Grays leave room for a pencil.
    pub fn of_kind(place: usize, is_gray: bool) -> Self {
        Self(if is_gray { GRAYS } else { KIND_TINTS }[place % GRAYS.len()])
    }

    pub fn of_odds(odds: f64) -> Self {
        let [low, high] = ODDS.map(|end| end.bytes().map(f64::from));
        let part = |at: usize| (low[at] + (high[at] - low[at]) * odds).round() as u8;
        match odds {
            0.0 => SAFE,
            1.0 => MINED,
            _ => Self(u32::from_be_bytes([0, part(0), part(1), part(2)])),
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
