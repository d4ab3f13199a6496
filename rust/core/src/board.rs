//! A layout of mines on a tiling, with its first click.

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::{Result, ensure};
use crate::graph::{Graph, Tile};
use crate::layout::Layout;
use crate::solver::{Solution, solve};
use crate::tiling::Tiling;

pub struct Board {
    tiling: Arc<Tiling>,
    layout: Layout,
    start: Tile,
}

impl Board {
    pub fn new(tiling: Arc<Tiling>, mines: &[bool], start: i64) -> Result<Self> {
        let graph = tiling.graph();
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
            layout: Layout::new(graph, mines),
            tiling,
            start,
        })
    }

    /// Takes the mined tiles as a list, which must not repeat one.
    pub fn with_mines_on(tiling: Arc<Tiling>, tiles: &[Tile], start: i64) -> Result<Self> {
        let mut mines = vec![false; tiling.graph().len()];
        for &tile in tiles {
            let mined = &mut mines[tiling.graph().tile(tile.into())? as usize];
            ensure!(
                !std::mem::replace(mined, true),
                "tile {tile} is listed as a mine twice"
            );
        }
        Self::new(tiling, &mines, start)
    }

    pub fn mined_tiles(&self) -> impl Iterator<Item = Tile> {
        self.graph()
            .tiles()
            .filter(|&tile| self.layout.is_mine(tile))
    }

    pub fn tiling(&self) -> &Arc<Tiling> {
        &self.tiling
    }

    pub fn graph(&self) -> &Graph {
        self.tiling.graph()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn start(&self) -> Tile {
        self.start
    }

    pub fn solve(&self, budget: &mut Budget) -> Result<Solution> {
        solve(self.graph(), &self.layout, self.start, budget)
    }
}
