//! Plays a draft in about a microsecond, to tell how it would go for a person.
//!
//! It looks at the mines in place of the numbers, which comes to the same. One constraint decides
//! its tiles just if they are all alike. Two decide the tiles that they do not share just if those
//! of one are all mines, and those of the other all safe.

use super::bits::Bits;
use super::flips::Flips;
use crate::graph::Graph;
use crate::solver::{Logic, Stalls};

/// The most tiles in a row that single clues should decide.
const LONGEST_RUN: usize = 8;

/// The tiles that are open or mute stay so under a mine, for when it moves away.
#[derive(Clone, Copy)]
pub struct Draft<const WORDS: usize> {
    pub mines: Bits<WORDS>,
    pub open: Bits<WORDS>,
    pub mute: Bits<WORDS>,
}

/// How a solve went. All but the stalls are numbers of tiles.
#[derive(Clone, Copy, Default)]
pub struct Course {
    pub stalls: Stalls,
    /// At the start, with the zeros spread.
    pub open: usize,
    pub at_stalls: usize,
    /// By how much the runs of single clues were too long, all together.
    pub overruns: usize,
}

pub struct Player<const WORDS: usize> {
    around: Vec<Bits<WORDS>>,
    all: Bits<WORDS>,
    totals: Vec<Bits<WORDS>>,
    reveals: bool,
    /// The undecided tiles of each constraint that has any, with those that it had at the last stall.
    /// The totals come first.
    constraints: Vec<[Bits<WORDS>; 2]>,
    /// Work so far, in looks at a constraint. It is the same on every machine.
    pub effort: usize,
}

impl<const WORDS: usize> Player<WORDS> {
    /// Each of the `totals` is the tiles that it covers.
    pub fn new(graph: &Graph, totals: Vec<Bits<WORDS>>, reveals: bool) -> Self {
        let around = |tile| Bits::of(graph.neighbors(tile).iter().copied());
        Self {
            around: graph.tiles().map(around).collect(),
            all: Bits::of(graph.tiles()),
            totals,
            reveals,
            constraints: Vec::new(),
            effort: 0,
        }
    }

    /// The tiles that are open at the start, and those that ever show a number.
    pub fn start(&self, draft: &Draft<WORDS>) -> [Bits<WORDS>; 2] {
        let mut open = draft.open - draft.mines;
        if !self.reveals {
            return [open; 2];
        }
        let (numbered, mut fresh) = (self.all - draft.mines - draft.mute, open);
        while !fresh.is_empty() {
            let rims = (fresh & numbered).iter().map(|it| self.around[it as usize]);
            let of_zeros = rims.filter(|&rim| (rim & draft.mines).is_empty());
            fresh = of_zeros.fold(Bits::NONE, |all, rim| all | rim) - open;
            open = open | fresh;
        }
        [open, numbered]
    }

    /// `None` unless the level solves it, with short proofs of which at most one needs a total.
    pub fn play(&mut self, draft: &Draft<WORDS>, level: Logic) -> Option<Course> {
        let ([open, numbered], mines) = (self.start(draft), draft.mines);
        let sought = self.all - if self.reveals { mines } else { Bits::NONE };
        let mut course = Course {
            open: open.len(),
            ..Course::default()
        };
        self.constraints.clear();
        (self.constraints).extend(self.totals.iter().map(|&tiles| [tiles, Bits::NONE]));
        let (mut undecided, mut found) = (self.all, open);
        let (mut too_deep, mut has_used_total) = (Bits::NONE, false);
        loop {
            let before_run = undecided - found;
            loop {
                undecided = undecided - found;
                let clues = (found & numbered).iter().map(|it| self.around[it as usize]);
                (self.constraints).extend(clues.map(|tiles| [tiles, Bits::NONE]));
                found = self.singles(undecided, mines);
                if found.is_empty() {
                    break;
                }
            }
            course.overruns += (before_run - undecided).len().saturating_sub(LONGEST_RUN);
            if (undecided & sought).is_empty() {
                return Some(course);
            }
            if level >= Logic::Pair {
                found = self.pairs(mines);
            }
            if !found.is_empty() {
                course.stalls.pair += 1;
            } else if level == Logic::Deep && (too_deep & undecided).is_empty() {
                // Taking only the tiles with short proofs gives the same deep stalls, as long as
                // pairs then find the others. On paper, whose one deep stall decides every tile,
                // each such round counts.
                let all = Vec::from_iter(self.constraints.iter().map(|[tiles, _]| *tiles));
                let is_left = |total: &&Bits<WORDS>| !(**total & undecided).is_empty();
                let (totals, clues) = all.split_at(self.totals.iter().filter(is_left).count());
                let flips = Flips {
                    clues,
                    totals,
                    mines,
                    only_short: !self.reveals,
                };
                let findings = flips.findings(undecided, &mut self.effort)?;
                (found, too_deep) = (findings.simply, findings.decided);
                let uses_total = findings.by_clues.is_empty();
                if found.is_empty() || (uses_total && has_used_total) {
                    return None;
                }
                has_used_total |= uses_total;
                course.stalls.deep += 1;
            } else {
                return None;
            }
            course.at_stalls += found.len();
        }
    }

    /// What single constraints decide. Those that do are dropped.
    #[inline(always)]
    fn singles(&mut self, undecided: Bits<WORDS>, mines: Bits<WORDS>) -> Bits<WORDS> {
        let (mut found, mut kept) = (Bits::NONE, 0);
        let constraints = &mut self.constraints[..];
        for at in 0..constraints.len() {
            let [tiles, at_stall] = constraints[at];
            let tiles = tiles & undecided;
            let is_mixed = !(tiles & mines).is_empty() & !(tiles - mines).is_empty();
            found = found | std::hint::select_unpredictable(is_mixed, Bits::NONE, tiles);
            // Writing each one, kept or not, spares a branch.
            constraints[kept] = [tiles, at_stall];
            kept += usize::from(is_mixed);
        }
        self.effort += WORDS * (constraints.len() + 8);
        self.constraints.truncate(kept);
        found
    }

    /// What any two decide. Two that are as they were at the last stall have nothing new.
    #[inline(always)]
    fn pairs(&mut self, mines: Bits<WORDS>) -> Bits<WORDS> {
        let mut found = Bits::NONE;
        for at in 0..self.constraints.len() {
            let [own, at_stall] = self.constraints[at];
            if own == at_stall {
                continue;
            }
            self.constraints[at][1] = own;
            self.effort += WORDS * self.constraints.len();
            for &[other, _] in &self.constraints {
                let unshared = own ^ other;
                // These are none if its own tiles are the mines, and all if the other's are.
                let odd = unshared & (own ^ mines);
                let applies = odd.is_empty() | (odd == unshared);
                found = found | std::hint::select_unpredictable(applies, unshared, Bits::NONE);
            }
        }
        found
    }
}
