//! What one character says of a tile.

use penrose_mines::Seen;

/// Signs that some people use for a hidden tile, and others for a zero.
const BLANKS: &str = ".-_·•□■▢◻◼◽◾▫▪░▒▓█⬜⬛🔲🔳🟥🟧🟨🟩🟦🟪🟫⚪⚫➖";

/// Stands in for `?` where a text says that this is mute, and not hidden.
pub const MUTE_SIGN: char = '⁇';

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Clue(u8),
    Hidden,
    /// A hidden tile with a verdict of `penrose analyze` on it.
    Marked,
    Flag,
    Mute,
    /// One of `BLANKS`, by its index. Only the other symbols give it a meaning.
    Blank(u8),
    /// A space or an empty cell, which may be a zero or no tile at all.
    Gap,
}

impl Symbol {
    pub const ZERO: Self = Self::Clue(0);
    pub const DOT: Self = Self::Blank(0);

    pub fn typed(symbol: char) -> Option<Self> {
        Some(match symbol.to_ascii_uppercase() {
            '0'..='8' => Self::Clue(symbol as u8 - b'0'),
            '?' | '#' | 'H' | 'X' | '❓' | '❔' => Self::Hidden,
            'S' | 'M' | 'G' => Self::Marked,
            'F' | '*' | '!' | '🚩' | '🏴' | '🏳' | '⛳' | '⚑' | '⚐' | '💣' | '💥' => {
                Self::Flag
            }
            MUTE_SIGN => Self::Mute,
            ' ' => Self::Gap,
            _ => Self::Blank(BLANKS.chars().position(|blank| blank == symbol)? as u8),
        })
    }

    pub fn in_mine_file(symbol: char) -> Self {
        match symbol {
            '0'..='8' => Self::Clue(symbol as u8 - b'0'),
            'F' => Self::Flag,
            _ => Self::Hidden,
        }
    }

    /// How a message shows it.
    pub fn sign(self) -> char {
        match self {
            Self::Clue(clue) => char::from(b'0' + clue),
            Self::Gap => '0',
            Self::Hidden | Self::Marked => '?',
            Self::Flag => 'F',
            Self::Mute => MUTE_SIGN,
            Self::Blank(index) => BLANKS.chars().nth(index.into()).unwrap_or('?'),
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Blank(_))
    }

    /// A blank counts, as it may be hidden.
    pub fn is_covered(self) -> bool {
        !matches!(self, Self::Clue(_) | Self::Mute | Self::Gap)
    }

    /// Whether it is covered, and has no flag.
    pub fn may_be_hidden(self) -> bool {
        self.is_covered() && self != Self::Flag
    }

    /// Its entry in a view.
    pub fn seen(self) -> Seen {
        match self {
            Self::Clue(clue) => Seen::showing(clue),
            Self::Gap => Seen::showing(0),
            Self::Mute => Seen::MUTE,
            _ => Seen::HIDDEN,
        }
    }
}
