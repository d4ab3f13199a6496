//! A head start for small boards: the rules for one clue and for two, on whole-board bit sets,
//! which need no tallies and few branches. It clears most easy boards outright, and hands the
//! rest to the solver.
//!
//! It asks the layout only what a player can read off the clues: a clue's undecided tiles are all
//! alike just when its number says so, and likewise for the tiles that two clues do not share.

use std::array::from_fn;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::solver::state::Reason;

/// Beyond this many tiles, wider sets cost more than the tallies that they stand in for.
const MAX_TILES: usize = 256;

/// How far the rules got.
#[derive(Default)]
pub struct Swept {
    pub reasons: Vec<Reason>,
    /// The open clues, and the undecided tiles beside a decided one.
    pub border: Vec<Tile>,
}

pub enum Outcome<'s> {
    /// With the least level that does it.
    Cleared(Logic),
    /// With the highest level needed so far.
    Stalled(Logic, &'s Swept),
}

pub trait Sweep {
    fn run(&mut self, mines: &[Tile], start: Tile, limit: Logic) -> Outcome<'_>;
}

pub fn for_graph(graph: &Graph) -> Option<Box<dyn Sweep>> {
    match graph.len() {
        ..=128 => Some(Box::new(Sets::<2>::new(graph))),
        129..=MAX_TILES => Some(Box::new(Sets::<4>::new(graph))),
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    fn of(tiles: &[Tile]) -> Self {
        let mut set = Self::EMPTY;
        tiles
            .iter()
            .for_each(|&tile| set.0[tile as usize / 64] |= 1 << (tile % 64));
        set
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) != 0
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl<const WORDS: usize> $trait for Set<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| $combine(self.0[word], other.0[word])))
            }
        }
    };
}
set_operator!(BitAnd, bitand, u64::bitand);
set_operator!(BitOr, bitor, u64::bitor);
set_operator!(Sub, sub, |a: u64, b: u64| a & !b);

struct Sets<const WORDS: usize> {
    all: Set<WORDS>,
    neighbors: Vec<Set<WORDS>>,
    /// For each tile, the later ones with which it has a neighbor in common.
    partners: Vec<Set<WORDS>>,
    /// Each deduction's two clues, or its one clue twice. Spare room lets it grow without a branch.
    log: Box<[[u16; 2]; MAX_TILES]>,
    swept: Swept,
}

/// One board in the course of a sweep.
struct State<const WORDS: usize> {
    mines: Set<WORDS>,
    undecided: Set<WORDS>,
    /// The safe tiles whose clues may yet decide something.
    unspent: Set<WORDS>,
    deductions: usize,
}

impl<const WORDS: usize> Sets<WORDS> {
    fn new(graph: &Graph) -> Self {
        let tiles: Vec<Tile> = graph.tiles().collect();
        let neighbors: Vec<_> = graph
            .tiles()
            .map(|tile| Set::of(graph.neighbors(tile)))
            .collect();
        let mut later = Set::of(&tiles);
        let partners = graph.tiles().map(|tile| {
            later = later - Set::of(&[tile]);
            let onward = graph
                .neighbors(tile)
                .iter()
                .map(|&near| neighbors[near as usize]);
            onward.fold(Set::EMPTY, Set::bitor) & later
        });
        let (partners, log) = (partners.collect(), Box::new([[0; 2]; MAX_TILES]));
        Self {
            all: Set::of(&tiles),
            neighbors,
            partners,
            log,
            swept: Swept::default(),
        }
    }

    /// Tries each open clue once, and tells whether any decided a tile.
    #[inline(always)]
    fn apply_singles(&mut self, state: &mut State<WORDS>) -> bool {
        let before = state.deductions;
        for word in 0..WORDS {
            let mut waiting = state.unspent.0[word] & !state.undecided.0[word];
            while waiting != 0 {
                let clue = 64 * word + waiting.trailing_zeros() as usize;
                let bit = waiting & waiting.wrapping_neg();
                waiting ^= bit;
                let left = self.neighbors[clue] & state.undecided;
                let (needs_mines, has_room) =
                    ((left & state.mines).any(), (left - state.mines).any());
                let applies = select_unpredictable(needs_mines & has_room, 0, u64::MAX);
                state.undecided = state.undecided - (left & Set([applies; WORDS]));
                state.unspent.0[word] ^= bit & applies;
                self.log[state.deductions % MAX_TILES] = [clue as u16; 2];
                state.deductions += usize::from(needs_mines != has_room);
            }
        }
        state.deductions > before
    }

    /// Tries the pairs of open clues, and tells whether any decided a tile.
    fn apply_pairs(&mut self, state: &mut State<WORDS>) -> bool {
        let (before, open) = (state.deductions, state.unspent - state.undecided);
        open.for_each(|first| {
            (self.partners[first] & open).for_each(|second| {
                let (of_first, of_second) = (self.neighbors[first], self.neighbors[second]);
                let own = ((of_first - of_second) | (of_second - of_first)) & state.undecided;
                let (mined, safe) = (own & state.mines, own - state.mines);
                let against = |heavy, light| ((safe & heavy) | (mined & light)).any();
                if !(against(of_first, of_second) & against(of_second, of_first)) & own.any() {
                    state.undecided = state.undecided - own;
                    self.log[state.deductions] = [first as u16, second as u16];
                    state.deductions += 1;
                }
            });
        });
        state.deductions > before
    }

    fn hand_over(&mut self, state: &State<WORDS>) -> &Swept {
        let Swept { reasons, border } = &mut self.swept;
        reasons.clear();
        reasons.extend(self.log[..state.deductions].iter().map(|&[first, second]| {
            if first == second {
                Reason::Clue(first.into())
            } else {
                Reason::Clues(first.into(), second.into())
            }
        }));
        border.clear();
        (state.unspent - state.undecided).for_each(|clue| border.push(clue as Tile));
        state.undecided.for_each(|tile| {
            border.extend(
                (self.neighbors[tile] - state.undecided)
                    .any()
                    .then_some(tile as Tile),
            );
        });
        &self.swept
    }
}

impl<const WORDS: usize> Sweep for Sets<WORDS> {
    fn run(&mut self, mines: &[Tile], start: Tile, limit: Logic) -> Outcome<'_> {
        let mines = Set::of(mines);
        let undecided = self.all - Set::of(&[start]);
        let mut state = State {
            mines,
            undecided,
            unspent: self.all - mines,
            deductions: 0,
        };
        let mut needed = Logic::Single;
        // Once the rest are all mines or all safe, the counter finishes the board.
        while (state.undecided - mines).any() && (state.undecided & mines).any() {
            if self.apply_singles(&mut state) {
                continue;
            }
            if limit == Logic::Single || !self.apply_pairs(&mut state) {
                return Outcome::Stalled(needed, self.hand_over(&state));
            }
            needed = Logic::Pair;
        }
        Outcome::Cleared(needed)
    }
}
