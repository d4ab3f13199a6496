//! What a player sees of a tile. A *view* is a slice of [`Seen`], with an entry for each tile.

use crate::error::{Result, ensure};
use crate::graph::MAX_NEIGHBORS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TileState {
    Hidden,
    /// Revealed, and showing no number.
    Mute,
    /// Revealed, and showing the number of its mined neighbors.
    Clue(u8),
}

/// A [`TileState`], packed into the byte that stands for it in arrays.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Seen(i8);

impl Seen {
    pub const HIDDEN: Self = Self(-1);
    pub const MUTE: Self = Self(-2);
    pub const ZERO: Self = Self(0);

    #[inline]
    pub fn showing(clue: u8) -> Self {
        Self(clue as i8)
    }

    #[inline]
    pub fn state(self) -> TileState {
        match self {
            Self::HIDDEN => TileState::Hidden,
            Self::MUTE => TileState::Mute,
            Self(clue) => TileState::Clue(clue as u8),
        }
    }

    #[inline]
    pub fn is_hidden(self) -> bool {
        self == Self::HIDDEN
    }

    #[inline]
    pub fn clue(self) -> Option<u8> {
        u8::try_from(self.0).ok()
    }

    #[inline]
    pub fn to_byte(self) -> i8 {
        self.0
    }

    /// The view in an array. A byte that stands for no state is an error.
    pub fn from_bytes(bytes: &[i8]) -> Result<Vec<Self>> {
        let states = Self::MUTE.0..=MAX_NEIGHBORS as i8;
        let is_state = |byte| states.contains(byte);
        // With no early exit, the test takes many bytes at once.
        ensure!(
            bytes.iter().fold(true, |all, byte| all & is_state(byte)),
            "a view's entries must be from {} to {}, not {}",
            states.start(),
            states.end(),
            bytes.iter().find(|byte| !is_state(byte)).unwrap_or(&0)
        );
        Ok(bytes.iter().copied().map(Self).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_is_a_state_or_is_refused() {
        for byte in i8::MIN..=i8::MAX {
            let expected = match byte {
                -2 => Some((TileState::Mute, byte)),
                -1 => Some((TileState::Hidden, byte)),
                0..=64 => Some((TileState::Clue(byte as u8), byte)),
                _ => None,
            };
            let seen = Seen::from_bytes(&[0, byte]).ok().map(|view| view[1]);
            assert_eq!(seen.map(|it| (it.state(), it.to_byte())), expected);
        }
    }
}
