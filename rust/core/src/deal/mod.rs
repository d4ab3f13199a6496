//! Deals boards. Board `i` depends only on the request, the seed and `i`.

mod batch;
mod repair;
mod request;
mod scatter;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;

pub use batch::{Batch, deal_many};
pub(crate) use request::check_logic;
pub use request::{Method, Request};

use crate::budget::Budget;
use crate::error::{Error, Result, counted};
use crate::graph::{Graph, Tile};
use crate::layout::Layout;
use crate::rng::Rng;
use crate::solver::position::Position;
use crate::solver::{Logic, play_out, solve};
use repair::Repair;
use scatter::Scatter;
use sweep::{Outcome, Sweep};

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
    layout: Layout,
    position: Position<'g>,
}

impl<'g> Dealer<'g> {
    pub fn new(graph: &'g Graph, request: Request) -> Result<Self> {
        Ok(Self {
            graph,
            request,
            starts: request.starts(graph)?,
            spared: Vec::new(),
            scatter: Scatter::new(graph.len(), request.mines),
            sweep: sweep::for_graph(graph),
            layout: Layout::empty(graph),
            position: Position::new(graph, request.mines),
        })
    }

    /// The mines of board `index`, and its first click.
    pub fn deal(&mut self, index: u64, budget: &mut Budget) -> Result<(&[bool], Tile)> {
        let (graph, request) = (self.graph, self.request);
        let (mines, start) = self.search(index, budget)?;
        if cfg!(debug_assertions) && request.no_guess {
            let needed = solve(graph, &Layout::new(graph, mines), start, budget)?.logic;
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
        self.spared.clear();
        self.spared.push(start);
        if self.request.opening {
            self.spared.extend(self.graph.neighbors(start));
        }
        self.request.check_parity(self.graph, &self.spared)?;
        for tries in 1.. {
            if tries > TRIES_BEFORE_CROWDING && tries % 2 == 0 && self.request.may_crowd() {
                self.scatter.crowd(self.graph, &self.spared, &mut rng);
            } else {
                self.scatter.redraw(&self.spared, &mut rng);
            }
            if !self.request.no_guess {
                return Ok((&self.scatter.mask, start));
            }
            match self.head_start(start) {
                Progress::Cleared(needed) if self.request.allows(needed) => {
                    return Ok((&self.scatter.mask, start));
                }
                Progress::Stalled(needed) if self.finish(start, needed, &mut rng, budget)? => break,
                _ => {}
            }
            budget.check()?;
            if tries == TRIES_BEFORE_DOUBT && self.pick_from_all(start, &mut rng, budget)? {
                break;
            }
        }
        Ok((self.layout.mines(), start))
    }

    /// Sweeps the scattered mines, and sets the solver up where that stalls.
    fn head_start(&mut self, start: Tile) -> Progress {
        let Some(sweep) = &mut self.sweep else {
            self.layout.lay(self.graph, &self.scatter.tiles);
            self.position.start(&self.layout, start);
            return Progress::Stalled(Logic::Single);
        };
        match sweep.run(&self.scatter.tiles, start, self.request.limit()) {
            Outcome::Cleared(needed) => Progress::Cleared(needed),
            Outcome::Stalled(needed, swept) => {
                self.layout.lay(self.graph, &self.scatter.tiles);
                self.position
                    .catch_up(&self.layout, start, &swept.reasons, &swept.border);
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
        let (position, layout) = (&mut self.position, &mut self.layout);
        let (mines, logic) = (self.request.mines, self.request.logic);
        let cleared = Repair {
            position,
            layout,
            rng,
            mines,
        }
        .run(logic.unwrap_or(Logic::Pair), budget)?;
        // Later edits may have made the hardest deduction needless, or undone a deep one.
        Ok(cleared && (logic <= Some(Logic::Single) || self.fits(start, budget)?))
    }

    /// Whether a fresh solve clears the layout, at the level that was asked for.
    fn fits(&mut self, start: Tile, budget: &mut Budget) -> Result<bool> {
        self.position.start(&self.layout, start);
        self.ends_as_asked(Logic::Single, budget)
    }

    fn ends_as_asked(&mut self, needed_so_far: Logic, budget: &mut Budget) -> Result<bool> {
        let needed = play_out(
            &mut self.position,
            self.layout.clues(),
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
        let layouts = (0..mines.min(free.len() - mines)).fold(1.0, |ways, taken| {
            ways * (free.len() - taken) as f64 / (taken + 1) as f64
        });
        if layouts * self.graph.len() as f64 > MAX_LISTED_TILES as f64 {
            return Ok(false);
        }
        let (mut fitting, mut kept) = (0, None);
        for chosen in itertools::Itertools::combinations(free.into_iter(), mines) {
            self.layout.lay(self.graph, &chosen);
            if self.fits(start, budget)? {
                fitting += 1;
                if rng.below(fitting) == 0 {
                    kept = Some(self.layout.clone());
                }
            }
        }
        let tiles = self.graph.len();
        let request = format!(
            "{} on these {tiles} tiles with the first click on tile {start}",
            counted(mines, "mine")
        );
        self.layout = kept.ok_or_else(|| match self.request.logic {
            None => Error::Invalid(format!("no guess-free board has {request}")),
            Some(logic) => {
                Error::Timeout(format!("no board of {} logic has {request}", logic.name()))
            }
        })?;
        Ok(true)
    }
}
