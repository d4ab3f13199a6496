//! Plays boards to their end by the best move.

use super::guess::guess;
use super::position::Position;
use super::supposing::if_in_reach;
use crate::budget::Budget;
use crate::error::Result;
use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::minefield::Minefield;
use crate::sharing::Crew;
use crate::solver::state::{Reason, SolverState};
use crate::solver::{play_out, view_of};

/// `mines` has one row of tiles per board. A game that gets too tangled for any advice is not won.
pub fn autoplay(
    graph: &Graph,
    mines: &[bool],
    starts: &[i64],
    won: &mut [bool],
    crew: Crew,
) -> Result<()> {
    let games = mines.chunks(graph.len()).zip(starts).zip(won);
    crew.share(games, graph.len(), || {
        let mut state = SolverState::new(graph, 0);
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
        let position = Position::new(graph, &view, minefield.mine_count(), budget)?;
        let tile = guess(&position, budget)?.tile;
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
    use crate::awkward;
    use crate::minefield::HIDDEN;
    use crate::player::best_move;
    use crate::rng::Rng;

    /// Any other guess would end a lost game in another view.
    #[test]
    fn it_ends_in_the_view_that_best_move_leads_to() {
        let (budget, mut lost_late) = (&mut Budget::unlimited(), 0);
        for number in 0..80 {
            let (graph, mut rng) = (awkward::graph(&(20..=48), number), Rng::new(number, 0));
            let is_mine = |tile| tile > 0 && rng.below(5) == 0;
            let mines: Vec<bool> = graph.tiles().map(is_mine).collect();
            let minefield = Minefield::new(&graph, &mines);
            let mut state = SolverState::new(&graph, 0);
            let won = play(&mut state, &minefield, 0, budget).unwrap();

            let (mut view, mut tile, mut guesses) = (vec![HIDDEN; graph.len()], 0, 0);
            let count = minefield.mine_count();
            while !minefield.is_mine(tile) {
                view[tile as usize] = minefield.clues()[tile as usize] as i8;
                if view.iter().filter(|&&seen| seen == HIDDEN).count() == count {
                    break;
                }
                let advice = best_move(&graph, &view, count, budget).unwrap();
                (tile, guesses) = (advice.tile, guesses + usize::from(advice.safety < 1.0));
            }
            assert_eq!(won, !minefield.is_mine(tile), "graph {number}");
            assert_eq!(view_of(&state, minefield.clues()), view, "graph {number}");
            lost_late += usize::from(!won && guesses > 1);
        }
        assert!(lost_late >= 10, "only {lost_late} games tell guesses apart");
    }
}
