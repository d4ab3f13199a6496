"""`Tiling.from_polygons`, checked against shapely."""

import pickle
import re

import numpy as np
import pytest
import shapely
from penrose import Tiling

from .shapes import PLACES, SHAPES, box, bricks, exported, moved, neighbors, squares, touching

every_shape = pytest.mark.parametrize("name", SHAPES)


@every_shape
@pytest.mark.parametrize(("scale", "offset"), PLACES)
def test_neighbors_are_the_tiles_that_touch_at_any_scale(name, scale, offset):
    polygons = moved(SHAPES[name], scale, offset)
    assert neighbors(Tiling.from_polygons(polygons)) == touching(SHAPES[name])


@every_shape
def test_direction_first_corner_and_closing_make_no_difference(name):
    rng, varied = np.random.default_rng(0), []
    for polygon in SHAPES[name]:
        ring = np.roll(polygon, rng.integers(9), axis=0)[:: rng.choice([1, -1])].tolist()
        varied.append(ring + ring[: rng.integers(2)])
    tiling = Tiling.from_polygons(varied)
    assert neighbors(tiling) == touching(SHAPES[name])
    for given, kept, center in zip(varied, exported(tiling), tiling.centers, strict=True):
        given, shape = shapely.Polygon(given), shapely.Polygon(kept)
        assert shape.exterior.is_ccw and kept[0] != kept[-1]
        # Beside the point where two coins touch, more corners are within the tolerance.
        assert shapely.hausdorff_distance(given, shape) < (0.005 if name == "coins" else 1e-9)
        assert given.exterior.distance(shapely.Point(center)) > 0.2 * given.area**0.5
        assert given.contains(shapely.Point(center))


def without_straight_corners(polygon):
    points = np.array(polygon) @ [1, 1j]
    turns = np.angle((np.roll(points, -1) - points) / (points - np.roll(points, 1)))
    return np.array(polygon)[abs(turns) > 1e-6].tolist()


@pytest.mark.parametrize("stripped", [False, True])
@pytest.mark.parametrize("name", ["p2", "pinwheel"])
def test_rounded_exports_keep_their_neighbors(name, stripped):
    original = Tiling(name, 1000)
    polygons = exported(original)
    if stripped:
        polygons = list(map(without_straight_corners, polygons))
        assert set(map(len, polygons)) == {4 if name == "p2" else 3}
    assert neighbors(Tiling.from_polygons(moved(polygons, 40, 0, 3))) == neighbors(original)


