//! The rules for totals by kind. They are tried only where the clues are stuck, so a board without
//! such totals pays nothing for them.

use super::{Reason, SolverState};
use crate::board::{Kind, Kinds};
use crate::graph::{MAX_NEIGHBORS, Tile};
use crate::solver::constraint::{Constraint, Verdict};

pub struct KindTallies {
    kinds: Kinds,
    /// For each kind, its mines and its safe tiles that are undecided. Only a contradictory view
    /// takes one below zero.
    left: Vec<[isize; 2]>,
    /// How much of the trail they take into account.
    counted: usize,
}

impl KindTallies {
    pub fn new(kinds: &Kinds, mines: &[usize]) -> Self {
        let sizes = kinds.count(0..kinds.of_tiles.len() as Tile);
        let both =
            |(&mines, tiles): (&usize, usize)| [mines as isize, tiles as isize - mines as isize];
        Self {
            kinds: kinds.clone(),
            left: mines.iter().zip(sizes).map(both).collect(),
            counted: 0,
        }
    }
}

/// A clue and a kind that decide something. With `true` the kind's tiles away from the clue are
/// mines and the clue's of other kinds are safe, and with `false` the reverse.
pub type KindPair = (Tile, Kind, bool);

impl SolverState<'_> {
    /// Brings the tallies up to date.
    fn left_by_kind(&mut self) -> Vec<[isize; 2]> {
        let Some(tallies) = &mut self.by_kind else {
            return Vec::new();
        };
        for &tile in &self.trail[tallies.counted..] {
            let is_safe = self.verdicts[tile as usize] == Verdict::Safe;
            tallies.left[usize::from(tallies.kinds.of(tile))][usize::from(is_safe)] -= 1;
        }
        tallies.counted = self.trail.len();
        tallies.left.clone()
    }

    fn is_of_kind(&self, tile: Tile, kind: Kind) -> bool {
        (self.by_kind.as_ref()).is_some_and(|it| it.kinds.of(tile) == kind)
    }

    /// What each total says of the undecided tiles, unless it is used up. If it has too many mines,
    /// their number wraps around.
    pub fn kind_constraints(&mut self) -> Vec<Constraint> {
        let left = (0..).zip(self.left_by_kind());
        let constraint = |(kind, [mines, _]): (Kind, [isize; 2])| Constraint {
            mines: mines as usize,
            tiles: Vec::from_iter(
                self.undecided_tiles()
                    .filter(|&it| self.is_of_kind(it, kind)),
            ),
        };
        left.filter(|it| it.1 != [0, 0]).map(constraint).collect()
    }

    /// Decides a kind whose tiles are all alike, if there is one.
    #[cold]
    pub(super) fn apply_kind(&mut self, clues: &[u8]) -> bool {
        let is_alike =
            |&(_, [mines, safe]): &(Kind, [isize; 2])| mines.min(safe) == 0 && mines + safe > 0;
        let found = (0..).zip(self.left_by_kind()).find(is_alike);
        if let Some((kind, [mines, _])) = found {
            self.begin(Reason::Kind(kind));
            self.decide_kind_outside(&[], kind, mines > 0, clues);
        }
        found.is_some()
    }

    /// All that there are, once `single` logic is stuck.
    #[cold]
    pub(super) fn partners_of_kinds(&mut self) -> Vec<KindPair> {
        let mut found = Vec::new();
        for (kind, [mines, safe]) in (0..).zip(self.left_by_kind()) {
            if !(1..=MAX_NEIGHBORS as isize).contains(&mines.min(safe)) {
                continue;
            }
            for clue in self.open_clues().to_vec() {
                let (own, around) = (self.tally(clue), self.undecided_around(clue));
                let shared = around.filter(|&it| self.is_of_kind(it, kind)).count();
                let is_heavy = shared == safe as usize + own.mines();
                if is_heavy != (shared == mines as usize + own.safe()) {
                    found.push((clue, kind, is_heavy));
                }
            }
        }
        found
    }

    pub(super) fn decide_with_kind(&mut self, (clue, kind, is_heavy): KindPair, clues: &[u8]) {
        self.begin(Reason::ClueAndKind(clue, kind));
        let around = self.graph.neighbors(clue);
        for &tile in around {
            if self.is_undecided(tile) && !self.is_of_kind(tile, kind) {
                self.decide(tile, !is_heavy, clues);
            }
        }
        self.decide_kind_outside(around, kind, is_heavy, clues);
    }

    fn decide_kind_outside(&mut self, excluded: &[Tile], kind: Kind, mine: bool, clues: &[u8]) {
        for tile in self.graph.tiles() {
            if self.is_undecided(tile) && self.is_of_kind(tile, kind) && !excluded.contains(&tile) {
                self.decide(tile, mine, clues);
            }
        }
    }
}
