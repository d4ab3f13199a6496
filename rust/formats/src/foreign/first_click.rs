//! Chooses a first click for the layouts that other programs store without one.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::time::Duration;

use penrose_mines::solver::solve;
use penrose_mines::{Budget, Error, Graph, Minefield, Result, Tile, ensure};

const TIME_LIMIT: Duration = Duration::from_secs(5);

/// The click from which logic gets furthest. The search has a time limit besides the budget's.
pub fn choose(graph: &Graph, mines: &[bool], budget: &mut Budget) -> Result<Tile> {
    ensure!(mines.contains(&false), "this board has no safe tile");
    let outer = RefCell::new((budget, Ok(())));
    let should_stop = || {
        let (budget, verdict) = &mut *outer.borrow_mut();
        *verdict = budget.check();
        verdict.is_err()
    };
    let limited = &mut Budget::new(Some(TIME_LIMIT), &should_stop);
    let start = best_start(graph, &Minefield::new(graph, mines), limited);
    outer
        .into_inner()
        .1
        .and(start)
        .map_err(|error| match error {
            Error::Timeout(why) => Error::Timeout(format!(
                "no first click was chosen for this board, since {why}"
            )),
            other => other,
        })
}

fn best_start(graph: &Graph, minefield: &Minefield, budget: &mut Budget) -> Result<Tile> {
    let candidates = first_clicks(graph, minefield);
    let mut best = (0, candidates[0]);
    // A tile that logic revealed on its way to a dead end leads no further than that dead end.
    let mut futile = vec![false; graph.len()];
    for start in candidates {
        if futile[start as usize] {
            continue;
        }
        let solution = solve(graph, minefield, start, budget)?;
        if solution.logic.is_some() {
            return Ok(start);
        }
        let mut revealed = 0;
        for (futile, &seen) in futile.iter_mut().zip(&solution.view) {
            *futile |= !seen.is_hidden();
            revealed += usize::from(!seen.is_hidden());
        }
        if revealed > best.0 {
            best = (revealed, start);
        }
    }
    Ok(best.1)
}

/// The clicks that are worth a try: at least one, if any tile is safe.
fn first_clicks(graph: &Graph, minefield: &Minefield) -> Vec<Tile> {
    let (zeros, _) = minefield.openings(graph);
    if !zeros.is_empty() {
        return zeros;
    }
    // A lone number proves other tiles safe only if it accounts for every mine. Failing that, the
    // lowest one leaves the best odds.
    let clue = |tile: Tile| usize::from(minefield.clues()[tile as usize]);
    let safe = || graph.tiles().filter(|&tile| !minefield.is_mine(tile));
    let lowest = safe().min_by_key(|&tile| (clue(tile), Reverse(graph.neighbors(tile).len())));
    lowest
        .into_iter()
        .chain(safe().filter(|&tile| clue(tile) == minefield.mine_count()))
        .collect()
}
