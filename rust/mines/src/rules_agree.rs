//! The `single` and `pair` rules stand three times, each shaped for its job: on tallies for the
//! solver, on bit sets for the dealer, and as a list of every deduction for explanations. From the
//! same first click, all must get equally far.

use crate::awkward::{self, SIZE_CLASSES};
use crate::deal::sweep::{self, Outcome};
use crate::graph::{Graph, Tile};
use crate::logic::Logic;
use crate::minefield::{HIDDEN, Minefield};
use crate::reasoning::knowledge::Knowledge;
use crate::reasoning::simple::{Side, Simple, deductions};
use crate::rng::Rng;
use crate::solver::state::{SolverState, Verdict};

struct Case<'g> {
    graph: &'g Graph,
    minefield: Minefield,
    mines: Vec<Tile>,
    start: Tile,
}

fn verdicts(state: &SolverState) -> Vec<Verdict> {
    let tiles = state.graph().tiles();
    tiles.map(|tile| state.verdict(tile)).collect()
}

impl<'g> Case<'g> {
    fn new(graph: &'g Graph, rng: &mut Rng) -> Self {
        let start = rng.below(graph.len()) as Tile;
        let (percent, opening) = (2 + rng.below(25), rng.below(8) > 0);
        let spared = |tile| tile == start || (opening && graph.neighbors(start).contains(&tile));
        let mines: Vec<Tile> = graph
            .tiles()
            .filter(|&tile| rng.below(100) < percent && !spared(tile))
            .collect();
        let mut minefield = Minefield::empty(graph);
        minefield.lay(graph, &mines);
        Self {
            graph,
            minefield,
            mines,
            start,
        }
    }

    fn by_tallies(&self, limit: Logic) -> (Vec<Verdict>, Logic) {
        let mut state = SolverState::new(self.graph, 0);
        state.start(&self.minefield, self.start);
        let needed = state.advance(limit, self.minefield.clues());
        (verdicts(&state), needed)
    }

    fn by_listing(&self, limit: Logic, allowed: impl Fn(&Simple) -> bool) -> Vec<Verdict> {
        let (graph, clues) = (self.graph, self.minefield.clues());
        let mut knowledge = Knowledge::new(graph, vec![HIDDEN; graph.len()], self.mines.len());
        knowledge.reveal(self.start, clues[self.start as usize]);
        loop {
            let (mut safe, mut mined) = (Vec::new(), Vec::new());
            for simple in deductions(&knowledge, limit).into_iter().filter(&allowed) {
                safe.extend(simple.premises_and_safe(&knowledge).1);
                mined.extend(simple.mines(&knowledge));
            }
            if safe.is_empty() && mined.is_empty() {
                break;
            }
            knowledge.set_proved(&mined, true);
            for tile in safe {
                if knowledge.is_hidden(tile) {
                    knowledge.reveal(tile, clues[tile as usize]);
                }
            }
        }
        let verdict = |tile| match (knowledge.is_hidden(tile), knowledge.is_proved_mine(tile)) {
            (false, _) => Verdict::Safe,
            (true, true) => Verdict::Mine,
            (true, false) => Verdict::Undecided,
        };
        graph.tiles().map(verdict).collect()
    }

    /// The bit sets leave the counter to the solver, which takes over where they stall.
    fn check_bit_sets(&self, limit: Logic, expected: &(Vec<Verdict>, Logic)) {
        let Some(mut sweep) = sweep::for_graph(self.graph) else {
            return assert!(SIZE_CLASSES[2].contains(&self.graph.len()));
        };
        match sweep.run(&self.mines, self.start, limit) {
            Outcome::Cleared(needed) => {
                assert!(!expected.0.contains(&Verdict::Undecided));
                assert_eq!(needed, expected.1);
            }
            Outcome::Stalled(needed, swept) => {
                let mut state = SolverState::new(self.graph, 0);
                state.catch_up(&self.minefield, self.start, &swept.reasons, &swept.border);
                let of_clues =
                    |simple: &Simple| ![simple.heavy, simple.light].contains(&Side::Counter);
                assert_eq!(verdicts(&state), self.by_listing(limit, of_clues));
                let needed = needed.max(state.advance(limit, self.minefield.clues()));
                assert_eq!(&(verdicts(&state), needed), expected);
            }
        }
    }
}

#[test]
fn the_three_forms_of_the_rules_decide_the_same_tiles() {
    for class in &SIZE_CLASSES {
        let (mut cleared, mut stalled, mut helped_by_pairs) = (0, 0, 0);
        for number in 0..60 {
            let graph = awkward::graph(class, number);
            for board in 0..25 {
                let case = Case::new(&graph, &mut Rng::new(number, board));
                let [single, pair] = [Logic::Single, Logic::Pair].map(|limit| {
                    let expected = case.by_tallies(limit);
                    assert_eq!(case.by_listing(limit, |_| true), expected.0);
                    case.check_bit_sets(limit, &expected);
                    expected.0
                });
                for (verdict, &mine) in pair.iter().zip(case.minefield.mines()) {
                    assert_ne!(*verdict, if mine { Verdict::Safe } else { Verdict::Mine });
                }
                cleared += usize::from(!pair.contains(&Verdict::Undecided));
                stalled += usize::from(pair.contains(&Verdict::Undecided));
                helped_by_pairs += usize::from(single != pair);
            }
        }
        assert!(cleared.min(stalled).min(helped_by_pairs) > 100, "{class:?}");
    }
}
