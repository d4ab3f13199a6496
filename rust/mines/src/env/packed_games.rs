//! Many games of reveals alone, side by side at a byte a tile, so that thousands stay in the cache.
//!
//! An open tile's byte is its clue, and a hidden one's is the clue with every bit flipped.

use std::sync::Arc;

use crate::board::Seen;
use crate::game::Status;
use crate::graph::tile_set::bits;
use crate::graph::windows::{Windows, with_widths};
use crate::graph::{Graph, Tile};

const HIDDEN_ZERO: i8 = !0;
const MINE: i8 = i8::MIN;
const SMALL_WORDS: usize = 4;

/// How one game stands. `safe` is 0 until the game has a board.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub safe: u32,
    pub opened: u32,
    pub exploded: Option<Tile>,
}

impl Score {
    pub fn status(self) -> Status {
        let (is_laid, is_lost) = (self.safe > 0, self.exploded.is_some());
        Status::of(is_laid, is_lost, self.opened == self.safe)
    }
}

pub struct PackedGames {
    graph: Arc<Graph>,
    cells: Vec<i8>,
    scores: Vec<Score>,
    /// Room for the zeros that a flood has yet to spread from.
    zeros: Vec<Tile>,
    /// Only for a small board, since a flood by sets looks at every tile.
    windows: Option<Arc<Windows>>,
}

impl PackedGames {
    pub fn new(graph: Arc<Graph>, games: usize) -> Self {
        Self {
            cells: vec![HIDDEN_ZERO; games * graph.len()],
            scores: vec![Score::default(); games],
            zeros: vec![0; graph.len() + 1],
            windows: (graph.len() <= 64 * SMALL_WORDS)
                .then(|| Windows::of(&graph))
                .flatten(),
            graph,
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.cells.clone_from(&other.cells);
        self.scores.clone_from(&other.scores);
    }

    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// What the player sees of each game in turn.
    pub fn views(&self) -> Vec<Seen> {
        self.cells.iter().map(seen).collect()
    }

    pub fn view(&self, game: usize) -> Vec<Seen> {
        self.cells_of(game).iter().map(seen).collect()
    }

    /// For each game in turn, 1 for a hidden tile and 0 for an open one.
    pub fn hidden(&self) -> Vec<i8> {
        self.cells
            .iter()
            .map(|&cell| i8::from(is_hidden(cell)))
            .collect()
    }

    pub(super) fn mines(&self, game: usize) -> impl Iterator<Item = Tile> {
        self.tiles_where(game, |cell| cell == MINE)
    }

    /// Tiles to reveal on the same mines, to restore the game.
    pub(super) fn clicks(&self, game: usize) -> impl Iterator<Item = Tile> {
        let opened = self.tiles_where(game, |cell| !is_hidden(cell));
        opened.chain(self.scores[game].exploded)
    }

    /// Starts a game over with mines on these tiles, all different, and a first click on another.
    pub(super) fn lay(
        &mut self,
        game: usize,
        mines: impl Iterator<Item = Tile> + Clone,
        start: Tile,
    ) {
        let (graph, tiles) = (&*self.graph, self.graph.len());
        let cells = &mut self.cells[game * tiles..][..tiles];
        cells.fill(HIDDEN_ZERO);
        for mine in mines.clone() {
            for &near in graph.neighbors(mine) {
                cells[near as usize] -= 1;
            }
        }
        let count = mines.map(|mine| cells[mine as usize] = MINE).count();
        self.scores[game] = Score {
            safe: (tiles - count) as u32,
            ..Score::default()
        };
        self.reveal(game, start);
    }

    /// Clicks a tile of a game that is under way. Returns how many tiles that opened.
    pub(super) fn reveal(&mut self, game: usize, tile: Tile) -> u32 {
        let (graph, tiles) = (&*self.graph, self.graph.len());
        let cells = &mut self.cells[game * tiles..][..tiles];
        let score = &mut self.scores[game];
        if cells[tile as usize] == MINE {
            score.exploded = Some(tile);
            return 0;
        }
        if let Some(windows) = self
            .windows
            .as_deref()
            .filter(|_| cells[tile as usize] == HIDDEN_ZERO)
        {
            let mut flood = Flood { windows, cells };
            let opened = with_widths!(windows, flood.from(tile));
            score.opened += opened;
            return opened;
        }
        let zeros = &mut self.zeros[..];
        let (mut reached, mut opened, mut found, mut next) = (&[tile][..], 0, 0, 0);
        loop {
            // Nothing here branches on what a tile holds, which no processor could predict.
            for &tile in reached {
                let cell = cells[tile as usize];
                cells[tile as usize] = cell.max(!cell);
                opened += u32::from(is_hidden(cell));
                zeros[found] = tile;
                found += usize::from(cell == HIDDEN_ZERO);
            }
            if next == found {
                break;
            }
            reached = graph.neighbors(zeros[next]);
            next += 1;
        }
        score.opened += opened;
        opened
    }

    fn cells_of(&self, game: usize) -> &[i8] {
        &self.cells[game * self.graph.len()..][..self.graph.len()]
    }

    fn tiles_where(&self, game: usize, holds: fn(i8) -> bool) -> impl Iterator<Item = Tile> {
        let cells = self.cells_of(game);
        (self.graph.tiles()).filter(move |&tile| holds(cells[tile as usize]))
    }
}

struct Flood<'f> {
    windows: &'f Windows,
    cells: &'f mut [i8],
}

