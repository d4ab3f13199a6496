//! One board after another: scatter mines, solve, and repair or try again.

use std::sync::Arc;

use pulp::Arch;

use super::climb::Climb;
use super::draft::{Draft, Nearest};
use super::lanes::Lanes;
use super::repair::{Repair, SMALL_BOARD, Scratch, Tables};
use super::request::{Method, Request};
use super::scatter::Scatter;
use super::{all_layouts, solo};
use crate::board::Minefield;
use crate::error::{Error, Result};
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::phrases::counted;
use crate::rng::Rng;
use crate::solver::{LayoutSolver, Logic, solve};
use crate::work::Budget;

/// Sparse mines seldom call for hard logic. After this many failed tries at a `pair` or `deep`
/// board, every other try crowds them into one part of it.
const TRIES_BEFORE_CROWDING: usize = 100;
/// After this many failed tries, the dealer asks whether any board fits the request at all.
const TRIES_BEFORE_LISTING: usize = 200;

/// On a small board, another try is quicker than repair. It is no more biased either if the layout
/// stalls with only a few tiles left, as it then mostly needs a guess, or if few layouts stall.
const FEW_LEFT: usize = 6;
const TRIES_BEFORE_REPAIR: usize = 4;

/// On a large board, lanes are slower than the ordinary solver for the last tile in so many.
pub(super) const LARGE_BOARD: usize = 2000;
const TILES_PER_FEW: usize = 50;

/// A deep deduction is sought among the last so many tiles. An earlier one is costly to find, and
/// simple logic mostly reaches its tiles by another way. Some tries double that once or twice,
/// since walled-in tiles count too.
const DEPTH_WITHIN_LAST: usize = 500;

/// An edit takes about as long as deciding so many tiles.
const EDIT_EFFORT: usize = 30;

/// Deals any board of one request's stream, reusing its memory from board to board.
pub struct Dealer<'g> {
    graph: &'g Graph,
    request: Request,
    /// A hash of the graph and the request, which is mixed into the seed.
    fingerprint: u64,
    starts: Vec<Tile>,
    /// A first click, and the other tiles that it keeps safe.
    spared: Vec<Tile>,
    spared_set: TileSet,
    tables: Arc<Tables>,
    /// Whether a layout that stalls is replaced, and not repaired.
    retries: bool,
    scratch: Scratch,
    draft: Option<Box<Draft>>,
    mask: Vec<bool>,
    solver: LayoutSolver<'g>,
    /// For a request with stalls: the dealer of the boards to climb from.
    base: Option<Box<Self>>,
}

impl<'g> Dealer<'g> {
    pub fn new(graph: &'g Graph, request: Request) -> Result<Self> {
        graph.set_aside_working_memory()?;
        let any_level = Request {
            logic: None,
            stalls: None,
            ..request
        };
        let climbs = request.stalls > Some(0);
        let tables = match (request.no_guess, request.method) {
            (true, Method::Repair) => Tables::of(graph, request.mines),
            (true, Method::Uniform) => Tables::to_solve(graph, request.mines),
            (false, _) => Arc::default(),
        };
        Ok(Self {
            graph,
            request,
            fingerprint: request.fingerprint(graph),
            starts: request.starts(graph)?,
            spared: Vec::new(),
            spared_set: TileSet::empty(graph.len()),
            retries: tables.is_seldom_stuck && request.logic.is_none() && request.opening,
            tables,
            scratch: Scratch::default(),
            draft: None,
            mask: vec![false; graph.len()],
            solver: LayoutSolver::new(graph),
            base: climbs
                .then(|| Self::new(graph, any_level).map(Box::new))
                .transpose()?,
        })
    }

