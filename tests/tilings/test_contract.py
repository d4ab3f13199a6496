"""What every built-in tiling promises at every size."""

import numpy as np
import pytest
import shapely
from penrose import Tiling

from tilings.facts import FACTS
from tilings.measure import EPSILON, Patch, owners, pairs, patch_of

SIZES = (30, 37, 80, 256, 333, 480, 1001)

every_tiling = pytest.mark.parametrize("name", Tiling.names())
every_size = pytest.mark.parametrize("tiles", SIZES)


def assert_one_solid_piece(patch):
    # Tiles that hang by a corner would make a MultiPolygon, and a pinch point an interior ring.
    assert patch.outline.geom_type == "Polygon"
    assert not patch.outline.interiors
    assert shapely.area(patch.polygons).sum() == pytest.approx(patch.outline.area), "overlap"


def assert_mirrored(patch):
    on_the_mirror = (abs(patch.centroids.real) < EPSILON).any()
    unpaired = patch.without_image(lambda z: -z.conjugate()).sum()
    assert unpaired == (0 if on_the_mirror else len(patch.tiling) % 2)


def test_every_tiling_has_its_facts():
    assert sorted(Tiling.names()) == sorted(FACTS)


@every_tiling
@every_size
def test_the_board_is_one_solid_piece_of_the_size_asked_for(name, tiles):
    patch = patch_of(name, tiles)
    assert len(patch.tiling) == len(patch.polygons) == tiles
    assert shapely.is_valid(patch.polygons).all()
    assert shapely.is_ccw(shapely.get_exterior_ring(patch.polygons)).all()
    assert_one_solid_piece(patch)


@every_tiling
@every_size
def test_neighbors_are_exactly_the_tiles_that_touch(name, tiles):
    patch = patch_of(name, tiles)
    indptr, indices = patch.tiling.adjacency
    touching = {(a, b) for a, b in patch.touching(patch.polygons) if a != b}
    assert pairs(owners(indptr), indices) == touching
    assert len(indices) == len(touching)


@every_tiling
@every_size
def test_a_vertex_is_a_corner_of_every_tile_it_touches(name, tiles):
    patch = patch_of(name, tiles)
    vertices = patch.tiling.vertices
    corners = pairs(patch.corner_vertex, patch.corner_tile)
    assert patch.touching(shapely.points(vertices)) == corners
    assert len(corners) == len(patch.corner_vertex)
    assert len(set(patch.corner_vertex.tolist())) == len(vertices)


@every_tiling
@pytest.mark.parametrize("tiles", [size for size in SIZES if size >= 256])
def test_the_board_is_round_and_tiles_have_unit_area(name, tiles):
    outline = patch_of(name, tiles).outline
    assert outline.area > 0.7 * np.pi * shapely.minimum_bounding_radius(outline) ** 2
    assert outline.area / tiles == pytest.approx(1, abs=0.15)
    assert outline.centroid.distance(shapely.Point(0, 0)) < 1


@pytest.mark.parametrize("name", [name for name in FACTS if FACTS[name].mirror])
@every_size
def test_the_board_is_its_own_mirror_image(name, tiles):
    assert_mirrored(patch_of(name, tiles))


@pytest.mark.parametrize("name", [name for name in FACTS if FACTS[name].turns > 1])
@pytest.mark.parametrize("tiles", [256, 333, 480])
def test_turning_the_board_changes_only_a_few_rim_tiles(name, tiles):
    patch, turns = patch_of(name, tiles), FACTS[name].turns
    strays = patch.without_image(lambda z: z * np.exp(2j * np.pi / turns))
    assert shapely.dwithin(patch.polygons[strays], patch.outline.exterior, EPSILON).all()
    # An orbit under turns and mirrors has up to 2 × turns tiles, and the count can split one.
    assert strays.sum() <= 2 * turns


@every_tiling
def test_no_small_size_defeats_the_cut(name):
    for tiles in range(31, 80, 3):
        patch = Patch(Tiling(name, tiles, seed=tiles))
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


@every_tiling
@every_size
def test_the_center_tile_is_nearest_the_origin(name, tiles):
    patch = patch_of(name, tiles)
    tile = patch.tiling.center_tile
    radius = np.hypot(*patch.tiling.centers.T)
    covers_origin = patch.polygons[tile].distance(shapely.Point(0, 0)) < EPSILON
    assert covers_origin or radius[tile] < radius.min() + EPSILON
