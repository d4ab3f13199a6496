//! What is asked for, and why some of it plainly cannot be had.

use crate::board::Told;
use crate::error::{Error, Result, ensure};
use crate::graph::Graph;
use crate::phrases::{counted, with_commas};
use crate::rng::fingerprint;
use crate::solver::Logic;

#[derive(Debug, Clone)]
pub struct PuzzleRequest {
    pub mines: usize,
    pub logic: Logic,
    pub told: Told,
    /// Whether it is for a screen, where an opened tile can show a number.
    pub reveals: bool,
    /// The fewest of its level.
    pub stalls: Option<usize>,
    pub seed: u64,
}

impl PuzzleRequest {
    /// The seed, mixed with all else that shapes the puzzle.
    pub(super) fn mixed_seed(&self, graph: &Graph) -> u64 {
        let shaping = [
            graph.fingerprint(),
            self.mines as u64,
            self.logic as u64,
            self.told.number().into(),
            self.reveals.into(),
            self.stalls.map_or(0, |stalls| 1 + stalls as u64),
        ];
        self.seed ^ fingerprint(shaping)
    }

    pub(crate) fn check(&self, graph: &Graph) -> Result<()> {
        ensure!(
            self.mines < graph.len(),
            "mines must be from 0 to {}, not {}",
            with_commas(graph.len() - 1),
            with_commas(self.mines)
        );
        let safe = graph.len() - self.mines;
        ensure!(
            self.stalls.is_none() || self.logic > Logic::Single,
            "stalls needs \"pair\" or \"deep\" logic, since \"single\" logic has none"
        );
        // Each stall decides a tile, and the first needs a clue.
        if let Some(stalls) = self.stalls.filter(|&stalls| stalls >= graph.len()) {
            let (tiles, stalls) = (counted(graph.len(), "tile"), counted(stalls, "stall"));
            return Err(Error::Impossible(format!("{tiles} cannot have {stalls}")));
        }
        if self.logic == Logic::Deep && !self.reveals && self.stalls > Some(1) {
            return Err(Error::Impossible(
                "a puzzle for paper has only one deep stall: no clue is ever added, so deep logic \
                 decides every tile at once"
                    .into(),
            ));
        }
        if self.told == Told::Nothing && !self.reveals && most_seen(graph, safe) < self.mines {
            return Err(Error::Impossible(format!(
                "without the counter every mine must touch a clue, and {} cannot touch {}",
                counted(safe, "safe tile"),
                counted(self.mines, "mine")
            )));
        }
        // With the counter, pairs find a lone mine or a lone safe tile among the blank ones. And a
        // deep step reads three constraints, of which only one can be the counter.
        let (fewest_mines, fewest_safe) = match (self.logic, &self.told) {
            (Logic::Single, _) => (0, 1),
            (Logic::Pair, _) => (1, 3),
            (Logic::Deep, Told::Nothing) => (1, 4),
            (Logic::Deep, Told::Mines) => (2, 4),
            (Logic::Deep, Told::Kinds(_)) => (2, 3),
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
            Logic::Pair => Error::Impossible(format!("{puzzle} needs just pair logic")),
            Logic::Deep => Error::Impossible(format!(
                "{puzzle} needs just deep logic, and has short proofs"
            )),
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
