//! Positions from games on random boards, in which a player opens what is proved and else is lucky.

use crate::board::{Minefield, Seen};
use crate::graph::{Graph, Tile};
use crate::rng::Rng;
use crate::solver::{Logic, Reason, SolverState};

/// On a longer frontier, the lower levels hardly ever find every safe tile.
const MOST_CLICKED_OPEN: usize = 200;
/// Two games often reach the same position while it shows few mines. So play goes on until so many
/// touch a clue, or on a small board all but two.
const MINES_IN_SIGHT: usize = 12;

pub struct Games<'g> {
    state: SolverState<'g>,
    minefield: Minefield,
    tiles: Vec<Tile>,
    opened: Vec<Tile>,
    is_in_sight: Vec<bool>,
}

impl<'g> Games<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self {
            state: SolverState::new(graph),
            minefield: Minefield::empty(graph),
            tiles: Vec::new(),
            opened: Vec::new(),
            is_in_sight: vec![false; graph.len()],
        }
    }

    /// Plays a new game to a random moment. It may be won by then.
    pub fn play(&mut self, mines: usize, view: &mut [Seen], rng: &mut Rng) {
        let graph = self.state.graph();
        let start = self.scatter(mines, rng);
        let safe = graph.len() - mines;
        let wanted = 1 + rng.below(safe.min(MOST_CLICKED_OPEN));
        let mut unseen = MINES_IN_SIGHT.min(mines.saturating_sub(2)) as isize;
        view.fill(Seen::HIDDEN);
        self.opened.clear();
        self.is_in_sight.fill(false);
        self.state.start(&self.minefield, start);
        for next in 0.. {
            if self.opened.len() == safe || (self.opened.len() >= wanted && unseen <= 0) {
                break;
            }
            if next == self.state.trail().len() {
                self.state.advance(Logic::Pair, self.minefield.clues());
            }
            while next == self.state.trail().len() {
                let guess = self.tiles[mines + rng.below(self.tiles.len() - mines)];
                if self.state.is_undecided(guess) {
                    self.state
                        .accept(Reason::Given, [(guess, false)], self.minefield.clues());
                }
            }
            let (tile, before) = (self.state.trail()[next], self.opened.len());
            if !self.minefield.is_mine(tile) {
                self.minefield.reveal(graph, tile, view, &mut self.opened);
            }
            for &near in self.opened[before..]
                .iter()
                .flat_map(|&it| graph.neighbors(it))
            {
                let was_seen = std::mem::replace(&mut self.is_in_sight[near as usize], true);
                unseen -= isize::from(!was_seen & self.minefield.is_mine(near));
            }
        }
    }

    /// Puts the mines first among `tiles`, and returns the first click. It has an opening if there
    /// is room.
    fn scatter(&mut self, mines: usize, rng: &mut Rng) -> Tile {
        let graph = self.state.graph();
        let start = rng.below(graph.len()) as Tile;
        let around = graph.neighbors(start);
        let has_room = mines + around.len() < graph.len();
        let spared = if has_room { around } else { &[] };
        self.tiles.clear();
        self.tiles.extend(
            graph
                .tiles()
                .filter(|it| *it != start && !spared.contains(it)),
        );
        for laid in 0..mines {
            let picked = laid + rng.below(self.tiles.len() - laid);
            self.tiles.swap(laid, picked);
        }
        self.minefield
            .lay(graph, self.tiles[..mines].iter().copied());
        start
    }
}
