//! One board after another: scatter mines, solve, and repair or try again.

use super::climb::Climb;
use super::repair::Repair;
use super::request::{Method, Request};
use super::scatter::Scatter;
use super::sweep::{self, Outcome, Sweep};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::minefield::Minefield;
use crate::phrases::counted;
use crate::rng::Rng;
use crate::solver::count::binomial;
use crate::solver::state::SolverState;
use crate::solver::{play_out, solve};

/// Sparse mines seldom call for hard logic. After this many failed tries at a `pair` or `deep`
/// board, every other try crowds them into one part of it.
const TRIES_BEFORE_CROWDING: usize = 100;
/// After this many failed tries, the dealer asks whether any board fits the request at all.
const TRIES_BEFORE_DOUBT: usize = 200;
/// It can tell only where there are few enough layouts to try them all.
const MAX_LISTED_TILES: usize = 200_000;

/// Where a solve stands, with the highest level that it has needed.
enum Progress {
    Cleared(Logic),
    Stalled(Logic),
}

/// Deals any board of one request's stream, reusing its memory from board to board.
pub struct Dealer<'g> {
    graph: &'g Graph,
    request: Request,
    starts: Vec<Tile>,
    spared: Vec<Tile>,
    scatter: Scatter,
    sweep: Option<Box<dyn Sweep>>,
    minefield: Minefield,
    state: SolverState<'g>,
    /// For a request with stalls: the dealer of the boards to climb from.
    base: Option<Box<Self>>,
}

impl<'g> Dealer<'g> {
    pub fn new(graph: &'g Graph, request: Request) -> Result<Self> {
        let any_level = Request {
            logic: None,
            stalls: None,
            ..request
        };
        let climbs = request.stalls > Some(0);
        Ok(Self {
            graph,
            request,
            starts: request.starts(graph)?,
            spared: Vec::new(),
            scatter: Scatter::new(graph.len(), request.mines),
            sweep: sweep::for_graph(graph),
            minefield: Minefield::empty(graph),
            state: SolverState::new(graph, request.mines),
            base: climbs
                .then(|| Self::new(graph, any_level).map(Box::new))
                .transpose()?,
        })
    }

