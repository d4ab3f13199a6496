//! What is asked for, and why some of it plainly cannot be had.

use crate::error::{Error, Result, ensure};
use crate::graph::Graph;
use crate::phrases::{counted, with_commas};
use crate::rng::fingerprint;
use crate::solver::Logic;

#[derive(Debug, Clone, Copy)]
pub struct PuzzleRequest {
    pub mines: usize,
    pub logic: Logic,
    /// Whether the solver is told the number of mines.
    pub counter: bool,
    pub seed: u64,
}

impl PuzzleRequest {
    /// The seed, mixed with all else that shapes the puzzle.
    pub(super) fn mixed_seed(&self, graph: &Graph) -> u64 {
        let Self {
            mines,
            logic,
            counter,
            seed,
        } = *self;
        seed ^ fingerprint([
            graph.fingerprint(),
            mines as u64,
            logic as u64,
            counter.into(),
        ])
    }

    pub(super) fn check(&self, graph: &Graph) -> Result<()> {
        ensure!(
            self.mines < graph.len(),
            "mines must be from 0 to {}, not {}",
            with_commas(graph.len() - 1),
            with_commas(self.mines)
        );
        let safe = graph.len() - self.mines;
        if !self.counter && most_seen(graph, safe) < self.mines {
            return Err(Error::Impossible(format!(
                "without the counter every mine must touch a clue, and {} cannot touch {}",
                counted(safe, "safe tile"),
                counted(self.mines, "mine")
            )));
        }
        // With the counter, pairs find a lone mine or a lone safe tile among the blank ones. And a
        // deep step reads three constraints, of which only one can be the counter.
        let (fewest_mines, fewest_safe) = match self.logic {
            Logic::Single => (0, 1),
            Logic::Pair => (1, 3),
            Logic::Deep => (1 + usize::from(self.counter), 4),
        };
        if self.mines < fewest_mines || safe < fewest_safe {
            return Err(self.impossible(graph));
        }
        Ok(())
    }

    pub(super) fn impossible(&self, graph: &Graph) -> Error {
        let puzzle = format!(
            "no puzzle with {} on these {}",
            counted(self.mines, "mine"),
            counted(graph.len(), "tile")
        );
        match self.logic {
            Logic::Single => Error::Impossible(format!("{puzzle} can do without the counter")),
            logic => Error::Impossible(format!("{puzzle} needs just {} logic", logic.name())),
        }
    }
}

/// No set of so many clues touches more tiles than this.
fn most_seen(graph: &Graph, clues: usize) -> usize {
    let mut sizes: Vec<usize> = graph
        .tiles()
        .map(|tile| graph.neighbors(tile).len())
        .collect();
    sizes.sort_unstable();
    sizes.iter().rev().take(clues).sum()
}
