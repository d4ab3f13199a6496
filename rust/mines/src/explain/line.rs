//! What an argument is made of, before it is put into words.

use serde::Serialize;

use crate::graph::Tile;

/// A clue or the counter, as it stands at some point of an argument.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Term {
    /// `None` for the counter.
    pub clue: Option<Tile>,
    /// The number on the clue.
    #[serde(skip)]
    pub value: usize,
    /// How often it counts.
    pub times: usize,
    /// Below zero, it has too many mines.
    pub needs: isize,
    /// How many of its tiles are undecided.
    pub open: usize,
}

/// Sets the mines that `heavy` needs against those that `light` has room for. One clue alone and
/// two clues are the smallest sums.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Sum {
    pub heavy: Vec<Term>,
    pub light: Vec<Term>,
    /// The undecided tiles that count more for `heavy`.
    pub ahead: Vec<Tile>,
    /// Those that count more for `light`.
    pub behind: Vec<Tile>,
    /// Those that count the same for both. They are left out where the counter takes part.
    pub shared: Vec<Tile>,
    /// Whether some tile counts more than once for one side.
    pub overlaps: bool,
}

impl Sum {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.heavy.iter().chain(&self.light)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Line {
    /// The opposite of what is to be proved.
    Suppose {
        tile: Tile,
        mine: bool,
    },
    /// The first case has a mine on the tile. The second has none, and forgets the first.
    Case {
        tile: Tile,
        mine: bool,
    },
    /// The sum only just works out: the tiles ahead are mines, and those behind are safe.
    Follows(Sum),
    /// The sum cannot work out.
    Clash(Sum),
    Conclude {
        tile: Tile,
        mine: bool,
    },
    /// No argument turned up, so the reader has to try the layouts.
    Trial {
        terms: Vec<Term>,
        safe: Vec<Tile>,
        mined: Vec<Tile>,
    },
}

impl Line {
    /// The clues that it reads, in the order that its words speak of them.
    pub fn clues(&self) -> Vec<Tile> {
        match self {
            Self::Follows(sum) | Self::Clash(sum) => {
                sum.terms().filter_map(|term| term.clue).collect()
            }
            Self::Trial { terms, .. } => terms.iter().filter_map(|term| term.clue).collect(),
            _ => Vec::new(),
        }
    }
}
