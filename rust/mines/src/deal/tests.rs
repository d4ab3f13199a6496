//! The dealer on graphs that no tiling has: sparse, dense, lopsided and full of twins.

use std::time::Duration;

use pulp::Arch;

use super::dealer::Dealer;
use super::lanes::instructions::instruction_sets;
use super::*;
use crate::graph::tile_set::TileSet;
use crate::rng::Rng;
use crate::solver::solve;
use crate::testing::{SIZE_CLASSES, random_graph};
use crate::work::Workers;
use crate::{Budget, Error, Graph, Logic, Minefield};

const ORDINARY: Request = Request::new(1);

/// Checks the boards of one request, and tells how many there were. Some requests have none.
fn check_boards(graph: &Graph, request: Request, count: u64) -> u64 {
    let Ok(mut dealer) = Dealer::new(graph, request) else {
        return 0;
    };
    for index in 0..count {
        let mut budget = Budget::new(Some(Duration::from_millis(100)), &|| false);
        let Ok((mines, start)) = dealer.deal(index, &mut budget) else {
            return index;
        };
        let fresh = Minefield::of(graph, mines.iter());
        assert_eq!(fresh.mine_count(), request.mines);
        assert!(!fresh.is_mine(start) && (fresh.is_zero(start) || !request.opening));
        let solution = solve(graph, &fresh, start, &mut Budget::unlimited()).unwrap();
        assert!(
            solution.logic.is_some_and(|needed| request.allows(needed)),
            "board {index} of {request:?} needs {:?}",
            solution.logic
        );
    }
    count
}

#[test]
fn every_dealt_board_is_cleared_by_a_fresh_solve_at_its_level() {
    const GRAPHS: u64 = 40;
    const BOARDS: u64 = 8;
    for class in &SIZE_CLASSES {
        for logic in [None].into_iter().chain(Logic::ALL.map(Some)) {
            let check = |seed| {
                let graph = random_graph(class, seed);
                let request = Request {
                    mines: graph.len() / 10 + Rng::new(seed, 0).below(graph.len() / 8),
                    seed,
                    logic,
                    opening: seed % 3 != 0,
                    ..ORDINARY
                };
                check_boards(&graph, request, BOARDS)
            };
            let dealt: u64 = (0..GRAPHS).map(check).sum();
            assert!(
                2 * dealt > GRAPHS * BOARDS,
                "{dealt} of {class:?}, {logic:?}"
            );
        }
    }
}

/// The mines and first clicks.
fn batch(arch: Arch, graph: &Graph, request: Request, count: usize) -> (Vec<bool>, Vec<i64>) {
    let (mut mines, mut starts) = (vec![false; count * graph.len()], vec![0; count]);
    let workers = Workers {
        threads: 1,
        timeout: None,
        should_stop: &|_| false,
    };
    batch::deal_with(arch, graph, request, 0, (&mut mines, &mut starts), workers).unwrap();
    (mines, starts)
}

/// The first boards, unless they take long. Some requests have none.
fn one_by_one(graph: &Graph, request: Request, count: usize) -> Option<(Vec<bool>, Vec<i64>)> {
    let (mut dealer, mut mines, mut starts) = (Dealer::new(graph, request).ok()?, vec![], vec![]);
    let mut budget = Budget::new(Some(Duration::from_millis(300)), &|| false);
    for index in 0..count as u64 {
        let (set, start) = dealer.deal(index, &mut budget).ok()?;
        mines.extend(graph.tiles().map(|tile| set.contains(tile)));
        starts.push(start.into());
    }
    Some((mines, starts))
}

#[test]
fn lanes_deal_the_boards_that_come_one_by_one_with_any_instructions() {
    let methods = [Method::Repair, Method::Uniform];
    let levels = [None].into_iter().chain(Logic::ALL.map(Some));
    for (method, logic) in itertools::iproduct!(methods, levels) {
        let mut compared = 0;
        for (class, seed) in itertools::iproduct!(&SIZE_CLASSES, 9..14) {
            let graph = random_graph(class, seed);
            let request = Request {
                mines: graph.len() / if method == Method::Repair { 7 } else { 12 },
                seed,
                logic,
                method,
                opening: seed % 3 != 0,
                ..ORDINARY
            };
            // More than there are lanes on a small graph, so that they are filled again.
            let count = if graph.len() <= 128 { 700 } else { 150 };
            if let Some(expected) = one_by_one(&graph, request, count) {
                for arch in instruction_sets() {
                    let is_same = batch(arch, &graph, request, count) == expected;
                    assert!(is_same, "{class:?} with {arch:?}: {request:?}");
                }
                compared += 1;
            }
        }
        assert!(compared >= 2, "{method:?}, {logic:?}");
    }
}

#[test]
fn large_boards_that_leave_the_lanes_near_their_end_are_the_same_too() {
    let graph = grid(46);
    assert!(graph.len() >= dealer::LARGE_BOARD);
    for logic in [None, Some(Logic::Single)] {
        let request = Request {
            mines: graph.len() / 5,
            logic,
            ..ORDINARY
        };
        let mut dealer = Dealer::new(&graph, request).unwrap();
        let (mines, _) = batch(Arch::new(), &graph, request, 200);
        for (index, mask) in (0..).zip(mines.chunks(graph.len())) {
            let (alone, _) = dealer.deal(index, &mut Budget::unlimited()).unwrap();
            assert!(
                *alone == TileSet::from_mask(mask),
                "board {index} of {request:?}"
            );
        }
    }
}

fn grid(side: i32) -> Graph {
    let around = |tile: i32| {
        let steps = itertools::iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0));
        (steps.map(move |(down, right)| [tile / side + down, tile % side + right]))
            .filter(move |place| place.iter().all(|it| (0..side).contains(it)))
            .map(move |[row, column]| (row * side + column) as u32)
    };
    Graph::from_lists((0..side * side).map(around)).unwrap()
}

#[test]
fn a_board_too_large_for_the_caches_is_guess_free_too() {
    let graph = grid(200);
    assert!(graph.len() > crate::graph::cache::CACHED_TILES);
    let request = Request {
        mines: graph.len() / 4,
        ..ORDINARY
    };
    let (mines, starts) = batch(Arch::new(), &graph, request, 3);
    for (mask, start) in mines.chunks(graph.len()).zip(starts) {
        let fresh = Minefield::new(&graph, mask);
        let solution = solve(&graph, &fresh, start as u32, &mut Budget::unlimited()).unwrap();
        assert!(solution.logic.is_some() && fresh.mine_count() == request.mines);
    }
}

#[test]
fn boards_do_not_depend_on_what_the_graph_was_asked_before() {
    let graph = random_graph(&SIZE_CLASSES[1], 9);
    for mines in [10, 30, 30, 10] {
        let request = Request { mines, ..ORDINARY };
        let deal = |graph| batch(Arch::new(), graph, request, 20);
        let unused = graph.clone();
        assert_eq!(deal(&graph), deal(&unused));
    }
}

#[test]
fn a_request_that_no_board_fits_is_refused() {
    let graph = Graph::from_lists([[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]]).unwrap();
    let request = Request {
        start: Some(0),
        opening: false,
        ..ORDINARY
    };
    let outcome = Dealer::new(&graph, request)
        .unwrap()
        .deal(0, &mut Budget::unlimited())
        .err();
    assert!(matches!(outcome, Some(Error::Impossible(_))), "{outcome:?}");
}
