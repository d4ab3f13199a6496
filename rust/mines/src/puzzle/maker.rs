//! Prints every clue of a random layout, and erases those that the level can do without.

use itertools::Itertools;

use super::layouts::{scattered, shuffle, unbury};
use super::request::PuzzleRequest;
use super::sheet::Sheet;
use crate::board::{Minefield, Seen};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::phrases::counted;
use crate::rng::Rng;
use crate::solver::Logic;
use crate::work::Budget;

/// After so many random tries, a small request is settled by trying every sheet.
const TRIES_BEFORE_LISTING: u64 = 200;
const MOST_SHEETS_LISTED: usize = 1 << 19;

pub struct Puzzle {
    /// The printed clues, with every other tile hidden.
    pub view: Vec<Seen>,
    pub minefield: Minefield,
}

/// A puzzle that needs just the level asked for, and every one of its clues.
pub fn make(graph: &Graph, request: &PuzzleRequest, budget: &mut Budget) -> Result<Puzzle> {
    request.check(graph)?;
    graph.set_aside_working_memory()?;
    let mut maker = Maker {
        graph,
        request,
        sheet: Sheet::new(graph, request.counter.then_some(request.mines)),
        was_too_easy: false,
    };
    let minefield = maker.search(budget).map_err(|error| match error {
        Error::Timeout(cause) => Error::Timeout(format!(
            "no {} puzzle with {} on {} was found: {cause}",
            request.logic.name(),
            counted(request.mines, "mine"),
            counted(graph.len(), "tile")
        ))
        .advising(match maker.was_too_easy {
            true => "those that it found were easier, so try a lower level or a longer timeout",
            false => "try fewer mines, fewer tiles or a longer timeout",
        }),
        other => other,
    })?;
    Ok(Puzzle {
        view: maker.sheet.view(),
        minefield,
    })
}

/// Each search gives the layout, and leaves its clues on the sheet.
struct Maker<'a> {
    graph: &'a Graph,
    request: &'a PuzzleRequest,
    sheet: Sheet<'a>,
    /// Whether a try gave a puzzle of a lower level.
    was_too_easy: bool,
}

impl Maker<'_> {
    fn search(&mut self, budget: &mut Budget) -> Result<Minefield> {
        let (seed, mut tries) = (self.request.mixed_seed(self.graph), 0);
        loop {
            if let Some(found) = self.try_one(&mut Rng::new(seed, tries), budget)? {
                return Ok(found);
            }
            tries += 1;
            if tries == TRIES_BEFORE_LISTING && self.has_few_sheets() {
                let found = self.try_all(budget)?;
                return found.ok_or_else(|| self.request.impossible(self.graph));
            }
        }
    }

    fn try_one(&mut self, rng: &mut Rng, budget: &mut Budget) -> Result<Option<Minefield>> {
        let (graph, logic) = (self.graph, self.request.logic);
        let mut minefield = scattered(graph, self.request.mines, rng);
        if !self.request.counter {
            unbury(graph, &mut minefield, rng, budget)?;
        }
        let mut tiles = minefield.tiles_with(false).collect_vec();
        shuffle(&mut tiles, rng);
        self.sheet.print(&minefield, tiles);
        if self.sheet.level(Logic::Single, budget)?.is_none() {
            return Ok(None);
        }
        if logic == Logic::Deep {
            // This spares most of the searches, and leaves pairs some way in for a person.
            self.sheet.erase_spare_clues(Logic::Pair, budget)?;
        }
        self.sheet.erase_spare_clues(logic, budget)?;
        let is_of_the_level = self.sheet.level(logic, budget)? == Some(logic);
        self.was_too_easy |= !is_of_the_level;
        Ok(is_of_the_level.then_some(minefield))
    }

    /// Each layout has a sheet for every subset of its safe tiles.
    fn has_few_sheets(&self) -> bool {
        let tiles = self.graph.len();
        (0..tiles - self.request.mines)
            .try_fold(1, |sheets: usize, safe| {
                Some(sheets.checked_mul(2 * (tiles - safe))? / (safe + 1))
            })
            .is_some_and(|sheets| sheets <= MOST_SHEETS_LISTED)
    }

    fn try_all(&mut self, budget: &mut Budget) -> Result<Option<Minefield>> {
        let (graph, logic) = (self.graph, self.request.logic);
        let mut minefield = Minefield::empty(graph);
        for mined in graph.tiles().combinations(self.request.mines) {
            minefield.lay(graph, mined.iter().copied());
            let safe = minefield.tiles_with(false).collect_vec();
            for tiles in safe.into_iter().powerset() {
                self.sheet.print(&minefield, tiles);
                if self.sheet.level(logic, budget)? == Some(logic) {
                    // Erasing never makes a lower level suffice.
                    self.sheet.erase_spare_clues(logic, budget)?;
                    return Ok(Some(minefield));
                }
            }
        }
        Ok(None)
    }
}
