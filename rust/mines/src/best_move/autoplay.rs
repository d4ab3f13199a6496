//! Plays boards to their end by the best move.

use super::analysis::Analysis;
use super::guess::guess;
use crate::board::Minefield;
use crate::error::{Result, if_in_reach};
use crate::graph::{Graph, Tile};
use crate::position::Position;
use crate::solver::{Logic, Reason, SolverState, play_out, view_of};
use crate::work::{Budget, Workers};

/// `mines` has one row of tiles per board. A game that gets too tangled for any advice is not won.
pub fn autoplay(
    graph: &Graph,
    mines: &[bool],
    starts: &[i64],
    won: &mut [bool],
    workers: Workers,
) -> Result<()> {
    let games = mines.chunks(graph.len()).zip(starts).zip(won);
    workers.share(games, graph.len(), || {
        let mut state = SolverState::new(graph);
        Ok(
            move |_, ((mines, &start), won): ((&[bool], &i64), &mut bool), budget: &mut Budget| {
                let minefield = Minefield::new(graph, mines);
                let outcome = play(&mut state, &minefield, graph.tile(start)?, budget);
                *won = if_in_reach(outcome)?.unwrap_or(false);
                Ok(())
            },
        )
    })
}

/// Opening a safe tile never makes another unsafe, so any order of opening them ends in the same
/// view. That lets the solver open them in bulk, and still meet the guesses of `best_move`.
fn play(
    state: &mut SolverState,
    minefield: &Minefield,
    start: Tile,
    budget: &mut Budget,
) -> Result<bool> {
    let (graph, clues) = (state.graph(), minefield.clues());
    state.start(minefield, start);
    while play_out(state, clues, Logic::Deep, budget)?.is_none() {
        let view = view_of(state, clues);
        let position = Position::new(graph, &view, Some(minefield.mine_count()))?;
        let analysis = Analysis::new(&position, budget)?;
        let tile = guess(&analysis, budget)?.tile;
        if minefield.is_mine(tile) {
            return Ok(false);
        }
        state.accept(Reason::Given, [(tile, false)], clues);
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::best_move::best_move;
    use crate::board::Seen;
    use crate::testing::{random_graph, random_mines};

    /// Any other guess would end a lost game in another view.
    #[test]
    fn it_ends_in_the_view_that_best_move_leads_to() {
        let (budget, mut lost_late) = (&mut Budget::unlimited(), 0);
        for number in 0..80 {
            let graph = random_graph(&(20..=32), number);
            let minefield = random_mines(&graph, 5, number);
            let mut state = SolverState::new(&graph);
            let won = play(&mut state, &minefield, 0, budget).unwrap();

            let (mut view, mut tile, mut guesses) = (vec![Seen::HIDDEN; graph.len()], 0, 0);
            let count = minefield.mine_count();
            while !minefield.is_mine(tile) {
                view[tile as usize] = minefield.shown(tile);
                if view.iter().filter(|seen| seen.is_hidden()).count() == count {
                    break;
                }
                let position = Position::new(&graph, &view, Some(count)).unwrap();
                let advice = best_move(&position, budget).unwrap();
                (tile, guesses) = (advice.tile, guesses + usize::from(advice.safety < 1.0));
            }
            assert_eq!(won, !minefield.is_mine(tile), "graph {number}");
            assert_eq!(view_of(&state, minefield.clues()), view, "graph {number}");
            lost_late += usize::from(!won && guesses > 1);
        }
        assert!(lost_late >= 10, "only {lost_late} games tell guesses apart");
    }
}
