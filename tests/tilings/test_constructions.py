"""Each tiling is the one that its name claims, and not a look-alike."""

from collections import Counter

import numpy as np
import pytest
import shapely
from penrose import Tiling

from tilings.facts import APERIODIC, DART, FACTS, KITE, LEVELS, rhomb
from tilings.measure import necklace, patch_of

LARGE = 6000
PARTS = [(name, 0) for name in FACTS] + [(name, 1) for name in APERIODIC]

# Angles around a vertex, in tenths of a turn. Fat rhombs have 2 and 3, thin ones 1 and 4.
P3_STARS = {
    necklace(map(int, star))
    for star in ("22222", "222211", "2211211", "2224", "244", "334", "33121")
}

# Angles in eighths of a turn. A vertex has three to eight edges, whose directions are next to each
# other in the hidden plane of the projection, and so three eighths apart in this one.
AMMANN_BEENKER_STARS = {
    necklace(np.diff(sorted(3 * edge % 8 for edge in range(edges)), append=8).tolist())
    for edges in range(3, 9)
}

P2_STARS = {
    "sun": ["kite tip"] * 5,
    "star": ["dart tip"] * 5,
    "ace": ["dart notch", "kite side", "kite side"],
    "deuce": ["kite base", "kite base", "dart side", "dart side"],
    "jack": ["kite base", "dart side", "kite tip", "kite tip", "dart side"],
    "queen": ["dart tip"] + ["kite side"] * 4,
    "king": ["dart tip"] * 3 + ["kite side"] * 2,
}


# The center, and two other parts of the plane.
every_part = pytest.mark.parametrize("part", [0, 1, 2**64 - 1])


def rhomb_stars(name, tiles=LARGE, part=0):
    patch = patch_of(name, tiles, patch=part)
    return patch.stars(np.rint(patch.angles / 36).astype(int).tolist())


@pytest.mark.parametrize("name", [name for name in FACTS if name[0].isdigit()])
def test_every_archimedean_vertex_has_the_figure_in_the_name(name):
    patch = patch_of(name, 1001)
    sides = np.bincount(patch.corner_tile)[patch.corner_tile]
    assert patch.stars(sides.tolist()) == {necklace(map(int, name.split(".")))}
    assert np.allclose(patch.angles, 180 - 360 / sides)
    assert np.allclose(abs(patch.edge_out), abs(patch.edge_out[0]))


@every_part
def test_p3_has_the_seven_legal_stars_and_no_other(part):
    assert rhomb_stars("p3", part=part) == P3_STARS


def test_every_p3_patch_has_only_legal_stars():
    assert all(rhomb_stars("p3", 256, part) <= P3_STARS for part in range(1, 60))


@every_part
def test_ammann_beenker_has_its_six_stars_and_no_other(part):
    patch = patch_of("ammann-beenker", LARGE, patch=part)
    assert patch.stars(np.rint(patch.angles / 45).astype(int).tolist()) == AMMANN_BEENKER_STARS


def test_p3_changes_its_center_rather_than_grow_a_stem():
    patch = patch_of("p3", 256)
    assert patch.outline.area > 0.82 * np.pi * (patch.tiling.vertices**2).sum(axis=1).max()
    assert rhomb_stars("p3", 256) <= P3_STARS


def test_p3_tenfold_breaks_the_matching_rules():
    assert rhomb_stars("p3-tenfold") - P3_STARS


def test_p3_tiles_have_7_to_11_neighbors():
    patch = patch_of("p3", LARGE)
    assert set(np.diff(patch.tiling.adjacency[0])[patch.inner]) == {7, 8, 9, 10, 11}


@every_part
def test_p2_has_the_seven_legal_stars_and_no_other(part):
    patch = patch_of("p2", LARGE, patch=part)
    on_axis = np.isclose(abs(patch.edge_out), abs(patch.edge_back))
    labels = []
    for tile, angle, axial in zip(patch.corner_tile, patch.angles, on_axis, strict=True):
        piece = {KITE: "kite", DART: "dart"}[patch.shapes[tile]]
        place = {72: "tip", 144: "base", 216: "notch"}[round(angle)] if axial else "side"
        labels.append(f"{piece} {place}")
    assert patch.stars(labels) == {necklace(star) for star in P2_STARS.values()}


def test_pinwheel_triangles_point_in_ever_more_directions():
    def directions(tiles):
        return len(set(np.angle(patch_of("pinwheel", tiles).edge_out ** 4, deg=True).round(2)))

    assert 4 < directions(80) < directions(LARGE)


