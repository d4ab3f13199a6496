//! Boards that are dealt ahead, in lanes, for the seeds that each game will draw next. They are the
//! boards that it would deal one at a time, so the stock is no part of an environment's state.

use std::collections::VecDeque;

use super::episode::Seeds;
use crate::deal::{Orders, Request, deal_in_lanes};
use crate::error::{Error, Result};
use crate::graph::tile_set::{TileSet, ones};
use crate::graph::{Graph, Tile};
use crate::work::{Budget, memory};

/// The stock is renewed once so many boards had to be dealt without it.
const MISSES_TO_RENEW: usize = 128;
/// It holds at most so many times the boards that have been used, so a short run wastes little.
const GROWTH: usize = 4;
const MOST_TILES: usize = 1 << 22;
/// A board is stored as its seed, its first click, and the words of its mines.
const HEAD: usize = 2;

#[derive(Default)]
pub struct Stock {
    /// Empty until the first renewal.
    shelves: Vec<Shelf>,
    taken: Vec<u64>,
    used: usize,
    misses: usize,
    is_useless: bool,
}

struct Shelf {
    boards: VecDeque<u64>,
    /// The generator after the last of those.
    seeds: Seeds,
}

impl Stock {
    /// The mines and the first click for this seed, if they are next for the game.
    pub fn take(
        &mut self,
        game: usize,
        seed: u64,
    ) -> Option<(impl Iterator<Item = Tile> + Clone, Tile)> {
        self.used += 1;
        let boards = self.shelves.get_mut(game).map(|shelf| &mut shelf.boards);
        match boards {
            Some(boards) if boards.front() == Some(&seed) => {
                self.taken.fill_with(|| boards.pop_front().unwrap_or(0));
                return Some((
                    ones(self.taken[HEAD..].iter().copied()),
                    self.taken[1] as Tile,
                ));
            }
            Some(boards) => boards.clear(),
            None => {}
        }
        self.misses += 1;
        None
    }

    /// Fills each game's shelf if that is due. `seeds` are the games' generators as they stand.
    pub fn renew(
        &mut self,
        graph: &Graph,
        request: Request,
        seeds: impl ExactSizeIterator<Item = Seeds>,
        budget: &mut Budget,
    ) -> Result<()> {
        if self.is_useless || self.misses < MISSES_TO_RENEW {
            return Ok(());
        }
        let (games, size) = (seeds.len(), HEAD + graph.len().div_ceil(64));
        let each = (GROWTH * self.used)
            .min(MOST_TILES / graph.len())
            .div_ceil(games);
        memory::set_aside(games * (size_of::<Shelf>() + 32 * size * each))?;
        self.taken.resize(size, 0);
        self.misses = 0;
        let mut orders = Vec::new();
        for (game, seeds) in seeds.enumerate() {
            if game == self.shelves.len() {
                self.shelves.push(Shelf {
                    boards: VecDeque::new(),
                    seeds,
                });
            }
            let shelf = &mut self.shelves[game];
            if shelf.boards.is_empty() {
                shelf.seeds = seeds;
            }
            for at in (shelf.boards.len()..each * size).step_by(size) {
                orders.push((shelf.seeds.draw(), (game, at)));
            }
            shelf.boards.resize(shelf.boards.len().max(each * size), 0);
        }
        let renewal = Renewal {
            orders,
            shelves: &mut self.shelves,
        };
        let dealt = deal_in_lanes(graph, request, renewal, budget);
        if dealt != Ok(true) {
            self.shelves.clear();
        }
        // A board that cannot be dealt is reported when its turn comes.
        self.is_useless = matches!(
            dealt,
            Ok(false) | Err(Error::Timeout(_) | Error::Impossible(_))
        );
        if self.is_useless {
            Ok(())
        } else {
            dealt.map(drop)
        }
    }
}

struct Renewal<'s> {
    orders: Vec<(u64, (usize, usize))>,
    shelves: &'s mut [Shelf],
}

impl Orders for Renewal<'_> {
    /// A game, and a place on its shelf.
    type Place = (usize, usize);

    fn expected(&self) -> usize {
        self.orders.len()
    }

    fn next(&mut self) -> Option<(u64, Self::Place)> {
        self.orders.pop()
    }

    fn deliver(
        &mut self,
        seed: u64,
        &mut (game, at): &mut Self::Place,
        mines: &TileSet,
        start: Tile,
    ) {
        let words = [seed, start.into()]
            .into_iter()
            .chain(mines.words.iter().copied());
        (self.shelves[game].boards.range_mut(at..).zip(words))
            .for_each(|(place, word)| *place = word);
    }
}
