//! The top rungs of the ladder: what holds in every layout that fits the clues, and the counter.

use super::forced::{Sought, forced_with_kinds};
use super::listing::SmallFrontier;
use crate::error::Result;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile, select};
use crate::solver::constraint::{Constraint, Counter};
use crate::solver::local::SolverState;
use crate::work::Budget;

/// Verdicts where the local rules are stuck, `true` for a mine.
pub fn search(
    sought: Sought,
    state: &mut SolverState,
    budget: &mut Budget,
) -> Result<Vec<(Tile, bool)>> {
    let (open, kinds) = (state.open_clues().to_vec(), state.kind_constraints());
    let clues = || {
        open.iter()
            .map(|&it| (state.tally(it).mines(), state.undecided_around(it)))
    };
    search_clues(
        sought,
        clues,
        &kinds,
        state.counter(),
        || state.undecided_tiles(),
        budget,
    )
}

/// The same from a layout, of which it reads only the total and what the `open` clues still need.
pub fn search_layout(
    sought: Sought,
    graph: &Graph,
    mines: &TileSet,
    undecided: &TileSet,
    open: impl Iterator<Item = Tile> + Clone,
    budget: &mut Budget,
) -> Result<Vec<(Tile, bool)>> {
    let clue = |clue| {
        let tiles = select(graph.neighbors(clue), undecided.tester());
        (
            tiles
                .clone()
                .map(|it| usize::from(mines.contains(it)))
                .sum(),
            tiles,
        )
    };
    let counter = Counter {
        mines: undecided.len_in_common(mines),
        tiles: undecided.len(),
    };
    search_clues(
        sought,
        || open.clone().map(clue),
        &[],
        Some(counter),
        || undecided.iter(),
        budget,
    )
}

/// Each of the `clues` is the mines that it needs, and the tiles that they may be on.
fn search_clues<
    Clues: Iterator<Item = (usize, impl Iterator<Item = Tile>)>,
    Tiles: Iterator<Item = Tile>,
>(
    sought: Sought,
    clues: impl Fn() -> Clues,
    kinds: &[Constraint],
    counter: Option<Counter>,
    undecided: impl Fn() -> Tiles,
    budget: &mut Budget,
) -> Result<Vec<(Tile, bool)>> {
    // This gives `None` if the frontier is too large for a listing.
    let by_listing = || {
        let mut frontier = SmallFrontier::new();
        clues().try_for_each(|(mines, tiles)| frontier.add(mines, tiles))?;
        let listing = frontier.list()?;
        let by_clues = listing.by_clues();
        match counter.filter(|_| !sought.is_met_by(&by_clues)) {
            Some(counter) => listing.with_counter(counter, undecided()),
            None => Some(by_clues),
        }
    };
    if let Some(found) = by_listing().filter(|it| kinds.len() < 2 || sought.is_met_by(it)) {
        return Ok(found);
    }
    let constraint = |(mines, tiles)| Constraint {
        mines,
        tiles: Iterator::collect(tiles),
    };
    let constraints: Vec<_> = clues().map(constraint).collect();
    Ok(forced_with_kinds(&constraints, kinds, counter, sought, budget)?.verdicts(undecided()))
}
