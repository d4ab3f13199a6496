//! What a game asks of the dealer.

use std::sync::Arc;

use crate::board::Board;
use crate::budget::Budget;
use crate::deal::{Dealer, Method, Request, check_logic};
use crate::error::{Result, ensure};
use crate::graph::{Graph, Tile};
use crate::logic::Logic;

/// How many boards to look through for one that the first click does not clear.
const BOARDS_TO_TRY: u64 = 100;

#[derive(Debug, Clone, Copy)]
pub struct GameOptions {
    pub mines: usize,
    pub no_guess: bool,
    /// Whether the first click's neighbors are kept free of mines too, if there is room.
    pub opening: bool,
    pub logic: Option<Logic>,
    pub stalls: Option<usize>,
    pub seed: u64,
}

impl GameOptions {
    pub fn check(&self, tiles: usize) -> Result<()> {
        check_logic(self.no_guess, self.logic, self.stalls)?;
        ensure!(
            self.mines < tiles,
            "{} mines do not fit: at most {} of the {tiles} tiles can be mined beside the first click",
            self.mines,
            tiles - 1
        );
        Ok(())
    }

    pub(super) fn request(&self, graph: &Graph, start: Tile) -> Request {
        Request {
            mines: self.mines,
            start: Some(start),
            seed: self.seed,
            no_guess: self.no_guess,
            logic: self.logic,
            stalls: self.stalls,
            method: Method::Repair,
            opening: self.opening && self.mines + graph.neighbors(start).len() < graph.len(),
        }
    }

    /// The board for a first click on `start`: the first of its stream that leaves something to do.
    pub fn deal(&self, graph: &Arc<Graph>, start: Tile, budget: &mut Budget) -> Result<Board> {
        let mut dealer = Dealer::new(graph, self.request(graph, start))?;
        first_with_moves_left(budget, |index, budget| {
            let (mines, _) = dealer.deal(index, budget)?;
            let board = Board::new(graph.clone(), mines, start.into())?;
            let opened = board.minefield().opened_by(graph, start);
            Ok((board, opened + self.mines < graph.len()))
        })
    }
}

/// Goes through a stream until `deal` tells that the first click does not clear its board. If there
/// seems to be no such board, it settles for board 0. Either way, that is the last one dealt.
pub(super) fn first_with_moves_left<T>(
    budget: &mut Budget,
    mut deal: impl FnMut(u64, &mut Budget) -> Result<(T, bool)>,
) -> Result<T> {
    for index in 0..BOARDS_TO_TRY {
        budget.check()?;
        if let (board, true) = deal(index, budget)? {
            return Ok(board);
        }
    }
    Ok(deal(0, budget)?.0)
}
