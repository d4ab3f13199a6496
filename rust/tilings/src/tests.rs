//! Properties of whole tilings, at every small size.

use penrose_mines::Budget;
use penrose_mines::rng::scramble;
use rustc_hash::FxHashSet;

use super::*;
fn built(spec: penrose_mines::Result<TilingSpec>) -> Tiling {
    Tiling::build(spec.unwrap(), &mut Budget::unlimited()).unwrap()
}

/// Checks by counting, without the cut's own bookkeeping. With V − E + F = 1, a rim that is one
/// simple loop leaves no room for a hole, a pinch or a second piece.
fn assert_is_disk(tiling: &Tiling) {
    let (mesh, label) = (
        tiling.mesh().unwrap(),
        (tiling.spec().name(), tiling.graph().len()),
    );
    let mut edges = FxHashSet::default();
    for tile in mesh.tiles() {
        let corners = mesh.corners_of(tile);
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            assert!(edges.insert((from, to)), "{label:?} has overlapping tiles");
        }
    }
    let mut next = vec![None; mesh.vertices.len()];
    let rim: Vec<_> = edges
        .iter()
        .filter(|&&(from, to)| !edges.contains(&(to, from)))
        .collect();
    for &&(from, to) in &rim {
        assert!(
            next[from as usize].replace(to).is_none(),
            "{label:?} is pinched"
        );
    }
    let start = rim[0].0;
    let walk = std::iter::successors(next[start as usize], |&at| next[at as usize]);
    assert_eq!(
        walk.take_while(|&at| at != start).count() + 1,
        rim.len(),
        "{label:?}"
    );
    assert_eq!(
        mesh.vertices.len() + mesh.kinds.len(),
        (edges.len() + rim.len()) / 2 + 1,
        "{label:?}"
    );
}

/// The share of the smallest circle around the origin that the board covers.
fn roundness(mesh: &Mesh) -> f64 {
    let doubled_area = |tile| -> f64 {
        let turned = mesh.polygon(tile).skip(1).chain(mesh.polygon(tile));
        mesh.polygon(tile)
            .zip(turned)
            .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
            .sum()
    };
    let reach = mesh
        .vertices
        .iter()
        .map(|[x, y]| x * x + y * y)
        .fold(0.0, f64::max);
    mesh.tiles().map(doubled_area).sum::<f64>() / (std::f64::consts::TAU * reach)
}

fn assert_cuts(sizes: impl Iterator<Item = usize> + Clone) {
    for entry in CATALOG {
        for tiles in sizes.clone() {
            let tiling = built(TilingSpec::built_in(
                entry.name,
                Cutout::central(tiles, tiles as u64),
            ));
            assert_eq!(tiling.graph().len(), tiles);
            assert_is_disk(&tiling);
            assert!(
                tiles < 256 || roundness(tiling.mesh().unwrap()) > 0.7,
                "{} at {tiles}",
                entry.name
            );
        }
    }
}

#[test]
fn small_sizes_give_a_round_disk() {
    assert_cuts((MIN_TILES..=600).step_by(7));
}

#[test]
#[ignore = "takes a minute; run it after a change to the cut or to a construction"]
fn every_small_size_and_the_largest_give_a_round_disk() {
    assert_cuts((MIN_TILES..=600).chain([100_001, MAX_TILES - 1]));
}

fn checked_cutout(
    entry: &CatalogEntry,
    tiles: usize,
    proportions: Option<(u32, u32)>,
    patch: u64,
) -> Tiling {
    let cutout = Cutout {
        shape: Shape::of(proportions).unwrap(),
        patch,
        ..Cutout::central(tiles, tiles as u64)
    };
    let tiling = built(TilingSpec::built_in(entry.name, cutout));
    assert_eq!(tiling.graph().len(), tiles);
    assert_is_disk(&tiling);
    tiling
}

/// On the central board, and on one patch if there are any.
fn assert_rectangles(sizes: impl Iterator<Item = usize>, shapes: &[(u32, u32)]) {
    for tiles in sizes {
        for (entry, &shape) in CATALOG
            .iter()
            .flat_map(|entry| shapes.iter().map(move |it| (entry, it)))
        {
            checked_cutout(entry, tiles, Some(shape), 0);
            if entry.aperiodic {
                checked_cutout(entry, tiles, Some(shape), tiles as u64);
            }
        }
    }
}

#[test]
fn the_smallest_sizes_give_even_the_thinnest_rectangles() {
    assert_rectangles(MIN_TILES..40, &[(1, 1), (2, 1), (8, 1), (1, 8)]);
}

#[test]
#[ignore = "takes minutes; run it after a change to the cut or to a construction"]
fn every_small_size_gives_a_wide_rectangle() {
    assert_rectangles(MIN_TILES..=620, &[(2, 1)]);
}