def test_the_snub_hexagonal_tiling_has_no_mirror():
    patch = patch_of("3.3.3.3.6", 256)
    assert len(patch.tiling.neighbors(patch.tiling.center_tile)) == 18
    assert patch.without_image(lambda z: -z.conjugate()).mean() > 0.2


@pytest.mark.parametrize(("name", "part"), PARTS)
def test_a_large_board_has_the_known_mean_of_neighbors_and_ratio_of_shapes(name, part):
    patch, weights = patch_of(name, LARGE, patch=part), FACTS[name].shapes
    counts = np.diff(patch.tiling.adjacency[0])
    assert counts[patch.inner].mean() == pytest.approx(FACTS[name].neighbors, rel=0.015)
    if weights:
        shares = {shape: count / LARGE for shape, count in Counter(patch.shapes).items()}
        expected = {shape: weight / sum(weights.values()) for shape, weight in weights.items()}
        assert shares == pytest.approx(expected, abs=0.012)


@pytest.mark.parametrize("name", [name for name in FACTS if FACTS[name].shapes])
def test_tiles_of_a_kind_are_congruent(name):
    patch = patch_of(name, 1001)
    kinds, names = patch.tiling.kinds, patch.tiling.kind_names
    assert len(set(names)) == len(names)
    assert set(kinds.tolist()) == set(range(len(names)))
    for kind in range(len(names)):
        tiles = np.flatnonzero(kinds == kind)
        assert len({patch.shapes[tile] for tile in tiles}) == 1
        assert np.ptp(shapely.area(patch.polygons[tiles])) < 1e-9
        assert np.ptp(shapely.length(patch.polygons[tiles])) < 1e-9


@pytest.mark.parametrize(
    ("name", "shapes"),
    [("p3", {"fat": rhomb(72), "thin": rhomb(36)}), ("p2", {"kite": KITE, "dart": DART})],
)
def test_penrose_kinds_bear_their_usual_names(name, shapes):
    patch = patch_of(name, 80)
    assert [shapes[patch.tiling.kind_names[kind]] for kind in patch.tiling.kinds] == patch.shapes


@pytest.mark.parametrize("name", FACTS)
def test_mine_counts_give_a_clue_as_many_mines_as_the_classic_game(name):
    facts = FACTS[name]
    assert patch_of(name, 480).tiling.mines_for("expert") == facts.expert_mines
    for tiles in (80, 256, 1001):
        for level, (_, density) in LEVELS.items():
            exact = tiles * density * 8 / ((facts.neighbors + 1) / facts.mine_step - 1)
            mines = patch_of(name, tiles).tiling.mines_for(level)
            assert abs(mines - exact) <= facts.mine_step / 2
            assert mines % facts.mine_step == 0


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 2**64 - 1])
@pytest.mark.parametrize("tiles", [80, 480, 3000])
def test_voronoi_cells_are_convex_and_no_edge_is_too_short_to_see(seed, tiles):
    patch = patch_of("voronoi", tiles, seed)
    lengths = abs(patch.edge_out)
    assert lengths.min() >= lengths.mean() / 10
    assert patch.angles.max() < 180


@pytest.mark.parametrize("tiles", [30, 80, 256, 480])
def test_every_voronoi_seed_gives_a_board(tiles):
    assert {len(Tiling("voronoi", tiles, seed=seed)) for seed in range(100)} == {tiles}


def test_voronoi_looks_random():
    patch = patch_of("voronoi", 1001)
    assert (np.bincount(patch.corner_tile) == 6).mean() < 0.75
    assert shapely.area(patch.polygons).std() > 0.08


def test_voronoi_follows_its_seed():
    one, again, other = (Tiling("voronoi", 80, seed=seed) for seed in (5, 5, 6))
    assert one.seed == 5
    assert one == again != other
    assert np.array_equal(one.vertices, again.vertices)
    assert not np.array_equal(one.edge_index, other.edge_index)


def test_voronoi_without_a_seed_draws_one_and_tells_it():
    fresh = Tiling("voronoi", 80)
    assert fresh.seed != Tiling("voronoi", 80).seed
    assert np.array_equal(fresh.vertices, Tiling("voronoi", 80, seed=fresh.seed).vertices)


@pytest.mark.parametrize("name", [name for name in FACTS if name != "voronoi"])
def test_other_tilings_ignore_the_seed(name):
    one, other = Tiling(name, 80, seed=1), Tiling(name, 80, seed=2)
    assert one == other == Tiling(name, 80)
    assert np.array_equal(one.vertices, other.vertices)