@pytest.mark.parametrize("degrees", [1, 17, 45, 80])
def test_a_turned_and_rounded_wall_keeps_its_neighbors(degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turned = np.array(bricks()) @ [[cos, sin], [-sin, cos]]
    assert neighbors(Tiling.from_polygons(moved(turned, 10, 500, 3))) == touching(bricks())


def test_the_tolerance_decides_whether_a_gap_is_closed():
    polygons = [box(0, 0), box(1.1, 0)]
    assert Tiling.from_polygons(polygons, tolerance=0.15).neighbors(0).tolist() == [1]
    for tolerance in (None, 0.05):
        with pytest.raises(ValueError, match="polygon 1"):
            Tiling.from_polygons(polygons, tolerance=tolerance)


@every_shape
def test_it_pickles_and_compares_by_value(name):
    tiling = Tiling.from_polygons(moved(SHAPES[name], 40, 7, 4))
    copy = pickle.loads(pickle.dumps(tiling))
    assert (copy, hash(copy), copy.name) == (tiling, hash(tiling), "custom")
    assert exported(copy) == exported(tiling) and neighbors(copy) == neighbors(tiling)
    assert tiling != Tiling.from_polygons(moved(SHAPES[name], 41, 7, 4))


FAULTY = {
    "crossing": box(2.5, 2.5),
    "crossing with no corner inside": [[-1, 0.4], [4, 0.4], [4, 0.6], [-1, 0.6]],
    "contained": box(1.25, 1.25, 0.5, 0.5),
    "contained, sharing a corner": [[1, 1], [1.5, 1.2], [1.2, 1.5]],
    "half a tile": [[1, 1], [2, 1], [2, 2]],
    "inscribed": [[1.5, 1], [2, 1.5], [1.5, 2], [1, 1.5]],
    "covering": box(0, 0, 3, 3),
    "surrounding": box(-1, -1, 5, 5),
    "duplicate": box(1, 1),
    "reversed duplicate": box(1, 1)[::-1],
    "bow tie": [[3, 0], [4, 1], [4, 0], [3, 1]],
    "lopsided bow tie": [[3, 0], [6, 2], [6, 0], [3, 1]],
    "pinched": [[3, 0], [4, 1], [5, 0], [5, 2], [4, 1], [3, 2]],
    "wound twice": box(3, 0) * 2,
    "spike": [[3, 0], [4, 0], [5, 0], [4, 0], [4, 1], [3, 1]],
    "empty": [],
    "two points": [[3, 0], [4, 0]],
    "one point thrice": [[3, 0]] * 3,
    "flat": [[3, 0], [4, 0], [5, 0]],
    "nan": [[3, 0], [4, 0], [np.nan, 1]],
    "infinite": [[3, 0], [4, 0], [4, np.inf]],
    "beyond floats": [[3, 0], [4, 0], [4, 10**400]],
    "three coordinates": [[3, 0, 0], [4, 0, 0], [4, 1, 0]],
    "ragged": [[3, 0], [4], [4, 1]],
    "disconnected": box(5, 5),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_polygon_is_named(fault):
    with pytest.raises(ValueError, match=r"polygons? (\d+ and )?9\b"):
        Tiling.from_polygons([*squares(3, 3), FAULTY[fault]])


def test_a_tile_can_have_64_neighbors_and_no_more():
    assert len(Tiling.from_polygons([*squares(64, 1), box(0, 1, 64, 9)]).neighbors(64)) == 64
    with pytest.raises(ValueError, match=r"(polygon|tile) 65\b.*64"):
        Tiling.from_polygons([*squares(65, 1), box(0, 1, 65, 9)])


@pytest.mark.parametrize("polygons", [[], [box(0, 0)]])
def test_it_takes_two_polygons(polygons):
    with pytest.raises(ValueError, match=r"2|two"):
        Tiling.from_polygons(polygons)


def damaged(rng):
    """Moves are by half units, so that corners often land exactly on other corners and edges."""
    polygons = moved([squares(3, 3), bricks(2, 3), SHAPES["chairs"][:4]][rng.integers(3)])
    for _ in range(rng.integers(1, 3)):
        polygon, step = polygons[rng.integers(len(polygons))], rng.integers(-2, 3, 2) / 2
        corner = rng.integers(len(polygon))
        match rng.integers(5):
            case 0:
                polygon[corner] = (polygon[corner] + step).tolist()
            case 1:
                polygon.insert(corner, (polygon[corner] + step).tolist())
            case 2 if len(polygon) > 3:
                del polygon[corner]
            case 3:
                polygon[:] = (polygon + step).tolist()
            case _:
                polygons.append((polygon + 2 * step).tolist())
    return polygons


def is_a_tiling(polygons):
    shapes = np.array([shapely.Polygon(polygon) for polygon in polygons])
    if not shapely.is_valid(shapes).all():
        return False
    union = shapely.union_all(shapes)
    overlap = shapely.area(shapes).sum() - union.area
    return overlap < 1e-9 and union.buffer(1e-6).geom_type == "Polygon"


@pytest.mark.slow
def test_random_damage_is_refused_exactly_when_shapely_objects():
    rng, verdicts = np.random.default_rng(1), []
    for _ in range(800):
        polygons = damaged(rng)
        verdicts.append(is_a_tiling(polygons))
        try:
            tiling = Tiling.from_polygons(polygons)
        except ValueError as error:
            assert not verdicts[-1] and re.search(r"polygons? \d", str(error)), polygons
        else:
            assert verdicts[-1] and neighbors(tiling) == touching(polygons), polygons
    assert 50 < sum(verdicts) < 750


def test_wild_coordinates_and_tolerances_never_panic():
    rng, refused = np.random.default_rng(2), 0
    wild = [0, 5e-324, 1e-300, 1e-9, 1e-3, 0.3, 1e9, 1e300, 1.7e308]
    for _ in range(600):
        polygons = np.array(bricks(3, 3), float)
        spots = rng.integers(polygons.size, size=rng.integers(1, 4))
        polygons.flat[spots] = rng.choice(wild, len(spots)) * rng.choice([1, -1], len(spots))
        try:
            tiling = Tiling.from_polygons(polygons, tolerance=rng.choice([None] * 9 + wild))
        except ValueError:
            refused += 1
        else:
            assert np.isfinite(tiling.centers).all()
            assert pickle.loads(pickle.dumps(tiling)) == tiling
    assert 0 < refused < 600


def test_a_closing_point_may_miss_the_first_by_the_tolerance_given():
    left = [(0, 0), (1, 0), (1, 1), (0, 1), (0.001, -0.001)]
    tiling = Tiling.from_polygons([left, [(1, 0), (2, 0), (1, 1)]], tolerance=0.01)
    assert len(tiling.polygon(0)) == 4


def test_a_level_never_asks_for_more_mines_than_fit():
    squares = [[(x, 0), (x + 1, 0), (x + 1, 1), (x, 1)] for x in range(4)]
    assert Tiling.from_polygons(squares).mines_for("expert") == 1
