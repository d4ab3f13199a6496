//! What all the constraints decide together, found by trying to turn the true layout into another.
//!
//! Flipping a tile between mined and safe puts its constraints out of balance, and only further
//! flips can mend them. If none do, the tile is decided, and the constraints that stood in the way
//! are its proof.

use super::bits::Bits;
use crate::explain::LONGEST_PROOF;

/// Flips to try for one tile. A position that takes more is no fun for a person.
const MOST_FLIPS: usize = 300;

pub struct Flips<'c, const WORDS: usize> {
    /// The undecided tiles of each constraint.
    pub clues: &'c [Bits<WORDS>],
    pub totals: &'c [Bits<WORDS>],
    pub mines: Bits<WORDS>,
    /// Whether to pass over the tiles that have no short proof, and not tell if they are decided.
    pub only_short: bool,
}

pub struct Findings<const WORDS: usize> {
    pub decided: Bits<WORDS>,
    /// Those with a short proof, and those with one that reads no total.
    pub simply: Bits<WORDS>,
    pub by_clues: Bits<WORDS>,
}

#[derive(Default)]
struct Trial {
    flips: usize,
    /// The constraints in the way, by their place among the clues and then the totals.
    proof: Vec<usize>,
}

impl<const WORDS: usize> Flips<'_, WORDS> {
    /// `None` if that takes too long. Adds to `effort` the constraints that it reads.
    pub fn findings(&self, undecided: Bits<WORDS>, effort: &mut usize) -> Option<Findings<WORDS>> {
        let frontier = self.clues.iter().fold(Bits::NONE, |all, &it| all | it);
        let [mut decided, mut simply, mut by_clues, mut flippable] = [Bits::NONE; 4];
        let mut trial = Trial::default();
        for tile in undecided.iter() {
            if flippable.contains(tile) {
                continue;
            }
            trial.flips = 0;
            trial.proof.clear();
            let own = Bits::one(tile);
            let flipped = self.balance(own, undecided - own, frontier, &mut trial);
            *effort += 4 * trial.flips * self.clues.len();
            match flipped {
                Some(flipped) => flippable = flippable | flipped,
                None if self.gives_up(&trial) && self.only_short => {}
                None if self.gives_up(&trial) => return None,
                None => {
                    decided = decided | own;
                    if trial.proof.len() <= LONGEST_PROOF {
                        simply = simply | own;
                        if trial.proof.iter().all(|&it| it < self.clues.len()) {
                            by_clues = by_clues | own;
                        }
                    }
                }
            }
        }
        Some(Findings {
            decided,
            simply,
            by_clues,
        })
    }

    fn gives_up(&self, trial: &Trial) -> bool {
        trial.flips > MOST_FLIPS || (self.only_short && trial.proof.len() > LONGEST_PROOF)
    }

    /// All the flips of a layout that has these, and otherwise only some of the `free` tiles.
    fn balance(
        &self,
        flipped: Bits<WORDS>,
        mut free: Bits<WORDS>,
        frontier: Bits<WORDS>,
        trial: &mut Trial,
    ) -> Option<Bits<WORDS>> {
        trial.flips += 1;
        // How many ways there are to begin mending a constraint, and the tiles that would help.
        let upset = |(place, &tiles): (usize, &Bits<WORDS>)| {
            let own = Some(tiles & flipped).filter(|own| !own.is_empty())?;
            let (lifted, laid) = ((own & self.mines).len(), (own - self.mines).len());
            let helpers = match laid > lifted {
                true => tiles & free & self.mines,
                false => (tiles & free) - self.mines,
            };
            let ways = || (helpers.len() + 1).saturating_sub(laid.abs_diff(lifted));
            (laid != lifted).then(|| (ways(), place, helpers))
        };
        let clues = self.clues.iter().enumerate().filter_map(upset);
        let tightest = clues.min_by_key(|it| (it.0, !trial.proof.contains(&it.1)));
        // A total comes last, so that it is in a proof only if the clues cannot do without it.
        let total = || (self.clues.len()..).zip(self.totals).find_map(upset);
        let Some((ways, place, helpers)) = tightest.or_else(total) else {
            return Some(flipped);
        };
        if !trial.proof.contains(&place) {
            trial.proof.push(place);
        }
        let quietest_first = (helpers - frontier)
            .iter()
            .chain((helpers & frontier).iter());
        for tile in quietest_first.take(ways).map(Bits::one) {
            free = free - tile;
            let found = self.balance(flipped | tile, free, frontier, trial);
            if found.is_some() || self.gives_up(trial) {
                return found;
            }
        }
        None
    }
}
