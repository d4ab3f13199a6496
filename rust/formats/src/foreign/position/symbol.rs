//! What one character says of a tile.

use penrose_mines::Seen;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Clue(u8),
    Hidden,
    Flag,
    /// A `.`, which only the other symbols give a meaning.
    Dot,
    /// A space or an empty cell, which may be a zero or no tile at all.
    Gap,
}

impl Symbol {
    pub const ZERO: Self = Self::Clue(0);

    pub fn typed(symbol: char) -> Option<Self> {
        Some(match symbol.to_ascii_uppercase() {
            '0'..='8' => Self::Clue(symbol as u8 - b'0'),
            '?' | '#' | 'H' | 'X' => Self::Hidden,
            'F' | '*' => Self::Flag,
            '.' => Self::Dot,
            ' ' => Self::Gap,
            _ => return None,
        })
    }

    pub fn in_mine_file(symbol: char) -> Self {
        match symbol {
            '0'..='8' => Self::Clue(symbol as u8 - b'0'),
            'F' => Self::Flag,
            _ => Self::Hidden,
        }
    }

    pub fn is_covered(self) -> bool {
        matches!(self, Self::Hidden | Self::Flag)
    }

    /// Its entry in a view.
    pub fn seen(self) -> Seen {
        match self {
            Self::Clue(clue) => Seen::showing(clue),
            Self::Gap => Seen::showing(0),
            Self::Hidden | Self::Flag | Self::Dot => Seen::HIDDEN,
        }
    }
}