impl Flood<'_> {
    /// Spreads from a hidden zero, and counts the tiles that this opens.
    fn from<const NEAR: usize, const FAR: usize>(&mut self, start: Tile) -> u32 {
        let (mut zeros, mut reached) = ([0u64; SMALL_WORDS], [0u64; SMALL_WORDS + 16]);
        for (word, cells) in zeros.iter_mut().zip(self.cells.chunks(64)) {
            *word = cells
                .iter()
                .rfold(0, |bits, &cell| bits << 1 | u64::from(cell == HIDDEN_ZERO));
        }
        reached[start as usize / 64] = 1 << (start % 64);
        let mut has_spread = true;
        while std::mem::take(&mut has_spread) {
            for at in 0..SMALL_WORDS {
                let wave = zeros[at] & reached[at];
                (zeros[at], has_spread) = (zeros[at] ^ wave, has_spread | (wave != 0));
                for bit in bits(wave) {
                    let (start, near) = self.windows.near::<NEAR>(64 * at + bit);
                    (0..NEAR).for_each(|it| reached[start % SMALL_WORDS + it] |= near[it]);
                }
            }
        }
        let mut opened = 0;
        for (cells, word) in self.cells.chunks_mut(64).zip(reached) {
            for bit in bits(word) {
                opened += u32::from(is_hidden(cells[bit]));
                cells[bit] = cells[bit].max(!cells[bit]);
            }
        }
        opened
    }
}

#[inline(always)]
fn is_hidden(cell: i8) -> bool {
    cell.is_negative()
}

fn seen(&cell: &i8) -> Seen {
    match is_hidden(cell) {
        true => Seen::HIDDEN,
        false => Seen::showing(cell as u8),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::deal::Request;
    use crate::game::{Action, Game};
    use crate::rng::Rng;
    use crate::testing::{SIZE_CLASSES, random_graph};

    #[test]
    fn it_plays_as_a_game_does() {
        let mut endings = Vec::new();
        for (class, seed) in itertools::iproduct!(&SIZE_CLASSES, 0..40) {
            let (graph, mut rng) = (Arc::new(random_graph(class, seed)), Rng::new(seed, 0));
            let percent = [0, 1, 3, 10, 90][seed as usize % 5];
            let is_mine = |&tile: &Tile| tile > 0 && rng.below(100) < percent;
            let mines: Vec<_> = graph.tiles().filter(is_mine).collect();
            let mut game = Game::new(graph.clone(), Request::new(mines.len())).unwrap();
            let mut games = PackedGames::new(graph.clone(), 3);
            assert_eq!(games.scores()[1].status(), game.status());
            let board = Board::with_mines_on(graph.clone(), &mines, 0).unwrap();
            game.begin(board.into()).unwrap();
            games.lay(1, mines.iter().copied(), 0);
            loop {
                assert_eq!(games.view(1), game.view());
                assert_eq!(games.scores()[1].status(), game.status());
                if game.status() != Status::Playing {
                    break;
                }
                let tile = rng.below(graph.len()) as Tile;
                let opened = game.play((Action::Reveal, tile));
                assert_eq!(games.reveal(1, tile) as usize, opened.len());
            }
            assert_eq!(games.scores()[1].exploded.as_slice(), game.exploded());
            assert!(games.mines(1).eq(mines));
            assert_eq!(games.clicks(0).chain(games.clicks(2)).count(), 0);
            endings.push(game.status());
        }
        assert!(endings.contains(&Status::Won) && endings.contains(&Status::Lost));
    }
}
