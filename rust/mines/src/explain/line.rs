//! What an argument is made of, before it is put into words.

use serde::Serialize;

use crate::graph::Tile;

/// A sum in which a tile counts twice is the last resort but for a trial.
pub const OVERLAP_EFFORT: usize = 40;
const TRIAL_EFFORT: usize = 1000;

/// A clue or a total, as it stands at some point of an argument.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Term {
    /// `None` for a total.
    pub clue: Option<Tile>,
    /// `None` for a clue, and for the counter.
    pub kind: Option<&'static str>,
    /// A clue's tiles that are undecided.
    pub tiles: Vec<Tile>,
    /// Whether a mine that is only supposed makes it need fewer.
    #[serde(skip)]
    pub is_supposed: bool,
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
    /// Those that count the same for both. They are left out where a total takes part.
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
    /// The lines up to the next `Conclude` show that it cannot be.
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

/// How hard the lines are to follow. One large sum takes more than several small ones.
pub fn effort(lines: &[Line]) -> usize {
    let of_line = |line: &Line| match line {
        Line::Follows(sum) | Line::Clash(sum) => {
            let terms: usize = sum.terms().map(|term| term.times).sum();
            terms.pow(2) + if sum.overlaps { OVERLAP_EFFORT } else { 0 }
        }
        Line::Case { .. } => 3,
        Line::Trial { terms, .. } => TRIAL_EFFORT + terms.len(),
        _ => 1,
    };
    lines.iter().map(of_line).sum()
}