    /// Turns to the stream of another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.request.seed = seed;
    }

    /// The mines of board `index`, and its first click.
    pub fn deal(&mut self, index: u64, budget: &mut Budget) -> Result<(&[bool], Tile)> {
        let (graph, request) = (self.graph, self.request);
        let (mines, start) = self.search(index, budget)?;
        if cfg!(debug_assertions) && request.no_guess {
            let needed = solve(graph, &Minefield::new(graph, mines), start, budget)?.logic;
            assert!(
                needed.is_some_and(|needed| request.allows(needed)),
                "board {index} of {request:?} needs {needed:?}"
            );
        }
        Ok((mines, start))
    }

    fn search(&mut self, index: u64, budget: &mut Budget) -> Result<(&[bool], Tile)> {
        let mut rng = Rng::new(self.request.seed, index);
        let start = self.starts[rng.below(self.starts.len())];
        let mines = match self.base {
            Some(_) => self.climb(start, &mut rng, budget)?,
            None => self.draw(start, &mut rng, budget)?,
        };
        Ok((mines, start))
    }

    fn spare(&mut self, start: Tile) -> Result<()> {
        self.spared.clear();
        self.spared.push(start);
        if self.request.opening {
            self.spared.extend(self.graph.neighbors(start));
        }
        self.request.check_parity(self.graph, &self.spared)
    }

    /// Climbs from one board after another, until one has the stalls.
    fn climb(&mut self, start: Tile, rng: &mut Rng, budget: &mut Budget) -> Result<&[bool]> {
        self.spare(start)?;
        let wanted = self.request.stalls.unwrap_or(0);
        while let Some(base) = &mut self.base {
            let foot = Minefield::new(self.graph, base.draw(start, rng, budget)?);
            let mut climb = Climb {
                state: &mut self.state,
                spared: &self.spared,
                level: self.request.limit(),
                wanted,
                judge: &|_, _| Ok(true),
                effort: usize::MAX,
                rng,
            };
            let summit = climb.run(foot, budget)?;
            if summit.stalls >= wanted {
                self.minefield = summit.minefield;
                break;
            }
            if summit.stalls == 0 {
                // This fails if it can prove that no board is of the level at all.
                self.pick_from_all(start, rng, budget)?;
            }
        }
        Ok(self.minefield.mines())
    }

    fn draw(&mut self, start: Tile, rng: &mut Rng, budget: &mut Budget) -> Result<&[bool]> {
        self.spare(start)?;
        for tries in 1.. {
            if tries > TRIES_BEFORE_CROWDING && tries % 2 == 0 && self.request.may_crowd() {
                self.scatter.crowd(self.graph, &self.spared, rng);
            } else {
                self.scatter.redraw(&self.spared, rng);
            }
            if !self.request.no_guess {
                return Ok(&self.scatter.mask);
            }
            match self.head_start(start) {
                Progress::Cleared(needed) if self.request.allows(needed) => {
                    return Ok(&self.scatter.mask);
                }
                Progress::Stalled(needed) if self.finish(start, needed, rng, budget)? => break,
                _ => {}
            }
            budget.check()?;
            if tries == TRIES_BEFORE_DOUBT && self.pick_from_all(start, rng, budget)? {
                break;
            }
        }
        Ok(self.minefield.mines())
    }

    /// Sweeps the scattered mines, and sets the solver up where that stalls.
    fn head_start(&mut self, start: Tile) -> Progress {
        let Some(sweep) = &mut self.sweep else {
            self.minefield.lay(self.graph, &self.scatter.tiles);
            self.state.start(&self.minefield, start);
            return Progress::Stalled(Logic::Single);
        };
        match sweep.run(&self.scatter.tiles, start, self.request.limit()) {
            Outcome::Cleared(needed) => Progress::Cleared(needed),
            Outcome::Stalled(needed, swept) => {
                self.minefield.lay(self.graph, &self.scatter.tiles);
                self.state
                    .catch_up(&self.minefield, start, &swept.reasons, &swept.border);
                Progress::Stalled(needed)
            }
        }
    }

    /// Tells whether the layout, repaired if that is the method, is what was asked for.
    fn finish(
        &mut self,
        start: Tile,
        needed: Logic,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<bool> {
        if self.request.method == Method::Uniform {
            return self.ends_as_asked(needed, budget);
        }
        let (state, minefield) = (&mut self.state, &mut self.minefield);
        let (mines, logic) = (self.request.mines, self.request.logic);
        let cleared = Repair {
            state,
            minefield,
            rng,
            mines,
        }
        .run(logic.unwrap_or(Logic::Pair), budget)?;
        // Later edits may have made the hardest deduction needless, or undone a deep one.
        Ok(cleared && (logic <= Some(Logic::Single) || self.fits(start, budget)?))
    }

    /// Whether a fresh solve clears the layout, at the level that was asked for.
    fn fits(&mut self, start: Tile, budget: &mut Budget) -> Result<bool> {
        self.state.start(&self.minefield, start);
        self.ends_as_asked(Logic::Single, budget)
    }

    fn ends_as_asked(&mut self, needed_so_far: Logic, budget: &mut Budget) -> Result<bool> {
        let needed = play_out(
            &mut self.state,
            self.minefield.clues(),
            self.request.limit(),
            budget,
        )?;
        Ok(needed.is_some_and(|needed| self.request.allows(needed.max(needed_so_far))))
    }

    /// Tries every layout and keeps a random one of those that fit, or fails if none does.
    /// Returns `false` where there are too many to try.
    fn pick_from_all(&mut self, start: Tile, rng: &mut Rng, budget: &mut Budget) -> Result<bool> {
        let free: Vec<Tile> = self
            .graph
            .tiles()
            .filter(|tile| !self.spared.contains(tile))
            .collect();
        let mines = self.request.mines;
        let layouts = binomial(free.len(), mines.min(free.len() - mines));
        if layouts * self.graph.len() as f64 > MAX_LISTED_TILES as f64 {
            return Ok(false);
        }
        let (mut fitting, mut kept) = (0, None);
        for chosen in itertools::Itertools::combinations(free.into_iter(), mines) {
            self.minefield.lay(self.graph, &chosen);
            if self.fits(start, budget)? {
                fitting += 1;
                if rng.below(fitting) == 0 {
                    kept = Some(self.minefield.clone());
                }
            }
        }
        let tiles = self.graph.len();
        let request = format!(
            "{} on these {tiles} tiles with the first click on tile {start}",
            counted(mines, "mine")
        );
        self.minefield = kept.ok_or_else(|| match self.request.logic {
            None => Error::Impossible(format!("no guess-free board has {request}")),
            Some(logic) => {
                Error::ImpossibleLogic(format!("no board of {} logic has {request}", logic.name()))
            }
        })?;
        Ok(true)
    }
}
