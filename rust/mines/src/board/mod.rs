//! Mines on a graph, with their first click.

mod batch_clues;
mod minefield;
mod totals;
mod view;

use std::sync::{Arc, OnceLock};

pub use self::batch_clues::fill_clues;
pub use self::minefield::{Minefield, flood};
pub use self::totals::{Kind, Kinds, Told, Totals};
pub use self::view::{Seen, TileState};
use crate::error::{Result, ensure};
use crate::graph::{Graph, Tile};

pub struct Board {
    graph: Arc<Graph>,
    minefield: Minefield,
    start: Tile,
    bbbv: OnceLock<usize>,
}

impl Board {
    pub fn new(graph: Arc<Graph>, mines: &[bool], start: i64) -> Result<Self> {
        ensure!(
            mines.len() == graph.len(),
            "mines must have one entry for each of the {} tiles, not {}",
            graph.len(),
            mines.len()
        );
        let start = graph.tile(start)?;
        ensure!(
            !mines[start as usize],
            "the first click, tile {start}, must not be a mine"
        );
        Ok(Self {
            minefield: Minefield::new(&graph, mines),
            graph,
            start,
            bbbv: OnceLock::new(),
        })
    }

    /// Takes the mined tiles as a list, which must not repeat one.
    pub fn with_mines_on(graph: Arc<Graph>, tiles: &[Tile], start: i64) -> Result<Self> {
        let mut mines = vec![false; graph.len()];
        for &tile in tiles {
            let mined = &mut mines[graph.tile(tile.into())? as usize];
            ensure!(
                !std::mem::replace(mined, true),
                "tile {tile} is listed as a mine twice"
            );
        }
        Self::new(graph, &mines, start)
    }

    pub fn mined_tiles(&self) -> impl Iterator<Item = Tile> + Clone {
        self.minefield.tiles_with(true)
    }

    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub fn minefield(&self) -> &Minefield {
        &self.minefield
    }

    pub fn start(&self) -> Tile {
        self.start
    }

    /// Counted when first asked for.
    pub fn bbbv(&self) -> usize {
        *self.bbbv.get_or_init(|| self.minefield.bbbv(&self.graph))
    }

    /// What the player sees after the first click.
    pub fn first_view(&self) -> Vec<Seen> {
        let mut view = vec![Seen::HIDDEN; self.graph.len()];
        (self.minefield).reveal(&self.graph, self.start, &mut view, &mut Vec::new());
        view
    }
}
