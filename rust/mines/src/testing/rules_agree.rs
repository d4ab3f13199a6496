//! The `single` and `pair` rules stand four times, each shaped for its job: on tallies for the
//! solver, in lanes and on sets for the dealer, and as a list of every deduction for explanations.
//! From the same first click, all must get equally far.

use pulp::Arch;

use crate::board::{Minefield, Seen, Told};
use crate::deal::Request;
use crate::deal::draft::Draft;
use crate::deal::lanes::Lanes;
use crate::deal::lanes::instructions::instruction_sets;
use crate::explain::knowledge::Knowledge;
use crate::explain::simple::deductions;
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::rng::Rng;
use crate::solver::{LayoutSolver, Logic, Play, SolverState, Verdict};
use crate::testing::{SIZE_CLASSES, random_graph};
use crate::work::Budget;

struct Case<'g> {
    graph: &'g Graph,
    minefield: Minefield,
    start: Tile,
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
        let minefield = Minefield::of(graph, mines.iter().copied());
        Self {
            graph,
            minefield,
            start,
        }
    }

    /// With the clues that are left open.
    fn by_tallies(&self, limit: Logic) -> (Vec<Verdict>, Vec<Tile>) {
        let mut state = SolverState::new(self.graph);
        state.start(&self.minefield, self.start);
        state.advance(limit, self.minefield.clues());
        let mut open = state.open_clues().to_vec();
        open.sort_unstable();
        (state.verdicts().to_vec(), open)
    }

    fn by_listing(&self, limit: Logic) -> Vec<Verdict> {
        let graph = self.graph;
        let mut view = vec![Seen::HIDDEN; graph.len()];
        view[self.start as usize] = self.minefield.shown(self.start);
        let mut knowledge = Knowledge::new(graph, view, &Told::Mines.totals(&self.minefield));
        loop {
            let (mut safe, mut mined) = (Vec::new(), Vec::new());
            for simple in deductions(&knowledge, limit) {
                safe.extend(simple.premises_and_safe(&knowledge).1);
                mined.extend(simple.mines(&knowledge));
            }
            if safe.is_empty() && mined.is_empty() {
                break;
            }
            knowledge.set_proved(&mined, true);
            for tile in safe {
                if knowledge.is_hidden(tile) {
                    knowledge.reveal(tile, self.minefield.shown(tile));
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

    fn draft(&self) -> Draft {
        let mut draft = Draft::new(self.graph);
        (draft.start, draft.mines) = (self.start, TileSet::from_mask(self.minefield.mines()));
        draft.forget_layout(self.graph);
        draft
    }
}

/// `None` if the graph is too dense for lanes.
fn by_lanes(cases: &[Case], limit: Logic, arch: Arch) -> Option<Vec<(Vec<Verdict>, Vec<Tile>)>> {
    let graph = cases[0].graph;
    let request = Request {
        logic: Some(limit),
        opening: false,
        ..Request::new(0)
    };
    let mut lanes = Lanes::new(graph, &request, arch)?;
    let (mut drafts, mut at_rest) = (Vec::from_iter(cases.iter().map(Case::draft)), Vec::new());
    let mut results = vec![None; cases.len()];
    while results.contains(&None) {
        lanes.advance(&mut drafts, &mut at_rest);
        for &lane in &at_rest {
            let Draft {
                mines,
                undecided,
                open,
                ..
            } = &drafts[lane];
            let verdict = |tile| match (undecided.contains(tile), mines.contains(tile)) {
                (true, _) => Verdict::Undecided,
                (false, true) => Verdict::Mine,
                (false, false) => Verdict::Safe,
            };
            let open = open.iter().filter(|_| !undecided.is_empty());
            results[lane].get_or_insert((graph.tiles().map(verdict).collect(), open.collect()));
        }
    }
    results.into_iter().collect()
}

#[test]
fn the_forms_of_the_rules_decide_the_same_tiles() {
    for class in &SIZE_CLASSES {
        let (mut cleared, mut stalled, mut helped_by_pairs, mut in_lanes) = (0, 0, 0, 0);
        for number in 0..60 {
            let graph = random_graph(class, number);
            let case = |board| Case::new(&graph, &mut Rng::new(number, board));
            let cases: Vec<Case> = (0..25).map(case).collect();
            let [single, pair] = [Logic::Single, Logic::Pair].map(|limit| {
                let expected: Vec<_> = cases.iter().map(|it| it.by_tallies(limit)).collect();
                for (case, (verdicts, _)) in cases.iter().zip(&expected) {
                    assert_eq!(&case.by_listing(limit), verdicts);
                }
                for arch in instruction_sets() {
                    if let Some(found) = by_lanes(&cases, limit, arch) {
                        assert_eq!(found, expected, "graph {number} with {arch:?}");
                        in_lanes += usize::from(limit == Logic::Pair);
                    }
                }
                expected
            });
            for (case, (single, _), (pair, _)) in itertools::izip!(&cases, single, pair) {
                for (verdict, &mine) in pair.iter().zip(case.minefield.mines()) {
                    assert_ne!(*verdict, if mine { Verdict::Safe } else { Verdict::Mine });
                }
                cleared += usize::from(!pair.contains(&Verdict::Undecided));
                stalled += usize::from(pair.contains(&Verdict::Undecided));
                helped_by_pairs += usize::from(single != pair);
            }
        }
        let rarest = cleared.min(stalled).min(helped_by_pairs);
        assert!(
            rarest > 100 && in_lanes > 80,
            "{class:?}: {rarest}, {in_lanes}"
        );
    }
}

#[test]
fn sets_meet_the_stalls_that_tallies_do_even_in_a_replay() {
    let (budget, mut deep) = (&mut Budget::unlimited(), 0);
    for (class, number) in itertools::iproduct!(&SIZE_CLASSES, 0..24) {
        let graph = &random_graph(class, number);
        let [mut by_sets, mut by_tallies] = [(); 2].map(|()| LayoutSolver::new(graph));
        assert!(by_tallies.sets.take().is_some());
        for (board, limit) in (0..9).zip(Logic::ALL.into_iter().cycle()) {
            let rng = &mut Rng::new(number, board);
            let Case {
                minefield, start, ..
            } = Case::new(graph, rng);
            let (mut mines, mut earlier) = (TileSet::from_mask(minefield.mines()), Play::default());
            for _ in 0..6 {
                let moved = [0; 2].map(|_| rng.below(graph.len()) as Tile);
                let is_a_move = mines.contains(moved[0]) != mines.contains(moved[1]);
                let moved = if is_a_move && !moved.contains(&start) {
                    &moved[..]
                } else {
                    &[]
                };
                moved.iter().for_each(|&tile| mines.toggle(tile));
                let expected = by_tallies.play(&mines, start, limit, budget).unwrap();
                let found = by_sets
                    .replay(&mines, start, limit, (&earlier, moved), budget)
                    .unwrap();
                assert_eq!(
                    (&found.stalls, found.undecided),
                    (&expected.stalls, expected.undecided)
                );
                deep += found.stalls_of(Logic::Deep);
                by_sets.swap_play(&mut earlier);
            }
        }
    }
    assert!(deep > 100, "{deep}");
}
