"""Welding never spoils valid polygons, however fine their details. Shapely is the judge."""

import pickle
import re

import numpy as np
import pytest
import shapely
from penrose import Tiling

from .drawings import combs, counties, needle, scales, shards, splinters, turned, wavy
from .shapes import box, bricks, exported, moved, neighbors, squares, touching


def shapes_of(polygons):
    return np.array([shapely.Polygon(polygon) for polygon in polygons])


def pairs(shapes, predicate, distance=None):
    found = shapely.STRtree(shapes).query(shapes, predicate, distance).T.tolist()
    return {(a, b) for a, b in found if a != b}


def check_welded(polygons, tolerance):
    """Returns the tiling, which is valid, has lost no contact, and is stored whole."""
    tiling = Tiling.from_polygons(polygons, tolerance=tolerance)
    welded = shapes_of(exported(tiling))
    assert shapely.is_valid(welded).all()
    assert pairs(welded, "intersects") == pairs(welded, "touches") == neighbors(tiling)
    assert neighbors(tiling) >= pairs(shapes_of(polygons), "intersects")
    copy = pickle.loads(pickle.dumps(tiling))
    assert exported(copy) == exported(tiling) and neighbors(copy) == neighbors(tiling)
    return tiling


DRAWINGS = {
    "needle": needle(1e-3),
    "slanted needle": turned(needle(1e-3), 0.4),
    "needle finer than noise": needle(1e-13),
    "scales": scales(4, 128),
    "dense scales": scales(3, 1000),
    "waves": wavy(3, 400),
    "combs": combs(2, 300),
}


@pytest.mark.parametrize("tolerance", [None, 0, 1e-4, 0.01, 0.1, 1e6])
@pytest.mark.parametrize("name", DRAWINGS)
def test_fine_details_are_accepted_at_any_tolerance(name, tolerance):
    assert neighbors(check_welded(DRAWINGS[name], tolerance)) == touching(DRAWINGS[name])


def test_many_tiles_may_have_many_corners():
    assert neighbors(Tiling.from_polygons(wavy(6, 960))) == touching(squares(6, 6))


@pytest.mark.slow
def test_thousands_of_long_slanted_tiles_are_accepted():
    strips = turned([box(0, y, 20_000, 1) for y in range(20_000)], 0.8)
    sources, targets = Tiling.from_polygons(strips).edge_index
    assert len(sources) == 2 * 19_999 and (abs(sources - targets) == 1).all()


@pytest.mark.parametrize("tolerance", [None, 0, 0.05])
@pytest.mark.parametrize("draw", [counties, shards, splinters])
def test_random_valid_drawings_are_accepted(draw, tolerance):
    rng = np.random.default_rng(3)
    for _ in range(25):
        polygons = draw(rng)
        found = neighbors(check_welded(polygons, tolerance))
        if tolerance == 0:
            assert found == touching(polygons)


def test_a_fine_detail_does_not_keep_gaps_elsewhere_from_closing():
    polygons = [*bricks(4, 4), *(np.add(each, [0, -2]) for each in needle(2e-3))]
    rounded = moved(turned(polygons, 0.3), decimals=4)
    assert neighbors(check_welded(rounded, 0.005)) == touching(polygons)


@pytest.mark.parametrize("depth", [0.02, 0.3])
@pytest.mark.parametrize("decimals", [None, 6])
def test_a_real_overlap_among_fine_details_is_the_one_named(depth, decimals):
    polygons = [*scales(4, 128), box(20, 0), box(21 - depth, 0.25, 1, 0.5)]
    with pytest.raises(ValueError, match="polygon 17 overlaps polygon 16 "):
        Tiling.from_polygons(moved(turned(polygons, 0.3), decimals=decimals))


@pytest.mark.slow
def test_the_polygons_said_to_overlap_do():
    rng = np.random.default_rng(4)
    for _ in range(100):
        polygons = counties(rng)
        largest = max(shapes_of(polygons), key=shapely.area)
        inside = np.array(largest.representative_point().coords)
        stray = inside + np.array([[-1, -1], [1, -1], [0, 1]]) * rng.uniform(0.01, 0.3)
        polygons.insert(rng.integers(len(polygons)), stray)
        with pytest.raises(ValueError, match="overlaps") as refusal:
            Tiling.from_polygons(polygons)
        a, b = shapes_of(polygons)[list(map(int, re.findall(r"polygon (\d+)", str(refusal.value))))]
        assert (a & b).area > 0


def test_a_long_outline_is_refused_exactly_when_shapely_finds_it_invalid():
    rng, verdicts = np.random.default_rng(5), []
    for _ in range(400):
        ring = np.rint(8 * wavy(1, 24)[0])
        ring[rng.integers(len(ring))] += rng.integers(-2, 3, 2)
        ring[rng.integers(len(ring))] = rng.integers(9, size=2)
        x, y = max(ring.tolist())
        polygons = [ring, [[x, y], [x + 5, y], [x + 5, y + 5]]]
        verdicts.append(shapely.Polygon(ring).is_valid)
        if verdicts[-1]:
            check_welded(polygons, None)
        else:
            with pytest.raises(ValueError, match=r"polygon 0 .*crosses itself"):
                Tiling.from_polygons(polygons)
    assert 40 < sum(verdicts) < 360
