//! The top rungs of the ladder: what holds in every layout that fits the clues, and the counter.

use super::count::census;
use super::diagram::{Builder, MAX_EDGES, too_tangled};
use super::frontier::{Constraint, Frontier};
use super::position::Position;
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::Tile;

/// What the open clues of a stuck position say about its undecided tiles.
pub fn open_constraints(position: &mut Position) -> Vec<Constraint> {
    let clues = position.open_clues().to_vec();
    let constraint = |clue| {
        let around = position.graph().neighbors(clue).iter().copied();
        let tiles = around.filter(|&tile| position.is_undecided(tile)).collect();
        Constraint {
            clue,
            mines: position.tally(clue).mines(),
            tiles,
        }
    };
    clues.into_iter().map(constraint).collect()
}

/// The undecided tiles that are on no clue's frontier.
pub fn interior(position: &Position, frontier: &Frontier) -> Vec<Tile> {
    let mut covered = vec![false; position.graph().len()];
    frontier
        .tiles()
        .iter()
        .for_each(|&tile| covered[tile as usize] = true);
    let inside = |&tile: &Tile| position.is_undecided(tile) && !covered[tile as usize];
    position.graph().tiles().filter(inside).collect()
}

/// Tiles that are the same in every layout, `true` for a mine: some if there are any, all of them
/// only over repeated calls. The position must be stuck, and must come from a real board.
pub fn search(position: &mut Position, budget: &mut Budget) -> Result<Vec<(Tile, bool)>> {
    let constraints = open_constraints(position);
    let frontier = Frontier::new(&constraints);
    let mut builder = Builder::new(&constraints, MAX_EDGES);
    let (mut diagrams, mut tangled) = (Vec::new(), false);
    for part in frontier.parts() {
        match builder.build(part, budget)? {
            Some(diagram) => diagrams.push(diagram),
            // Progress elsewhere may yet untangle it.
            None => tangled = true,
        }
    }
    let mut found = Vec::new();
    let mut note = |tiles: &[Tile], mine| found.extend(tiles.iter().map(|&tile| (tile, mine)));
    let mut forced = diagrams
        .iter()
        .flat_map(|diagram| diagram.forced())
        .peekable();
    if forced.peek().is_some() {
        forced.for_each(|(group, mine)| note(group.tiles, mine));
        return Ok(found);
    }
    if tangled {
        return Err(too_tangled());
    }

    let inside = position.undecided() - frontier.tiles().len();
    let mines = position.mines_left() as usize;
    if let Some(census) = census::<bool>(&diagrams, inside, mines, budget)? {
        let groups = diagrams.iter().flat_map(|diagram| &diagram.groups);
        for (group, odds) in groups.zip(census.groups) {
            odds.certainty()
                .into_iter()
                .for_each(|mine| note(group.tiles, mine));
        }
        if let Some(mine) = census.interior.certainty() {
            note(&interior(position, &frontier), mine);
        }
    }
    Ok(found)
}
