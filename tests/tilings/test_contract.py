"""What every built-in tiling promises at every size, in every shape and on every patch."""

import numpy as np
import pytest
import shapely
from cases import in_turn
from penrose import Tiling

from tilings.facts import APERIODIC, FACTS
from tilings.measure import EPSILON, Patch, owners, pairs, patch_of

WIDE = (2, 1)
PROPORTIONS = ((1, 1), (3, 2), (16, 9), WIDE, (3, 1), (1, 2))

# Each is a count of tiles, a shape and a patch.
CENTRAL = [
    *((tiles, "round", 0) for tiles in (30, 80, 333, 1001)),
    (81, WIDE, 0),
    (333, (3, 5), 0),
    (37, (8, 1), 0),
]
ELSEWHERE = [(30, "round", 1), (256, "round", 2**64 - 1), (81, (1, 3), 3), (480, WIDE, 4)]
BOARDS = [(name, *cutout) for name in FACTS for cutout in CENTRAL + ELSEWHERE * (name in APERIODIC)]

every_tiling = pytest.mark.parametrize("name", Tiling.names())


def assert_one_solid_piece(patch):
    # Tiles that hang by a corner would make a MultiPolygon, and a pinch point an interior ring.
    assert patch.outline.geom_type == "Polygon"
    assert not patch.outline.interiors
    assert shapely.area(patch.polygons).sum() == pytest.approx(patch.outline.area), "overlap"


def assert_mirrored(patch):
    on_the_mirror = (abs(patch.centroids.real) < EPSILON).any()
    unpaired = patch.without_image(lambda z: -z.conjugate()).sum()
    assert unpaired == (0 if on_the_mirror else len(patch.tiling) % 2)


def assert_neighbors_are_the_tiles_that_touch(patch):
    indptr, indices = patch.tiling.adjacency
    touching = {(a, b) for a, b in patch.touching(patch.polygons) if a != b}
    assert pairs(owners(indptr), indices) == touching
    assert len(indices) == len(touching)


def assert_a_vertex_is_a_corner_of_every_tile_it_touches(patch):
    vertices = patch.tiling.vertices
    corners = pairs(patch.corner_vertex, patch.corner_tile)
    assert patch.touching(shapely.points(vertices)) == corners
    assert len(corners) == len(patch.corner_vertex)
    assert len(set(patch.corner_vertex.tolist())) == len(vertices)


def assert_numbered_in_reading_order(patch):
    if patch.tiling.name == "voronoi":  # by their sites, which lie somewhere within them
        _, bottoms, _, tops = shapely.bounds(patch.polygons).T
        assert (bottoms[1:] < np.minimum.accumulate(tops)[:-1]).all()
        return
    corners = patch.tiling.vertices[patch.corner_vertex]
    middles = [np.bincount(patch.corner_tile, axis) for axis in corners.T]
    right, up = np.diff(middles / np.bincount(patch.corner_tile))
    assert (np.where(abs(up) < 1e-9, right, -up) > 0).all()


def assert_the_center_tile_is_nearest_the_origin(patch):
    tile = patch.tiling.center_tile
    radius = np.hypot(*patch.tiling.centers.T)
    covers_origin = patch.polygons[tile].distance(shapely.Point(0, 0)) < EPSILON
    assert covers_origin or radius[tile] < radius.min() + EPSILON


def test_every_tiling_has_its_facts():
    assert sorted(Tiling.names()) == sorted(FACTS)


@pytest.mark.parametrize(("name", "tiles", "shape", "number"), BOARDS, ids=str)
def test_a_board_keeps_the_contract(name, tiles, shape, number):
    patch = Patch(Tiling(name, tiles, seed=1, shape=shape, patch=number))
    assert len(patch.tiling) == len(patch.polygons) == tiles
    assert shapely.is_valid(patch.polygons).all()
    assert shapely.is_ccw(shapely.get_exterior_ring(patch.polygons)).all()
    assert_one_solid_piece(patch)
    assert_neighbors_are_the_tiles_that_touch(patch)
    assert_a_vertex_is_a_corner_of_every_tile_it_touches(patch)
    assert_numbered_in_reading_order(patch)
    assert_the_center_tile_is_nearest_the_origin(patch)
    if FACTS[name].mirror and number == 0:
        assert_mirrored(patch)
    if tiles >= 256:
        outline = patch.outline
        assert outline.area / tiles == pytest.approx(1, abs=0.15)
        assert outline.centroid.distance(shapely.Point(0, 0)) < 1
        if shape == "round":
            assert outline.area > 0.7 * np.pi * shapely.minimum_bounding_radius(outline) ** 2


@every_tiling
def test_a_rectangle_fills_a_box_of_about_its_proportions(name):
    for shape, number in in_turn(PROPORTIONS, (0, 1, 2) if name in APERIODIC else (0,)):
        patch = Patch(Tiling(name, 480, seed=1, shape=shape, patch=number))
        width, height = np.ptp(patch.tiling.vertices, axis=0)
        assert shapely.area(patch.polygons).sum() > 0.8 * width * height
        assert 1 / 1.2 < (width / height) / (shape[0] / shape[1]) < 1.2


@pytest.mark.parametrize("name", [name for name in FACTS if FACTS[name].mirror])
def test_an_odd_rectangle_leaves_a_tile_unpaired_only_where_the_round_board_does(name):
    round_board, wide = (patch_of(name, 81, shape=shape) for shape in ("round", WIDE))
    unpaired = [it.without_image(lambda z: -z.conjugate()).sum() for it in (round_board, wide)]
    assert unpaired[1] <= unpaired[0]


@pytest.mark.parametrize("name", [name for name in FACTS if FACTS[name].turns > 1])
def test_turning_the_board_changes_only_a_few_rim_tiles(name):
    patch, turns = patch_of(name, 333), FACTS[name].turns
    strays = patch.without_image(lambda z: z * np.exp(2j * np.pi / turns))
    assert shapely.dwithin(patch.polygons[strays], patch.outline.exterior, EPSILON).all()
    # An orbit under turns and mirrors has up to 2 × turns tiles, and the count can split one.
    assert strays.sum() <= 2 * turns


@every_tiling
@pytest.mark.parametrize(("shape", "step"), [("round", 7), (WIDE, 11)], ids=str)
def test_no_small_size_defeats_the_cut(name, shape, step):
    for tiles in range(31, 80, step):
        patch = Patch(Tiling(name, tiles, seed=tiles, shape=shape))
        assert len(patch.tiling) == tiles
        assert_one_solid_piece(patch)
        if FACTS[name].mirror:
            assert_mirrored(patch)


@every_tiling
def test_clues_sit_well_inside_their_tiles(name):
    patch = patch_of(name, 80)
    centers = shapely.points(patch.tiling.centers)
    assert shapely.contains(patch.polygons, centers).all()
    room = shapely.distance(centers, shapely.boundary(patch.polygons))
    most_room = shapely.length(shapely.maximum_inscribed_circle(patch.polygons, 0.01))
    assert (room > 0.7 * most_room).all()
