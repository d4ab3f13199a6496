//! What has been proved so far, and why.

mod kinds;
mod rules;
mod tally;

use std::ops::Range;

use self::kinds::KindTallies;
use self::tally::Tally;
use crate::board::{Kind, Minefield, Totals};
use crate::graph::cache::read_ahead;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile, select};
use crate::solver::constraint::{Counter, Verdict};

/// In a list of clues, a tile that shows none even once it is proved safe.
pub const NO_CLUE: u8 = u8::MAX;

/// Stands for a counter that is not known. Neither the mines nor the safe tiles that it leaves ever
/// come near zero, so no rule applies to it, and the rules need no test for it.
const NO_COUNTER: usize = isize::MAX as usize / 2;

/// Why a run of tiles was decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// The first click, or tiles that a view shows.
    Given,
    Clue(Tile),
    Clues(Tile, Tile),
    Counter,
    ClueAndCounter(Tile),
    Kind(Kind),
    ClueAndKind(Tile, Kind),
    /// A search through the layouts of the frontier.
    Search,
}

impl Reason {
    /// The clues that it names.
    #[inline]
    pub fn clues(self) -> impl Iterator<Item = Tile> {
        let (first, second) = match self {
            Self::Clue(clue) | Self::ClueAndCounter(clue) | Self::ClueAndKind(clue, _) => {
                (Some(clue), None)
            }
            Self::Clues(heavy, light) => (Some(heavy), Some(light)),
            Self::Given | Self::Counter | Self::Kind(_) | Self::Search => (None, None),
        };
        first.into_iter().chain(second)
    }
}

/// A reason, and where its tiles begin in the trail.
#[derive(Debug, Clone, Copy)]
struct Deduction {
    reason: Reason,
    from: u32,
}

/// The solver's state. Methods that take `clues` read an entry only once its tile is proved safe.
pub struct SolverState<'g> {
    graph: &'g Graph,
    blank: Vec<Tally>,
    tallies: Vec<Tally>,
    verdicts: Vec<Verdict>,
    mines_left: isize,
    by_kind: Option<Box<KindTallies>>,
    /// How many tiles were undecided where the trail begins.
    to_decide: usize,
    trail: Vec<Tile>,
    deductions: Vec<Deduction>,
    /// Clues to try the single rule on.
    changed: Vec<Tile>,
    /// Clues to try the pair rule on.
    unpaired: Vec<Tile>,
    /// Every clue to which no rule applied, and some that have been settled since.
    stalled: Vec<Tile>,
    was_stalled: Vec<bool>,
    /// How many undecided tiles each clue shares with the one being paired, above `epoch`.
    shared: Vec<u32>,
    epoch: u32,
    /// Room for the pairs of one round.
    round: Vec<(Tile, Tile)>,
}

impl<'g> SolverState<'g> {
    /// It is of no use until a solve is started or resumed.
    pub fn new(graph: &'g Graph) -> Self {
        let blank: Vec<Tally> = graph
            .tiles()
            .map(|tile| Tally::unread(graph.neighbors(tile).len()))
            .collect();
        let tiles = graph.len();
        Self {
            graph,
            tallies: blank.clone(),
            blank,
            verdicts: vec![Verdict::Undecided; tiles],
            mines_left: 0,
            by_kind: None,
            to_decide: tiles,
            trail: Vec::with_capacity(tiles),
            deductions: Vec::new(),
            changed: Vec::new(),
            unpaired: Vec::new(),
            stalled: Vec::new(),
            was_stalled: vec![false; tiles],
            shared: vec![0; tiles],
            epoch: 0,
            round: Vec::new(),
        }
    }

    /// Begins again on this layout, with only the first click made.
    pub fn start(&mut self, minefield: &Minefield, start: Tile) {
        self.start_from_clues(&[start], Some(minefield.mine_count()), minefield.clues());
    }

    /// Begins again with these tiles safe, and with the number of mines if that is told.
    pub fn start_from_clues(&mut self, given: &[Tile], counter: Option<usize>, clues: &[u8]) {
        self.reset(counter.unwrap_or(NO_COUNTER));
        let safe = given.iter().map(|&tile| (tile, false));
        self.accept(Reason::Given, safe, clues);
    }

    pub fn start_with_totals(&mut self, given: &[Tile], totals: &Totals, clues: &[u8]) {
        self.start_from_clues(given, totals.mines(), clues);
        if let Totals::ByKind(kinds, mines) = totals {
            self.by_kind = Some(Box::new(KindTallies::new(kinds, mines)));
        }
    }

    /// Takes over a solve that was begun in lanes or rewound. Only the tallies of the `undecided`
    /// tiles and of the clues beside them can still matter.
    pub fn resume(&mut self, mines: &TileSet, undecided: &TileSet, clues: &[u8]) {
        self.reset(mines.len());
        let (tiles, left) = (self.graph.len(), undecided.len());
        if 4 * left > 3 * tiles {
            let decided = undecided.outside(tiles);
            let verdicts = decided.map(|tile| (tile, mines.contains(tile)));
            return self.accept(Reason::Given, verdicts, clues);
        }
        let verdicts = &mut self.verdicts[..];
        verdicts.fill(Verdict::Safe);
        (mines.iter()).for_each(|tile| verdicts[tile as usize] = Verdict::Mine);
        (undecided.iter()).for_each(|tile| verdicts[tile as usize] = Verdict::Undecided);
        (self.to_decide, self.mines_left) = (left, undecided.len_in_common(mines) as isize);
        for tile in undecided.iter() {
            self.recount(tile, clues);
            let is_new_clue = |state: &Self, near| {
                (state.verdict(near) == Verdict::Safe) & !state.tally(near).is_read()
            };
            for clue in select(self.graph.neighbors(tile), |near| is_new_clue(self, near)) {
                self.recount(clue, clues);
            }
        }
    }

