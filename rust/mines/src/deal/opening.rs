//! Deals until a board's first click does not open too much of it.

use std::sync::Arc;

use super::dealer::Dealer;
use super::request::Request;
use crate::board::{Board, Minefield};
use crate::error::{Error, Result};
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::work::Budget;

/// How many boards to look through for one that the first click does not clear.
const TRIES_FOR_A_MOVE: u64 = 100;
/// The same for a stricter limit. Every preset meets its limit far sooner.
const TRIES_FOR_A_LIMIT: u64 = 2000;

/// The board of a game whose first click is on `start`: the first that leaves something to do.
pub fn deal_for_click(
    graph: &Arc<Graph>,
    request: Request,
    start: Tile,
    budget: &mut Budget,
) -> Result<Board> {
    let mut boards = SuitableBoards::leaving_a_move(graph, request.for_click(graph, start))?;
    Board::new(graph.clone(), boards.deal(budget)?.mines(), start.into())
}

/// The boards of a request's stream whose first click opens at most so many tiles.
pub struct SuitableBoards<'g> {
    dealer: Dealer<'g>,
    pub most_opened: usize,
    tries: u64,
    next_index: u64,
}

impl<'g> SuitableBoards<'g> {
    pub fn opening_at_most(graph: &'g Graph, request: Request, tiles: usize) -> Result<Self> {
        Ok(Self {
            dealer: Dealer::new(graph, request)?,
            most_opened: tiles,
            tries: TRIES_FOR_A_LIMIT,
            next_index: 0,
        })
    }

    /// Those that the first click does not clear. The mines must be fewer than the tiles.
    pub fn leaving_a_move(graph: &'g Graph, request: Request) -> Result<Self> {
        Ok(Self {
            tries: TRIES_FOR_A_MOVE,
            ..Self::opening_at_most(graph, request, graph.len() - request.mines - 1)?
        })
    }

    pub fn skip_to(&mut self, index: u64) {
        self.next_index = index;
    }

    /// The next one. If none turns up, it is the first of those that came nearest.
    pub fn deal(&mut self, budget: &mut Budget) -> Result<Minefield> {
        let graph = self.dealer.graph();
        let mut minefield = Minefield::empty(graph);
        self.deal_into(budget, |mines, start| {
            minefield.lay(graph, mines.iter());
            minefield.opened_by(graph, start)
        })?;
        Ok(minefield)
    }

    /// The same, where `lay` takes each board that is tried and tells how many tiles its first
    /// click opens. The chosen board is laid last, and its first click is returned.
    pub(crate) fn deal_into(
        &mut self,
        budget: &mut Budget,
        mut lay: impl FnMut(&TileSet, Tile) -> usize,
    ) -> Result<Tile> {
        let mut nearest = (usize::MAX, 0);
        for index in self.next_index..self.next_index + self.tries {
            budget.check().map_err(Error::advising_patience)?;
            let (mines, start) = self.dealer.deal(index, budget)?;
            self.next_index += 1;
            let opened = lay(mines, start);
            if opened <= self.most_opened {
                return Ok(start);
            }
            nearest = nearest.min((opened, index));
        }
        let (mines, start) = self.dealer.deal(nearest.1, budget)?;
        lay(mines, start);
        Ok(start)
    }
}
