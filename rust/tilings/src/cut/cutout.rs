//! Which part of an endless tiling becomes the board.

use penrose_mines::{Result, ensure};

/// The largest term of a rectangle's proportions.
const MAX_SIDE: u32 = 32;
/// How many times as long as it is broad a rectangle may be.
const MAX_STRETCH: u32 = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    #[default]
    Round,
    /// Proportions, in lowest terms.
    #[non_exhaustive]
    Rectangle { width: u32, height: u32 },
}

impl Shape {
    /// A rectangle, or for `None` a round board.
    pub fn of(proportions: Option<(u32, u32)>) -> Result<Self> {
        let Some((across, down)) = proportions else {
            return Ok(Self::Round);
        };
        let (mut common, mut rest) = (across, down);
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        let [width, height] = [across, down].map(|side| side / common.max(1));
        ensure!(
            width.min(height) >= 1 && width.max(height) <= MAX_SIDE,
            "a shape's proportions must reduce to numbers from 1 to {MAX_SIDE}, not {across}:{down}"
        );
        ensure!(
            width.max(height) <= MAX_STRETCH * width.min(height),
            "a shape's long side can be at most {MAX_STRETCH} times its short side, not \
             {across}:{down}"
        );
        Ok(Self::Rectangle { width, height })
    }

    pub fn proportions(self) -> Option<(u32, u32)> {
        match self {
            Self::Round => None,
            Self::Rectangle { width, height } => Some((width, height)),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cutout {
    pub tiles: usize,
    /// 0 unless the tiling depends on a seed.
    pub seed: u64,
    pub shape: Shape,
    /// 0 for the symmetric center. Any other number is some other part of the plane.
    pub patch: u64,
}

impl Cutout {
    /// The round board at the center.
    pub fn central(tiles: usize, seed: u64) -> Self {
        Self {
            tiles,
            seed,
            ..Self::default()
        }
    }

    pub(crate) fn is_centered(&self) -> bool {
        self.shape == Shape::Round && self.patch == 0
    }
}