    /// Lanes to solve this request's drafts in, unless they would be of no use.
    pub(super) fn lanes(&self, arch: Arch) -> Option<Lanes<'g>> {
        let request = self.request;
        // A climb takes one board at a time, so lanes would not speed it up.
        if !request.no_guess || self.base.is_some() {
            return None;
        }
        Lanes::new(self.graph, &request, arch)
    }

    pub(super) fn graph(&self) -> &'g Graph {
        self.graph
    }

    /// The mines of board `index`, and its first click.
    pub fn deal(&mut self, index: u64, budget: &mut Budget) -> Result<(&TileSet, Tile)> {
        let mut draft = (self.draft.take()).unwrap_or_else(|| Draft::new(self.graph).into());
        self.begin(&mut draft, index)?;
        let dealt = match self.base {
            Some(_) => self.climb(&mut draft, budget),
            None => self.finish(&mut draft, budget),
        };
        dealt.map_err(|error| self.advise(error, &draft))?;
        self.audit(&draft)?;
        let draft = self.draft.insert(draft);
        Ok((&draft.mines, draft.start))
    }

    /// Adds to a timeout what would help.
    pub(super) fn advise(&self, error: Error, draft: &Draft) -> Error {
        let level = self.request.limit().name();
        error.advising(match (draft.nearest, self.request.method) {
            (Nearest::Stalls(most @ 1..), _) => format!(
                "it reached at most {}, so try fewer stalls or a longer timeout",
                counted(most, &format!("{level} stall"))
            ),
            (Nearest::Stalls(_), _) => format!(
                "it reached 0 {level} stalls, so try a lower level of logic or a longer timeout"
            ),
            (Nearest::TooEasy, _) => format!(
                "no guess-free board that it found needs {level} logic, so try a lower level or a \
                 longer timeout"
            ),
            (_, Method::Repair) => "try fewer mines or a longer timeout".into(),
            (_, Method::Uniform) => "try the repair method, fewer mines or a longer timeout".into(),
        })
    }

    /// Makes `draft` the first layout of board `index`.
    pub(super) fn begin(&mut self, draft: &mut Draft, index: u64) -> Result<()> {
        draft.rng = Rng::new(self.request.seed ^ self.fingerprint, index);
        draft.start = self.starts[draft.rng.below(self.starts.len())];
        (draft.tries, draft.nearest) = (0, Nearest::NeededAGuess);
        self.spare(draft.start);
        self.request.check_parity(self.graph, &self.spared)?;
        self.scatter(draft);
        Ok(())
    }

    /// Solves and repairs a draft until it is a board.
    pub(super) fn finish(&mut self, draft: &mut Draft, budget: &mut Budget) -> Result<()> {
        draft.has_jumped = true;
        while self.request.no_guess {
            self.advance(draft);
            if self.go_on(draft, budget)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether the first `count` boards take no more than this effort in all. It is counted in
    /// steps as long as deciding a tile, and so is the same on every machine.
    pub(super) fn deals_within(
        &mut self,
        count: u64,
        effort: usize,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (mut draft, mut spent) = (Draft::new(self.graph), 0);
        for index in 0..count {
            self.begin(&mut draft, index)?;
            loop {
                let (tiles, undecided) = (self.graph.len(), draft.undecided.len());
                self.advance(&mut draft);
                let decided = undecided - draft.undecided.len();
                let scanned = tiles / if draft.has_jumped { 2 } else { 1024 };
                spent += EDIT_EFFORT + decided + scanned + draft.open.len() / 8;
                if spent > effort {
                    return Ok(false);
                } else if self.go_on(&mut draft, budget)? {
                    break;
                }
            }
        }
        Ok(true)
    }

    /// As `go_on`, for a draft at rest in lanes. A sweep visits every tile, so while few of them
    /// are undecided, the ordinary solver takes it further.
    pub(super) fn go_on_from_lanes(
        &mut self,
        draft: &mut Draft,
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut is_taken_up = false;
        while !self.go_on(draft, budget)? {
            let tiles = self.graph.len();
            if tiles < LARGE_BOARD || draft.undecided.len() > tiles / TILES_PER_FEW {
                return Ok(false);
            }
            draft.has_jumped |= !std::mem::replace(&mut is_taken_up, true);
            self.advance(draft);
        }
        Ok(true)
    }

    /// In a debug build, solves a finished board afresh.
    pub(super) fn audit(&self, draft: &Draft) -> Result<()> {
        let (graph, request) = (self.graph, self.request);
        if cfg!(debug_assertions) && request.no_guess {
            let minefield = Minefield::of(graph, draft.mines.iter());
            assert_eq!(minefield.mine_count(), request.mines);
            let budget = &mut Budget::unlimited();
            let needed = solve(graph, &minefield, draft.start, budget)?.logic;
            assert!(
                needed.is_some_and(|needed| request.allows(needed)),
                "a board of {request:?} needs {needed:?}"
            );
        }
        Ok(())
    }

    /// Edits, replaces or accepts a draft on which the local rules are stuck. Tells whether it is
    /// finished.
    pub(super) fn go_on(&mut self, draft: &mut Draft, budget: &mut Budget) -> Result<bool> {
        budget.spend(4 + self.graph.len() / 64)?;
        draft.edits.clear();
        draft.has_jumped = false;
        let is_cleared = draft.undecided.is_empty() && draft.history.surplus == 0;
        if draft.is_held_to_singles {
            draft.is_held_to_singles = false;
            if !is_cleared {
                draft.has_jumped = true;
                return Ok(false);
            }
        } else if is_cleared || !draft.trial.is_empty() {
            // Moving a mine would mostly undo a deep deduction.
            if self.request.logic != Some(Logic::Deep) && self.repair(draft).polish() {
                return Ok(false);
            }
            if self.is_of_the_level(draft, budget)? {
                return Ok(true);
            }
            draft.nearest = Nearest::TooEasy;
        } else if self.get_past_stall(draft, budget)? {
            return Ok(false);
        }
        self.spare(draft.start);
        if draft.tries == TRIES_BEFORE_LISTING && self.pick_from_all(draft, budget)? {
            return Ok(true);
        }
        self.scatter(draft);
        Ok(false)
    }

    /// Tells whether the layout is worth going on with.
    fn get_past_stall(&mut self, draft: &mut Draft, budget: &mut Budget) -> Result<bool> {
        if self.request.method == Method::Uniform {
            let may_go_deep = self.request.limit() == Logic::Deep && !draft.is_hopeless;
            return Ok(may_go_deep && solo::take_deep_step(self.graph, draft, budget)?);
        }
        let undecided = draft.undecided.len();
        let is_first_stall = draft.history.stalls == 0 && !draft.history.has_deep_step;
        let is_near_the_end = self.graph.len() <= SMALL_BOARD && undecided <= FEW_LEFT;
        if is_first_stall && draft.tries <= TRIES_BEFORE_REPAIR && (is_near_the_end || self.retries)
        {
            return Ok(false);
        }
        if self.lacks_depth(draft)
            && (1..=DEPTH_WITHIN_LAST << (draft.tries.saturating_sub(1) % 3)).contains(&undecided)
            && solo::take_deep_step(self.graph, draft, budget)?
        {
            return Ok(true);
        }
        self.count_clues(draft);
        Ok(self.repair(draft).edit())
    }

    fn advance(&mut self, draft: &mut Draft) {
        if self.solver.sets.is_none() {
            self.count_clues(draft);
        }
        let limit = if draft.is_held_to_singles {
            Logic::Single
        } else {
            self.request.limit()
        };
        solo::advance(&mut self.solver, draft, limit);
    }

    fn count_clues(&mut self, draft: &mut Draft) {
        if draft.clues.is_empty() {
            let counter = &self.tables.counter;
            counter.count(self.graph, &draft.mines, &mut self.mask, &mut draft.clues);
        }
    }

    fn lacks_depth(&self, draft: &Draft) -> bool {
        self.request.logic == Some(Logic::Deep) && !draft.history.has_deep_step
    }

    /// Later edits may have made the hardest deduction needless, or undone a deep one.
    fn is_of_the_level(&mut self, draft: &Draft, budget: &mut Budget) -> Result<bool> {
        if self.request.logic <= Some(Logic::Single) {
            return Ok(true);
        } else if self.lacks_depth(draft) {
            return Ok(false);
        }
        if self.request.logic == Some(Logic::Pair) {
            // Pairs have just cleared it, so it is enough that `single` logic cannot.
            let play = (self.solver).play(&draft.mines, draft.start, Logic::Single, budget)?;
            return Ok(play.undecided > 0);
        }
        fits(
            &mut self.solver,
            &draft.mines,
            draft.start,
            self.request,
            budget,
        )
    }

    fn repair<'r>(&'r mut self, draft: &'r mut Draft) -> Repair<'r, 'g> {
        self.spare(draft.start);
        Repair {
            graph: self.graph,
            draft,
            spared: &self.spared_set,
            limit: self.request.limit(),
            tables: &self.tables,
            scratch: &mut self.scratch,
            solver: &mut self.solver,
        }
    }

    #[inline(always)]
    fn spare(&mut self, start: Tile) {
        if self.spared.first() != Some(&start) {
            self.spare_anew(start);
        }
    }

    fn spare_anew(&mut self, start: Tile) {
        self.spared.clear();
        self.spared.push(start);
        if self.request.opening {
            self.spared.extend(self.graph.neighbors(start));
        }
        self.spared_set.clear();
        (self.spared.iter()).for_each(|&tile| _ = self.spared_set.insert(tile));
    }

    fn scatter(&mut self, draft: &mut Draft) {
        let scatter = Scatter {
            graph: self.graph,
            count: self.request.mines,
            spared: &self.spared_set,
        };
        draft.tries += 1;
        let Draft { mines, rng, .. } = draft;
        if draft.tries > TRIES_BEFORE_CROWDING
            && draft.tries.is_multiple_of(2)
            && self.request.may_crowd()
        {
            scatter.crowded(mines, rng);
        } else if let Some(odds) = self.tables.twins.odds {
            scatter.sparing_twins(&self.tables.twins, odds, mines, rng);
        } else {
            scatter.evenly(mines, rng);
        }
        draft.forget_layout(self.graph);
        // Layouts that get stuck are the harder ones. So that retries do not make boards easier,
        // the first one is taken only if it needs a pair.
        draft.is_held_to_singles = self.retries && draft.tries == 2;
    }

    /// Climbs from one board after another, until one has the stalls.
    fn climb(&mut self, draft: &mut Draft, budget: &mut Budget) -> Result<()> {
        let (wanted, mut most_stalls) = (self.request.stalls.unwrap_or(0), 0);
        while let Some(base) = &mut self.base {
            base.finish(draft, budget)?;
            let mut climb = Climb {
                solver: &mut self.solver,
                spared: &self.spared,
                level: self.request.limit(),
                wanted,
                judge: &|_, _| Ok(true),
                effort: usize::MAX,
                early: None,
                rng: &mut draft.rng,
                most_stalls: &mut most_stalls,
            };
            let reached = climb.run(draft.mines.clone(), budget);
            draft.nearest = Nearest::Stalls(most_stalls);
            let reached = reached?;
            if reached.stalls >= wanted {
                draft.mines = reached.mines;
                break;
            }
            if reached.stalls == 0 {
                // This fails if it can prove that no board is of the level at all.
                self.pick_from_all(draft, budget)?;
            }
            draft.tries = 0;
            self.scatter(draft);
        }
        Ok(())
    }

    /// Tells whether there were few enough layouts to pick one from them all.
    fn pick_from_all(&mut self, draft: &mut Draft, budget: &mut Budget) -> Result<bool> {
        let (graph, request, start) = (self.graph, self.request, draft.start);
        let picked = all_layouts::pick(graph, request, &self.spared, &mut draft.rng, |mines| {
            fits(
                &mut self.solver,
                &TileSet::of(graph.len(), mines.iter().copied()),
                start,
                request,
                budget,
            )
        })?;
        if let Some(mines) = &picked {
            draft.mines = TileSet::of(graph.len(), mines.iter().copied());
        }
        Ok(picked.is_some())
    }
}

/// Whether a fresh solve clears the layout, at the level that was asked for.
fn fits(
    solver: &mut LayoutSolver,
    mines: &TileSet,
    start: Tile,
    request: Request,
    budget: &mut Budget,
) -> Result<bool> {
    budget.spend(solver.graph().len() / 8)?;
    let play = solver.play(mines, start, request.limit(), budget)?;
    let needed = play.stalls.iter().map(|stall| stall.level).max();
    Ok(play.undecided == 0 && request.allows(needed.unwrap_or(Logic::Single)))
}
