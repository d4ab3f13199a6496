//! Makes a layout guess-free, by editing it wherever the solver stalls.
//!
//! A `single` or `pair` deduction holds because of the tiles that it decides, and of no others:
//! the tiles that two constraints share count the same in both. So laying or lifting a mine on an
//! undecided tile leaves every earlier deduction valid, and the solve goes on. Any other edit
//! first takes the solve back to where its tile was undecided, or else is an `inversion`.
//!
//! An edit depends only on the draft, never on the order in which a solver came to the stall.
//!
//! Edits tend to make blanks and clumps, and so easier boards. Each is therefore the best of a few.
//! The constants here were tuned together, for speed and for the figures of `benches/bias.py`.

mod band;
mod bbbv;
mod count;
mod inversion;
mod polish;
mod stakes;
mod stall;
mod sums;
mod walls;

use std::sync::Arc;

use self::bbbv::Meter;
use self::stakes::Stakes;
use super::clues::{ClueCounter, MINED};
use super::draft::Draft;
use super::scatter::Scatter;
use super::twins::Twins;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::rng::Rng;
use crate::solver::{LayoutSolver, Logic};
use crate::work::Budget;

/// The cost of a tile that becomes a zero. It rises by one with each zero that edits have added.
const ZERO_COST: i32 = 12;
const MOST_ZERO_COST: i32 = 96;
/// The cost of two mines that become neighbors.
const CLUMP_COST: i32 = 20;

/// A checkpoint leaves at least so many tiles undecided, as room for later edits.
const CHECKPOINT_ROOM: usize = 72;
/// A checkpoint may lead nowhere, so one rewind in so many goes back to the first click.
const REWINDS_PER_RESTART: usize = 8;
/// After so many, a fresh layout is more promising.
const MAX_REWINDS: usize = 32;
/// A draft that is walled in more often, or that needs more edits at once, turns to inversions.
const MOST_WALLS_REWOUND: usize = 6;
const MOST_EDITS_REWOUND: usize = 24;
const MAX_STALLS_PER_TILE: usize = 4;

pub const SMALL_BOARD: usize = 128;
/// Of so many random layouts, at most so many are stuck where that is seldom.
const LAYOUTS_TRIED: u64 = 256;
const SELDOM_STUCK: usize = 52;

/// What the repair of one request's drafts knows beforehand.
#[derive(Default)]
pub struct Tables {
    pub twins: Twins,
    pub counter: ClueCounter,
    /// Whether it is a small board on which most random layouts need no repair.
    pub is_seldom_stuck: bool,
    stakes: Stakes,
    /// `None` if the graph is too large to polish.
    meter: Option<Meter>,
}

impl Tables {
    pub fn of(graph: &Graph, mines: usize) -> Arc<Self> {
        graph.memo.get(mines, || {
            let twins = Twins::new(graph, mines);
            Self {
                counter: ClueCounter::new(graph, mines),
                is_seldom_stuck: graph.len() <= SMALL_BOARD && is_seldom_stuck(graph, mines),
                stakes: Stakes::new(graph, mines),
                meter: Meter::new(graph, &twins),
                twins,
            }
        })
    }

    /// For drafts that are solved, but never repaired.
    pub fn to_solve(graph: &Graph, mines: usize) -> Arc<Self> {
        Arc::new(Self {
            counter: ClueCounter::new(graph, mines),
            ..Self::default()
        })
    }
}

fn is_seldom_stuck(graph: &Graph, mines: usize) -> bool {
    let (mut solver, mut layout) = (LayoutSolver::new(graph), TileSet::empty(graph.len()));
    let is_stuck = |&number: &u64| {
        let rng = &mut Rng::new(0, number);
        let start = rng.below(graph.len()) as Tile;
        let spared = &TileSet::of(graph.len(), [&[start], graph.neighbors(start)].concat());
        mines + spared.len() > graph.len() || {
            Scatter {
                graph,
                count: mines,
                spared,
            }
            .evenly(&mut layout, rng);
            let play = solver.play(&layout, start, Logic::Pair, &mut Budget::unlimited());
            play.is_ok_and(|play| play.undecided > 0)
        }
    };
    (0..LAYOUTS_TRIED)
        .filter(is_stuck)
        .nth(SELDOM_STUCK)
        .is_none()
}

/// Room for the work of a repair.
#[derive(Default)]
pub struct Scratch {
    listed: Vec<Tile>,
    /// For each tile, the last of its neighbors that was looked at as a clue, or else no tile.
    seen_by: Vec<Tile>,
}

pub struct Repair<'r, 'g> {
    pub graph: &'r Graph,
    pub draft: &'r mut Draft,
    /// The tiles that must stay safe.
    pub spared: &'r TileSet,
    /// The hardest logic that the board may need.
    pub limit: Logic,
    pub tables: &'r Tables,
    pub scratch: &'r mut Scratch,
    /// Its tallies need not match the draft.
    pub solver: &'r mut LayoutSolver<'g>,
}

impl Repair<'_, '_> {
    /// Edits a draft that is stuck, or that is cleared with the wrong number of mines. Returns
    /// `false` if it is better to begin again. Its clues must be counted.
    pub fn edit(&mut self) -> bool {
        let draft = &mut *self.draft;
        if draft.history.stalls == 0 && self.tables.meter.is_some() {
            draft.original.copy_from(&draft.mines);
            draft.original_clues.clone_from(&draft.clues);
        }
        let (history, undecided) = (&mut draft.history, draft.undecided.len());
        history.stalls += 1;
        if history.stalls > MAX_STALLS_PER_TILE * self.graph.len() || history.rewinds > MAX_REWINDS
        {
            return false;
        }
        if undecided == 0 {
            return self.restore_count();
        }
        if draft.open.is_empty() {
            return self.get_past_walls();
        }
        // Edits can undo a deep step, so a rewind must go back to before it.
        if undecided >= CHECKPOINT_ROOM && !history.has_deep_step {
            draft.checkpoint.copy_from(&draft.undecided);
            history.has_checkpoint = true;
        }
        self.get_past_stall(undecided);
        true
    }

    fn should_invert(&self, edits: usize) -> bool {
        self.draft.history.walls > MOST_WALLS_REWOUND || edits > MOST_EDITS_REWOUND
    }

    fn zero_cost(&self) -> i32 {
        (ZERO_COST + self.draft.history.zeros).clamp(-MOST_ZERO_COST, MOST_ZERO_COST)
    }

    fn cost_of_toggling(&self, tile: Tile) -> i32 {
        let clue = self.draft.clues[tile as usize];
        let clumps = i32::from(clue % MINED) * if clue >= MINED { -1 } else { 1 };
        self.zero_cost() * self.draft.zeros_added_by(self.graph, tile) + CLUMP_COST * clumps
    }

    fn toggle(&mut self, tile: Tile) {
        self.draft.history.zeros += self.draft.toggle(self.graph, tile);
    }

    /// Goes back to the checkpoint, or to the first click.
    fn rewind(&mut self) {
        let draft = &mut *self.draft;
        draft.history.rewinds += 1;
        draft.history.has_deep_step = false;
        if draft.history.has_checkpoint
            && !draft.history.rewinds.is_multiple_of(REWINDS_PER_RESTART)
        {
            draft.undecided.copy_from(&draft.checkpoint);
            draft.has_jumped = true;
        } else {
            draft.restart(self.graph);
        }
    }
}
