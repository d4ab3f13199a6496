//! The shortcuts that the cuts take make no difference to a board.

use penrose_mines::Budget;
use penrose_mines::rng::scramble;

use super::anywhere::pool::TilePool;
use super::anywhere::{self};
use super::centered::ranked_tiles::RankedTiles;
use super::centered::rim::{core_size, cut, tiles_needed};
use super::centered::{self};
use super::cut_out;
use super::cutout::{Cutout, Shape};
use super::disk::Disk;
use super::large::interior;
use crate::construct::kite_and_dart::KiteAndDart;
use crate::construct::pinwheel::Pinwheel;
use crate::construct::{Construction, grid, monotile, multigrid};
use crate::geometry::extent::Extent;
use crate::spec::MIN_TILES;

/// Floats decide how large a pool is, so its size must make no difference.
#[test]
fn a_larger_pool_gives_the_same_board() {
    fn check(construction: &impl Construction, cutout: Cutout) {
        let [usual, larger] = [0, 75].map(|more| {
            let budget = &mut Budget::unlimited();
            let pool = |extent: Extent, budget: &mut Budget| {
                TilePool::new(construction, extent.map(|half| half + more), budget).map(Some)
            };
            let choice = anywhere::choose(pool, &cutout, budget).unwrap();
            let numbered = anywhere::numbered(choice, budget).unwrap().unwrap();
            (numbered.mesh, numbered.center_tile)
        });
        assert!(usual == larger, "{cutout:?}");
    }
    for (tiles, patch) in (MIN_TILES..400)
        .step_by(11)
        .zip([0, 1, 2].into_iter().cycle())
    {
        for proportions in [None, Some((2, 1)), Some((2, 9))] {
            let cutout = Cutout {
                shape: Shape::of(proportions).unwrap(),
                patch: patch + u64::from(proportions.is_none()),
                ..Cutout::central(tiles, 0)
            };
            check(&multigrid::HEPTAGONAL.at(cutout.patch), cutout);
            check(&monotile::SPECTRE.at(cutout.patch), cutout);
            check(&Pinwheel::at(cutout.patch), cutout);
        }
    }
}

/// The two ways share no code for matching corners, sorting tiles or finding neighbors.
#[test]
fn setting_the_interior_aside_gives_the_same_board() {
    fn check(construction: &impl Construction, cutout: Cutout) {
        let (tiles, budget) = (cutout.tiles, &mut Budget::unlimited());
        let whole = if cutout.patch == 0 {
            let ranked = RankedTiles::new(construction, tiles_needed(tiles), 0, budget).unwrap();
            centered::cut_ranked(ranked, tiles, budget)
        } else {
            let pool =
                |extent, budget: &mut Budget| TilePool::new(construction, extent, budget).map(Some);
            anywhere::numbered(anywhere::choose(pool, &cutout, budget).unwrap(), budget)
        };
        let [whole, swept] =
            [whole, cut_out(construction, &cutout, budget)].map(|it| it.unwrap().unwrap());
        assert!(
            whole.graph.is_none() && whole.mesh == swept.mesh,
            "{cutout:?}"
        );
        assert!(
            whole.mesh.graph(budget).unwrap().ok() == swept.graph,
            "{cutout:?}"
        );
        assert_eq!(whole.center_tile, swept.center_tile);
    }
    for tiles in (interior::FEWEST_TILES..5000).step_by(331).chain([70_001]) {
        for patch in [0, scramble(tiles as u64)] {
            let cutout = Cutout {
                patch,
                ..Cutout::central(tiles, 0)
            };
            check(&multigrid::P3[0].at(patch), cutout);
            check(&multigrid::HEPTAGONAL.at(patch), cutout);
            check(&multigrid::DODECAGONAL.at(patch), cutout);
            check(&KiteAndDart::at(patch), cutout);
            check(&monotile::HAT.at(patch), cutout);
            check(&monotile::SPECTRE.at(patch), cutout);
            check(&Pinwheel::at(patch), cutout);
        }
    }
}

#[test]
fn an_interior_that_reaches_the_rim_gives_no_board() {
    let (tiles, budget) = (5000, &mut Budget::unlimited());
    let found = [core_size(tiles), tiles_needed(tiles)].map(|core| {
        let ranked =
            RankedTiles::new(&multigrid::P3[0], tiles_needed(tiles), core, budget).unwrap();
        cut(&ranked, tiles, budget).unwrap().is_some()
    });
    assert_eq!(found, [true, false]);
}

#[test]
fn only_a_disk_is_taken_around_an_interior() {
    // A space is in the interior, and a `#` is on offer.
    let taken = |rows: [&str; 7]| {
        let (signs, budget) = (rows.concat().into_bytes(), &mut Budget::unlimited());
        let kept: Vec<_> = (0..49).filter(|&at| signs[at as usize] != b' ').collect();
        let mesh = grid::mesh(7, 7)
            .select(kept.iter().copied(), budget)
            .unwrap();
        let offered = |tile| signs[kept[tile as usize] as usize] == b'#';
        let disk = Disk::around_interior(&mesh, offered, budget).unwrap();
        disk.map(|disk| (disk.len(), disk.rim_edges()))
    };
    let ring = |above, first| {
        [
            ".......", above, first, "..# #..", "..###..", ".......", ".......",
        ]
    };
    assert_eq!(taken(ring(".......", "..###..")), Some((8, 12)));
    assert_eq!(
        taken(ring(".#.#...", "..###..")),
        Some((9, 14)),
        "one hangs by a corner"
    );
    assert_eq!(
        taken(ring(".......", "..#.#..")),
        None,
        "the interior is open"
    );
    let bay = |above| {
        [
            ".......", above, ".#.###.", ".### #.", "...###.", ".......", ".......",
        ]
    };
    assert_eq!(taken(bay("...#...")), Some((12, 20)));
    assert_eq!(taken(bay("..##...")), None, "the rim is pinched");
    assert_eq!(taken(bay(".###...")), None, "there is a hole");
}
