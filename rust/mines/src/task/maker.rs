//! Draws tasks until one is of the level. Task `i` depends only on the graph, the request and `i`.

use std::str::FromStr;
use std::sync::Arc;

use super::positions::Games;
use super::reader::Reader;
use crate::board::{Seen, Told};
use crate::error::{Error, Result, ensure, if_in_reach, unknown_name};
use crate::explain::Step;
use crate::graph::Graph;
use crate::phrases::{counted, with_commas};
use crate::puzzle::{Eraser, PuzzleRequest};
use crate::rng::{Rng, fingerprint};
use crate::solver::{Logic, Verdict};
use crate::work::{Budget, Workers};

/// After so many positions of the level that fall short in another way, the best of them is taken.
const MOST_PASSED_OVER: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ask {
    /// For every hidden tile that is certainly safe.
    Position,
    /// For every mine of a paper puzzle.
    Puzzle,
}

impl FromStr for Ask {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "position" => Ok(Self::Position),
            "puzzle" => Ok(Self::Puzzle),
            _ => Err(unknown_name("ask", name, ["position", "puzzle"])),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct TaskRequest {
    pub mines: usize,
    pub ask: Ask,
    pub logic: Logic,
    pub seed: u64,
}

impl TaskRequest {
    fn for_puzzle(&self, told: Told) -> PuzzleRequest {
        let Self {
            mines, logic, seed, ..
        } = *self;
        PuzzleRequest {
            mines,
            logic,
            told,
            reveals: false,
            stalls: None,
            seed,
        }
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        // One tile is open, and another is to be named or left out.
        let most = graph.len().saturating_sub(2);
        ensure!(
            (1..=most).contains(&self.mines),
            "mines must be from 1 to {}, not {}",
            with_commas(most),
            with_commas(self.mines)
        );
        let check = |told| self.for_puzzle(told).check(graph);
        match self.ask {
            Ask::Puzzle => check(Told::Nothing).or_else(|_| check(Told::Mines)),
            Ask::Position => Ok(()),
        }
    }
}

#[derive(Clone)]
struct Task {
    view: Vec<Seen>,
    gives_total: bool,
    is_named: Vec<bool>,
}

/// Fills a row for each task from index `first` on: its view, the tiles of its answer, and whether
/// it gives the total.
pub fn make_many(
    graph: &Arc<Graph>,
    request: TaskRequest,
    first: u64,
    (views, answers, totals): (&mut [i8], &mut [bool], &mut [bool]),
    workers: Workers,
) -> Result<()> {
    request.check(graph)?;
    let TaskRequest {
        mines,
        ask,
        logic,
        seed,
    } = request;
    let seed = seed ^ fingerprint([graph.fingerprint(), mines as u64, ask as u64, logic as u64]);
    let requests = [Told::Nothing, Told::Mines].map(|told| request.for_puzzle(told));
    let tiles = graph.len();
    let rows = itertools::izip!(views.chunks_mut(tiles), answers.chunks_mut(tiles), totals);
    workers.share(rows, tiles, || {
        graph.set_aside_working_memory()?;
        let mut maker = Maker {
            graph,
            request,
            games: Games::new(graph),
            erasers: requests.each_ref().map(|it| Eraser::new(graph, it)),
            reader: Reader::new(graph),
        };
        Ok(
            move |row: usize,
                  (view, answer, total): (&mut [i8], &mut [bool], &mut bool),
                  budget: &mut Budget| {
                let index = first + row as u64;
                let rng = &mut Rng::new(seed, index);
                let made = budget.renew().and_then(|()| match ask {
                    Ask::Position => maker.position(rng, budget),
                    Ask::Puzzle => maker.puzzle(rng, budget),
                });
                let task = made.map_err(|error| match error {
                    Error::Timeout(cause) => Error::Timeout(format!(
                        "task {index} was not made: {cause}; for {} logic with {} on {}, try more \
                     tiles, mines on about a fifth of them, or a longer timeout",
                        logic.name(),
                        counted(mines, "mine"),
                        counted(tiles, "tile")
                    )),
                    other => other,
                })?;
                (view.iter_mut().zip(task.view)).for_each(|(byte, seen)| *byte = seen.to_byte());
                answer.copy_from_slice(&task.is_named);
                *total = task.gives_total;
                Ok(())
            },
        )
    })
}

struct Maker<'g> {
    graph: &'g Graph,
    request: TaskRequest,
    games: Games<'g>,
    /// For puzzles without the total, and with it.
    erasers: [Eraser<'g>; 2],
    reader: Reader<'g>,
}

impl Maker<'_> {
    fn puzzle(&mut self, rng: &mut Rng, budget: &mut Budget) -> Result<Task> {
        loop {
            let gives_total = rng.below(3) == 0;
            let eraser = &mut self.erasers[usize::from(gives_total)];
            if !eraser.try_one(rng, budget)? {
                continue;
            }
            let puzzle = eraser.puzzle()?;
            let (view, is_named) = (puzzle.view().to_vec(), puzzle.minefield().mines().to_vec());
            if gives_total {
                self.reader.read(&view, None, budget)?;
                let decided =
                    [Verdict::Safe, Verdict::Mine].map(|it| self.reader.proved(it).count());
                if decided[0] + decided[1] == view.iter().filter(|it| it.is_hidden()).count() {
                    continue;
                }
            }
            return Ok(Task {
                view,
                gives_total,
                is_named,
            });
        }
    }