#[test]
#[ignore = "takes minutes; run it after a change to the cut or to a construction"]
fn the_largest_size_gives_the_thinnest_rectangles() {
    assert_rectangles([MAX_TILES - 1].into_iter(), &[(31, 4), (1, 8)]);
}

#[test]
fn small_sizes_give_a_round_patch() {
    for entry in CATALOG.iter().filter(|entry| entry.aperiodic) {
        for tiles in (MIN_TILES..=600).step_by(7) {
            let tiling = checked_cutout(entry, tiles, None, scramble(tiles as u64));
            let roundness = roundness(tiling.mesh().unwrap());
            assert!(tiles < 256 || roundness > 0.7, "{} at {tiles}", entry.name);
        }
    }
}

/// Codes and saved games name tiles by number, so these values must never change.
#[test]
fn tile_order_is_pinned() {
    let fingerprint = |name| {
        let tilings = [30, 37, 80, 256, 333, 480, 1001, 20_000]
            .map(|tiles| built(TilingSpec::built_in(name, Cutout::central(tiles, 7))));
        let numbers = tilings.iter().flat_map(|tiling| {
            let graph = tiling.graph();
            graph
                .offsets()
                .iter()
                .chain(graph.targets())
                .copied()
                .chain([tiling.center_tile()])
        });
        numbers.fold(0, |hash, number| scramble(hash ^ u64::from(number))) as u32
    };
    let found: Vec<_> = CATALOG
        .iter()
        .map(|entry| (entry.name, fingerprint(entry.name)))
        .collect();
    let pinned = [
        ("3.3.3.3.3.3", 1165685247),
        ("4.4.4.4", 160493313),
        ("6.6.6", 609782906),
        ("3.6.3.6", 1086335568),
        ("3.4.6.4", 3449303742),
        ("4.8.8", 1322459749),
        ("3.12.12", 3659788047),
        ("4.6.12", 3052684505),
        ("3.3.3.4.4", 3868539546),
        ("3.3.4.3.4", 2622938148),
        ("3.3.3.3.6", 2861733793),
        ("cairo", 3831103560),
        ("prismatic", 598494138),
        ("floret", 1763347547),
        ("deltoidal", 1544748126),
        ("rhombille", 2494907410),
        ("tetrakis", 1351213616),
        ("kisrhombille", 2719806527),
        ("triakis", 3566162032),
        ("p3", 966528505),
        ("p3-tenfold", 2933342266),
        ("p2", 4106454676),
        ("ammann-beenker", 4171085161),
        ("heptagonal", 3131465445),
        ("dodecagonal", 2417324067),
        ("hat", 459929875),
        ("spectre", 2818602249),
        ("pinwheel", 340464878),
        ("voronoi", 1038795164),
    ];
    assert_eq!(found, pinned);
}

#[test]
fn half_a_mine_rounds_to_even() {
    let mines = |width| {
        built(TilingSpec::grid(width, 4, false))
            .mines_for(Level::INTERMEDIATE, &mut Budget::unlimited())
            .unwrap()
    };
    assert_eq!([4, 12, 64].map(mines), [2, 8, 40]);
}

#[test]
fn a_spec_comes_back_from_its_fields_and_from_its_size_label() {
    let triangles = [
        [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]],
        [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]],
    ];
    let custom = built(Ok(TilingSpec::Custom(Mesh::loose(triangles).into())));
    let budget = &mut Budget::unlimited();
    let named = CATALOG.iter().flat_map(|entry| {
        let central = Cutout::central(99, 5);
        let other = Cutout {
            shape: Shape::of(Some((16, 9))).unwrap(),
            patch: if entry.aperiodic { u64::MAX } else { 0 },
            ..central
        };
        [central, other].map(|cutout| TilingSpec::built_in(entry.name, cutout))
    });
    let path = [[2, 1], [0, 1]].into_iter();
    let others = [
        TilingSpec::grid(7, 3, false),
        TilingSpec::grid(7, 4, true),
        TilingSpec::graph(3, path, |node| node.to_string(), budget),
        Ok(custom.spec().clone()),
    ];
    for spec in named.chain(others) {
        let spec = spec.unwrap();
        let mut from_fields = |fields| TilingSpec::from_fields(fields, budget);
        assert_eq!(from_fields(spec.fields()).as_ref(), Ok(&spec));
        if let Some(size) = spec.size_label() {
            let fields = SpecFields::from_size_label(spec.name(), &size).unwrap();
            let seeded = SpecFields {
                seed: spec.seed(),
                ..fields
            };
            assert_eq!(from_fields(seeded).as_ref(), Ok(&spec));
        }
        let larger = SpecFields {
            tiles: MAX_TILES + 1,
            ..spec.fields()
        };
        assert!(from_fields(larger).is_err());
    }
}
