//! A board together with its tiling. The rules need only the graph, but every file names a tiling.

use std::sync::Arc;

use penrose_mines::{Board, Budget, Result};
use penrose_tilings::{Tiling, TilingSpec};

#[derive(Clone)]
pub struct TiledBoard {
    pub tiling: Arc<Tiling>,
    pub board: Arc<Board>,
}

impl TiledBoard {
    pub fn new(tiling: Arc<Tiling>, mines: &[bool], start: i64) -> Result<Self> {
        let board = Arc::new(Board::new(tiling.graph().clone(), mines, start)?);
        Ok(Self { tiling, board })
    }
}

/// Builds a tiling only when it differs from the last one.
#[derive(Default)]
pub struct TilingCache(Option<Arc<Tiling>>);

impl TilingCache {
    pub fn get(&mut self, spec: TilingSpec, budget: &mut Budget) -> Result<Arc<Tiling>> {
        let tiling = match self.0.take_if(|last| *last.spec() == spec) {
            Some(last) => last,
            None => Arc::new(Tiling::build(spec, budget)?),
        };
        Ok(self.0.insert(tiling).clone())
    }
}
