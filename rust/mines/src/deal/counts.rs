//! Which mine counts a guess-free game can have, as far as can be told without a search.

use super::request::Request;
use crate::error::Result;
use crate::graph::{Graph, Tile};

/// The multiples of `step` up to `most`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MineCounts {
    pub step: usize,
    pub most: usize,
}

impl MineCounts {
    /// Those that leave room for a first click with so many neighbors.
    pub fn new(tiles: usize, neighbors: usize, twinned: bool) -> Self {
        Self {
            step: if twinned { 2 } else { 1 },
            most: tiles.saturating_sub(1 + neighbors),
        }
    }

    pub fn after_click(graph: &Graph, start: Tile) -> Self {
        let spared = [&[start], graph.neighbors(start)].concat();
        let twinned = Request::new(1).check_parity(graph, &spared).is_err();
        Self::new(graph.len(), graph.neighbors(start).len(), twinned)
    }
}

/// Fails if it is plain that no first click can lead to a guess-free game with so many mines.
pub fn check_some_click_fits(graph: &Graph, mines: usize) -> Result<()> {
    // A game does without an opening where there is no room for one. The first clue then leads on
    // only if it is the one safe tile, or if it counts every mine and so clears the tiles beyond.
    let needs_no_opening = |start| {
        let neighbors = graph.neighbors(start).len();
        let others = graph.len() - 1 - neighbors;
        0 < others && others < mines && mines <= neighbors
    };
    if mines + 1 == graph.len() || graph.tiles().any(needs_no_opening) {
        return Ok(());
    }
    let request = Request::new(mines);
    request.starts(graph)?;
    request.check_parity(graph, &[])
}
