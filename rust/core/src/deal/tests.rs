//! The dealer on graphs that no tiling has: sparse, dense, lopsided and full of twins.

use std::time::Duration;

use super::*;
use crate::solver::solve;

/// A ring, so that it is connected, with random chords between tiles at most `reach` apart.
fn random_graph(tiles: usize, chords: usize, reach: usize, rng: &mut Rng) -> Graph {
    let mut lists = vec![std::collections::BTreeSet::new(); tiles];
    for link in 0..tiles + chords {
        let (a, gap) = if link < tiles {
            (link, 1)
        } else {
            (rng.below(tiles), 1 + rng.below(reach))
        };
        let b = (a + gap) % tiles;
        if a != b {
            lists[a].insert(b as Tile);
            lists[b].insert(a as Tile);
        }
    }
    let ends = lists.iter().scan(0, |end, list| {
        *end += list.len() as u32;
        Some(*end)
    });
    Graph::new(
        [0].into_iter().chain(ends).collect(),
        lists.iter().flatten().copied().collect(),
    )
}

#[test]
fn every_dealt_board_is_cleared_by_a_fresh_solve() {
    let mut rng = Rng::new(1, 0);
    for seed in 0..300 {
        let tiles = 30 + rng.below(90);
        let graph = random_graph(
            tiles,
            2 * tiles + rng.below(4 * tiles),
            5 + rng.below(10),
            &mut rng,
        );
        let mines = rng.below(tiles / 4);
        let opening = seed % 2 == 0;
        let request = Request {
            mines,
            start: None,
            seed,
            no_guess: true,
            logic: None,
            method: Method::Repair,
            opening,
        };
        let mut dealer = Dealer::new(&graph, request).unwrap();
        for index in 0..20 {
            let mut budget = Budget::new(Some(Duration::from_secs(20)), &|| false);
            let (mask, start) = dealer.deal(index, &mut budget).unwrap();
            let fresh = Layout::new(&graph, mask);
            assert_eq!(fresh.mine_count(), mines);
            assert!(if opening {
                fresh.is_zero(start)
            } else {
                !fresh.is_mine(start)
            });
            let solution = solve(&graph, &fresh, start, &mut Budget::unlimited()).unwrap();
            assert!(
                solution.logic.is_some(),
                "board {index} of seed {seed} needs a guess"
            );
        }
    }
}

#[test]
fn a_request_that_no_board_fits_is_refused() {
    let graph = Graph::grid(2, 2);
    let request = Request {
        mines: 1,
        start: Some(0),
        seed: 0,
        no_guess: true,
        logic: None,
        method: Method::Repair,
        opening: false,
    };
    let outcome = Dealer::new(&graph, request)
        .unwrap()
        .deal(0, &mut Budget::unlimited())
        .err();
    assert!(matches!(outcome, Some(Error::Invalid(_))), "{outcome:?}");
}
