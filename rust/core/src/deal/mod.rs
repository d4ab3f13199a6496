//! Deals boards. Board `i` depends only on the request, the seed and `i`.

mod batch;
mod repair;
#[cfg(test)]
mod tests;

pub use batch::{Batch, deal_many};

use std::str::FromStr;

use crate::budget::Budget;
use crate::error::{Error, Result, ensure, unknown_name};
use crate::graph::{Graph, Tile};
use crate::layout::Layout;
use crate::rng::Rng;
use crate::solver::position::Position;
use crate::solver::{Logic, play_out};
use repair::Repair;

/// After this many failed tries, the dealer asks whether any board fits the request at all.
const TRIES_BEFORE_DOUBT: usize = 200;
/// It can tell only where there are few enough layouts to try them all.
const MAX_LISTED_TILES: usize = 200_000;

/// How a guess-free board is come by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Edit a random layout wherever the solver stalls.
    Repair,
    /// Draw random layouts until the solver clears one.
    Uniform,
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "repair" => Ok(Self::Repair),
            "uniform" => Ok(Self::Uniform),
            _ => Err(unknown_name("method", name, ["repair", "uniform"])),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Request {
    pub mines: usize,
    /// The first click, or `None` for a random one on each board.
    pub start: Option<Tile>,
    pub seed: u64,
    pub no_guess: bool,
    /// The least level that must clear the board, or `None` for any.
    pub logic: Option<Logic>,
    pub method: Method,
    /// Whether the first click's neighbors are kept free of mines too.
    pub opening: bool,
}

impl Request {
    /// The most mines that fit beside a first click on `start`.
    fn room(&self, graph: &Graph, start: Tile) -> usize {
        graph.len()
            - 1
            - if self.opening {
                graph.neighbors(start).len()
            } else {
                0
            }
    }

    /// The tiles that a first click may fall on. Fails if the request is plainly impossible.
    pub fn starts(&self, graph: &Graph) -> Result<Vec<Tile>> {
        check_logic(self.no_guess, self.logic)?;
        let wanted = self.start.map_or(graph.tiles(), |tile| tile..tile + 1);
        let room = wanted
            .clone()
            .map(|start| self.room(graph, start))
            .max()
            .unwrap_or(0);
        ensure!(
            self.mines <= room,
            "{} mines do not fit: at most {room} of the {} tiles can be mined beside the first click{}",
            self.mines,
            graph.len(),
            if self.opening {
                " and its neighbors"
            } else {
                ""
            }
        );
        Ok(wanted
            .filter(|&start| self.mines <= self.room(graph, start))
            .collect())
    }
}

pub(crate) fn check_logic(no_guess: bool, logic: Option<Logic>) -> Result<()> {
    ensure!(
        no_guess || logic.is_none(),
        "a logic level needs no_guess: a plain board is not graded"
    );
    Ok(())
}

/// Deals any board of one request's stream, reusing its memory from board to board.
pub struct Dealer<'g> {
    graph: &'g Graph,
    request: Request,
    starts: Vec<Tile>,
    spared: Vec<Tile>,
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
            layout: Layout::empty(graph),
            position: Position::new(graph, request.mines),
        })
    }

    /// Board `index` and its first click.
    pub fn deal(&mut self, index: u64, budget: &mut Budget) -> Result<(&Layout, Tile)> {
        let mut rng = Rng::new(self.request.seed, index);
        let start = self.starts[rng.below(self.starts.len())];
        self.spared.clear();
        self.spared.push(start);
        if self.request.opening {
            self.spared.extend(self.graph.neighbors(start));
        }
        for tries in 1.. {
            self.layout
                .scatter(self.graph, self.request.mines, &self.spared, &mut rng);
            let accepted = match self.request.method {
                _ if !self.request.no_guess => true,
                Method::Repair => self.repair(start, &mut rng, budget)?,
                Method::Uniform => self.fits(start, budget)?,
            };
            if accepted {
                break;
            }
            budget.check()?;
            if tries == TRIES_BEFORE_DOUBT && self.pick_from_all(start, &mut rng, budget)? {
                break;
            }
        }
        Ok((&self.layout, start))
    }

    fn repair(&mut self, start: Tile, rng: &mut Rng, budget: &mut Budget) -> Result<bool> {
        let (position, layout) = (&mut self.position, &mut self.layout);
        let (mines, logic) = (self.request.mines, self.request.logic);
        let cleared = Repair {
            position,
            layout,
            rng,
            mines,
        }
        .run(start, logic.unwrap_or(Logic::Pair), budget)?;
        // Later edits may have made the hardest deduction needless, or undone a deep one.
        Ok(cleared && (logic <= Some(Logic::Single) || self.fits(start, budget)?))
    }

    /// Whether a fresh solve clears the layout, at the level that was asked for.
    fn fits(&mut self, start: Tile, budget: &mut Budget) -> Result<bool> {
        let wanted = self.request.logic;
        let limit = wanted.unwrap_or(Logic::Deep);
        let needed = play_out(&mut self.position, &self.layout, start, limit, budget)?;
        Ok(needed.is_some() && (wanted.is_none() || needed == wanted))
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
            self.layout = Layout::empty(self.graph);
            for tile in chosen {
                self.layout.toggle(self.graph, tile);
            }
            if self.fits(start, budget)? {
                fitting += 1;
                if rng.below(fitting) == 0 {
                    kept = Some(self.layout.clone());
                }
            }
        }
        let tiles = self.graph.len();
        let request =
            format!("{mines} mines on these {tiles} tiles with the first click on tile {start}");
        self.layout = kept.ok_or_else(|| match self.request.logic {
            None => Error::Invalid(format!("no guess-free board has {request}")),
            Some(logic) => {
                Error::Timeout(format!("no board of {} logic has {request}", logic.name()))
            }
        })?;
        Ok(true)
    }
}