    fn position(&mut self, rng: &mut Rng, budget: &mut Budget) -> Result<Task> {
        let (mut view, mut best) = (vec![Seen::HIDDEN; self.graph.len()], None::<(usize, Task)>);
        let mut passed_over = 0;
        loop {
            budget.spend(self.graph.len())?;
            self.games.play(self.request.mines, &mut view, rng);
            let Some(task) = if_in_reach(self.of_the_level(&view, budget))?.flatten() else {
                continue;
            };
            let flaws = self.flaws(&task, budget)?;
            let (flaws, task) = best
                .take()
                .filter(|it| it.0 <= flaws)
                .unwrap_or((flaws, task));
            if flaws == 0 || passed_over == MOST_PASSED_OVER {
                return Ok(task);
            }
            (best, passed_over) = (Some((flaws, task)), passed_over + 1);
        }
    }

    fn of_the_level(&mut self, view: &[Seen], budget: &mut Budget) -> Result<Option<Task>> {
        let (safe_by_clues, level_by_clues) = self.reader.read(view, None, budget)?;
        let (safe, level) = self.reader.read(view, Some(self.request.mines), budget)?;
        let gives_total = safe > safe_by_clues;
        if safe == 0 || self.request.logic != if gives_total { level } else { level_by_clues } {
            return Ok(None);
        }
        let mut is_named = vec![false; view.len()];
        (self.reader.proved(Verdict::Safe)).for_each(|tile| is_named[tile as usize] = true);
        Ok(Some(Task {
            view: view.to_vec(),
            gives_total,
            is_named,
        }))
    }

    /// How far a position falls short, where being easy to guess weighs most.
    fn flaws(&self, task: &Task, budget: &mut Budget) -> Result<usize> {
        // How many clues each hidden tile touches, for those that are not named and those that are.
        let mut touches = [Vec::new(), Vec::new()];
        for tile in self
            .graph
            .tiles()
            .filter(|&it| task.view[it as usize].is_hidden())
        {
            let clues = self
                .graph
                .neighbors(tile)
                .iter()
                .filter(|&&it| !task.view[it as usize].is_hidden());
            touches[usize::from(task.is_named[tile as usize])].push(clues.count());
        }
        let [others, named] = &touches;
        let is_told_by_touches = named.iter().all(|it| !others.contains(it));
        let flaws = 4 * usize::from(is_told_by_touches) + 2 * usize::from(named.len() == 1);
        if flaws > 0 || self.request.logic < Logic::Deep {
            return Ok(flaws);
        }
        let total = task.gives_total.then_some(self.request.mines);
        let steps = Reader::steps_to_safe_tiles(self.graph, &task.view, total, budget)?;
        Ok(usize::from(!steps.iter().all(Step::is_easy)))
    }
}