    fn reset(&mut self, mines: usize) {
        self.tallies.copy_from_slice(&self.blank);
        self.verdicts.fill(Verdict::Undecided);
        self.was_stalled.fill(false);
        (self.to_decide, self.mines_left) = (self.graph.len(), mines as isize);
        self.by_kind = None;
        self.changed.clear();
        self.trail.clear();
        self.deductions.clear();
        self.unpaired.clear();
        self.stalled.clear();
    }

    /// Brings what the rules read of these tiles into the cache.
    pub fn read_ahead(&self, tiles: Range<usize>) {
        self.graph.read_ahead(tiles.clone());
        read_ahead(&self.shared[tiles.clone()]);
        read_ahead(&self.tallies[tiles]);
    }

    pub fn graph(&self) -> &'g Graph {
        self.graph
    }

    pub fn verdict(&self, tile: Tile) -> Verdict {
        self.verdicts[tile as usize]
    }

    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    pub fn undecided_tiles(&self) -> impl Iterator<Item = Tile> {
        self.graph.tiles().filter(|&tile| self.is_undecided(tile))
    }

    pub fn is_undecided(&self, tile: Tile) -> bool {
        self.verdict(tile) == Verdict::Undecided
    }

    pub fn tally(&self, tile: Tile) -> Tally {
        self.tallies[tile as usize]
    }

    pub fn undecided(&self) -> usize {
        self.to_decide - self.trail.len()
    }

    /// The mines that are left for the undecided tiles, if the total is known. Only a contradictory
    /// view makes them more than the tiles.
    pub fn counter(&self) -> Option<Counter> {
        (self.mines_left < NO_COUNTER as isize / 2).then(|| Counter {
            mines: self.mines_left as usize,
            tiles: self.undecided(),
        })
    }

    fn safe_left(&self) -> isize {
        self.undecided() as isize - self.mines_left
    }

    /// The decided tiles, in order. It may leave out those that a solve was resumed with.
    pub fn trail(&self) -> &[Tile] {
        &self.trail
    }

    pub fn deduction_count(&self) -> usize {
        self.deductions.len()
    }

    /// The reason for a deduction and the tiles that it decided.
    pub fn deduction(&self, index: usize) -> (Reason, &[Tile]) {
        let Deduction { reason, from } = self.deductions[index];
        let to = self
            .deductions
            .get(index + 1)
            .map_or(self.trail.len(), |next| next.from as usize);
        (reason, &self.trail[from as usize..to])
    }

    /// Records verdicts, `true` for a mine, that were reached outside the rules here.
    pub fn accept(
        &mut self,
        reason: Reason,
        verdicts: impl IntoIterator<Item = (Tile, bool)>,
        clues: &[u8],
    ) {
        self.begin(reason);
        for (tile, mine) in verdicts {
            self.decide(tile, mine, clues);
        }
    }

    /// The clues that have undecided neighbors, once `advance` is stuck.
    pub fn open_clues(&mut self) -> &[Tile] {
        let tallies = &self.tallies;
        self.stalled
            .retain(|&clue| tallies[clue as usize].is_open());
        &self.stalled
    }

    /// Follows a change to the layout under an undecided tile.
    pub fn exchange_undecided(&mut self, tile: Tile, now_mine: bool) {
        self.mines_left += if now_mine { 1 } else { -1 };
        for &clue in self.graph.neighbors(tile) {
            let tally = &mut self.tallies[clue as usize];
            if tally.is_read() && tally.exchange(now_mine) {
                self.changed.push(clue);
            }
        }
    }

    fn recount(&mut self, tile: Tile, clues: &[u8]) {
        let around = self.graph.neighbors(tile);
        let count = |verdict| {
            around
                .iter()
                .map(|&near| usize::from(self.verdict(near) == verdict))
                .sum()
        };
        let mut tally =
            Tally::unread(around.len()).without(count(Verdict::Mine), count(Verdict::Safe));
        if self.verdict(tile) == Verdict::Safe {
            tally.read(clues[tile as usize], around.len());
        }
        if tally.is_open() {
            self.changed.push(tile);
        }
        self.tallies[tile as usize] = tally;
    }

    #[inline(always)]
    fn begin(&mut self, reason: Reason) {
        self.deductions.push(Deduction {
            reason,
            from: self.trail.len() as u32,
        });
    }

    #[inline(always)]
    fn decide(&mut self, tile: Tile, mine: bool, clues: &[u8]) {
        self.verdicts[tile as usize] = if mine { Verdict::Mine } else { Verdict::Safe };
        self.mines_left -= isize::from(mine);
        self.trail.push(tile);
        let around = self.graph.neighbors(tile);
        let tallies = &mut self.tallies[..];
        for near in select(around, |near| tallies[near as usize].remove(mine)) {
            self.changed.push(near);
        }
        if !mine && clues[tile as usize] != NO_CLUE {
            let tally = &mut self.tallies[tile as usize];
            tally.read(clues[tile as usize], around.len());
            if tally.is_open() {
                self.changed.push(tile);
            }
        }
    }

    #[inline(always)]
    pub fn undecided_around(&self, clue: Tile) -> impl Iterator<Item = Tile> + use<'g> {
        select(self.graph.neighbors(clue), |tile| self.is_undecided(tile))
    }
}
