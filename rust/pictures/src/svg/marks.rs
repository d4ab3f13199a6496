//! What a picture shows of a position besides its view.

use penrose_mines::{Seen, Tile};

use crate::paper::{Color, EXPLODED, FLAGGED, MINED, READ, SAFE};

/// Signs have a radius of 10. This one is a ball with eight spikes.
const MINE: &str =
    r#"d="M-6 0A6 6 0 0 0 6 0A6 6 0 0 0-6 0M-9 0H9M0-9V9M-6.2-6.2 6.2 6.2M-6.2 6.2 6.2-6.2""#;
const FLAG: &str = r#"d="M-4 9V-9L7-4.5-4 0" stroke-linejoin="round""#;
const TICK: &str = r#"d="M-6 1-2 5.5 6-5" fill="none" stroke-width="2.6""#;
pub const RING: &str =
    r#"d="M-11 0A11 11 0 0 0 11 0A11 11 0 0 0-11 0" fill="none" stroke-width="1.2""#;

/// A list by tile may be empty.
#[derive(Default)]
pub struct Marks {
    /// By tile: the mines of an answer.
    pub mines: Vec<bool>,
    /// By tile.
    pub flags: Vec<bool>,
    /// By tile, with NaN where there is no chance to show.
    pub odds: Vec<f64>,
    /// By tile.
    pub labels: Vec<String>,
    pub exploded: Vec<Tile>,
    /// The clues that a step calls A, B, C and so on.
    pub clues: Vec<Tile>,
    /// What it proves, in ascending order.
    pub safe: Vec<Tile>,
    pub mined: Vec<Tile>,
    /// What it calls "the marked tile" and "the outlined tile".
    pub marked: Vec<Tile>,
    pub outlined: Vec<Tile>,
    /// It goes under the board.
    pub text: String,
}

impl Marks {
    pub(super) fn of_mines(mines: &[bool]) -> Self {
        Self {
            mines: mines.to_vec(),
            ..Self::default()
        }
    }

    pub(super) fn has_notes(&self) -> bool {
        !(self.odds.is_empty() && self.labels.is_empty() && self.text.is_empty())
    }

    /// Whether the step proves it a mine, or safe.
    fn verdict(&self, tile: usize) -> Option<bool> {
        let has = |tiles: &[Tile]| tiles.binary_search(&(tile as Tile)).is_ok();
        (has(&self.safe) || has(&self.mined)).then(|| has(&self.mined))
    }

    fn odds_of(&self, tile: usize) -> Option<f64> {
        self.odds.get(tile).copied().filter(|odds| !odds.is_nan())
    }

    pub(super) fn is_in_doubt(&self, tile: usize) -> bool {
        self.verdict(tile).is_none()
    }

    pub(super) fn fill(&self, tile: usize, seen: Seen) -> Option<Color> {
        match self.verdict(tile) {
            _ if self.exploded.contains(&(tile as Tile)) => Some(EXPLODED),
            Some(is_mine) => Some(if is_mine { MINED } else { SAFE }),
            _ if self.clues.contains(&(tile as Tile)) => Some(READ),
            _ if !seen.is_hidden() => None,
            _ if self.flags.get(tile) == Some(&true) => Some(FLAGGED),
            _ => self.odds_of(tile).map(Color::of_odds),
        }
    }

    pub(super) fn sign(&self, tile: usize, seen: Seen) -> Option<&'static str> {
        match self.verdict(tile) {
            _ if !seen.is_hidden() => None,
            Some(is_mine) => Some(if is_mine { MINE } else { TICK }),
            _ if self.mines.get(tile) == Some(&true) || self.exploded.contains(&(tile as Tile)) => {
                Some(MINE)
            }
            _ => (self.flags.get(tile) == Some(&true)).then_some(FLAG),
        }
    }

    /// It is 0% or 100% only where that is certain.
    pub(super) fn chance(&self, tile: usize) -> Option<String> {
        self.odds_of(tile).map(|odds| match odds {
            _ if odds > 0.0 && odds < 0.01 => "<1%".into(),
            _ if odds > 0.99 && odds < 1.0 => ">99%".into(),
            _ => format!("{:.0}%", 100.0 * odds.abs()),
        })
    }

    /// A step with more clues than there are letters uses none.
    pub(super) fn letter(&self, tile: usize) -> Option<char> {
        let mut lettered = ('A'..='Z')
            .zip(&self.clues)
            .filter(|_| self.clues.len() <= 26);
        lettered.find(|it| *it.1 as usize == tile).map(|it| it.0)
    }

    pub(super) fn notes(&self, tile: usize) -> Vec<String> {
        let label = self.labels.get(tile).filter(|label| !label.is_empty());
        self.letter(tile)
            .map(String::from)
            .into_iter()
            .chain(label.cloned())
            .collect()
    }
}
