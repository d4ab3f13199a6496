"""Maps as tilings, from files and from objects with `__geo_interface__`."""

import json
import math
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import shapely
from penrose import Tiling
from penrose._cli import main
from shapely import affinity, box
from shapely.geometry import MultiPolygon, Point, Polygon, mapping

from .maps import collection, counties, intersecting, neighbor_lists, read
from .shapes import bricks

ROW = [box(x, 0, x + 1, 1) for x in range(3)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map.txt"


@pytest.mark.parametrize("seed", range(12))
def test_neighbors_are_shapelys(path, seed):
    geometries = counties(seed)
    assert not all(each.is_valid for each in geometries)
    tiling, warned = read(path, collection(geometries), tolerance=0)
    assert not warned and tiling.sources.tolist() == list(range(len(geometries)))
    assert neighbor_lists(tiling) == intersecting(geometries)
    assert neighbor_lists(Tiling.from_polygons(geometries, tolerance=0)) == neighbor_lists(tiling)
    assert neighbor_lists(read(path, collection(geometries))[0]) == neighbor_lists(tiling)


def test_what_is_left_out_is_named(path):
    line = {"type": "LineString", "coordinates": [[0, 0], [1, 1]]}
    nowhere = {"type": "Point", "coordinates": []}
    geometries = [box(9, 9, 10, 10), ROW[0], None, ROW[1], ROW[0].reverse(), line, nowhere, ROW[2]]
    names = ["Skye", "a", "Void", "b", "Twin", "Road", "Pin", "c", "Realm"]
    tiling, warned = read(path, collection([*geometries, box(0, 0, 3, 1)], names))
    assert tiling.sources.tolist() == [1, 3, 7] and tiling.sources.dtype == np.int64
    assert not tiling.sources.flags.writeable
    assert warned.splitlines() == [
        'left out 3 features with no area: feature 2 ("Void"), feature 5 ("Road"), '
        'feature 6 ("Pin")',
        'left out 1 feature as a duplicate: feature 4 ("Twin")',
        'left out 1 feature as covered by others: feature 8 ("Realm")',
        'left out 1 feature as an island, which does not touch the rest: feature 0 ("Skye")',
    ]


def test_a_command_prints_each_warning_as_a_line(path, capsys):
    path.write_text(json.dumps(collection([*ROW, box(5, 5, 6, 6)], [*"abc", "Île\n\x1b[2J"])))
    assert main(["render", "--polygons", str(path)]) == 0
    out, err = capsys.readouterr()
    assert out.count("<polygon") == 3 and err.startswith("penrose: warning: left out")
    assert "Île" in err and err.count("\n") == 1 and "\x1b" not in err


def test_an_enclave_in_a_lake_neighbors_only_the_nearest_shore():
    rings = [box(-r, -r, r, r) - box(1 - r, 1 - r, r - 1, r - 1) for r in (6, 4)]
    tiling = Tiling.from_polygons([*rings, box(-1, -1, 1, 1)])
    assert neighbor_lists(tiling) == [[1], [0, 2], [1]]


def test_a_hole_full_of_tiles_touches_only_those_on_its_shore():
    inner = [box(x, y, x + 1, y + 1) for x in range(3) for y in range(3)]
    geometries = [box(-1, -1, 4, 4) - box(0, 0, 3, 3), *inner]
    assert neighbor_lists(Tiling.from_polygons(geometries)) == intersecting(geometries)


def test_a_deep_overlap_is_an_error_that_names_both(path):
    with pytest.raises(ValueError, match=r'feature 1 \("b"\) overlaps feature 0 \("a"\)'):
        read(path, collection([ROW[0], box(0.5, 0, 1.5, 1)], "ab"))


@pytest.mark.parametrize(
    "content",
    [
        mapping(shapely.GeometryCollection([*ROW, Point(0, 0)])),
        mapping(MultiPolygon(ROW)),
        {"type": "Feature", "geometry": mapping(MultiPolygon(ROW))},
        collection(shapely.force_3d(ROW, 7)),
        collection([shapely.GeometryCollection([Point(0, 0), each]) for each in ROW]),
        collection(ROW, crs={"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::4269"}}),
        {"features": [mapping(each) for each in ROW], "bbox": None, "type": "FeatureCollection"},
    ],
)
def test_the_forms_that_real_files_take(path, content):
    assert read(path, content) == read(path, collection(ROW))


def extent(tiling):
    return np.ptp(tiling.vertices, axis=0)


def test_only_degrees_are_scaled(path):
    north = [affinity.translate(each, 10, 59.5) for each in ROW]
    assert extent(read(path, collection(north))[0]) == pytest.approx([1.5, 1])
    assert extent(Tiling.from_polygons(north)).tolist() == [3, 1]
    crs = {"type": "name", "properties": {"name": "EPSG:3857"}}
    assert extent(read(path, collection(north, crs=crs))[0]).tolist() == [3, 1]
    far = [affinity.translate(each, 5e5, 4e6) for each in ROW]
    assert extent(read(path, collection(far))[0]).tolist() == [3, 1]


@pytest.mark.parametrize(
    "edges", [[(178, 180), (-180, -179), (-179, -178)], [(178, 179), (179, -179), (-179, -178)]]
)
def test_a_map_may_span_the_antimeridian(path, edges):
    tiling, _ = read(path, collection([box(west, -18, east, -16) for west, east in edges]))
    assert neighbor_lists(tiling) == [[1], [0, 2], [1]]
    assert extent(tiling) == pytest.approx([4 * math.cos(math.radians(17)), 2])


def test_a_map_of_the_world_stays_whole(path):
    tiling, _ = read(path, collection([box(x, -60, x + 60, 60) for x in range(-180, 180, 60)]))
    assert extent(tiling).tolist() == [360, 120] and tiling.neighbors(0).tolist() == [1]


def test_a_long_coast_is_thinned_only_after_its_neighbors_are_known():
    turns = np.linspace(0, 2 * np.pi, 20_000, endpoint=False)
    coast = np.column_stack([np.cos(turns), np.sin(turns)]) * (10 + np.sin(9 * turns))[:, None]
    piers = [Polygon([point, *(1.5 * point + [(0.3, 0), (0, 0.3)])]) for point in coast[7::2222]]
    geometries = [Polygon(coast), *piers[:-1]]
    tiling = Tiling.from_polygons(geometries)
    assert neighbor_lists(tiling) == intersecting(geometries)
    assert len(tiling.polygon(0)) <= 1000
    assert (Polygon(tiling.polygon(0)) ^ geometries[0]).area < geometries[0].area / 1000


def test_tidy_geometries_give_the_tiling_of_their_points():
    polygons = [Polygon(each) for each in bricks()]
    plain = Tiling.from_polygons(bricks())
    frame = SimpleNamespace(__geo_interface__=collection(polygons))
    frame.__geo_interface__["features"][0]["properties"] = {"a": math.nan, "b": Path(), 3: 4}
    arrays = [{"type": "Polygon", "coordinates": np.array([each])} for each in bricks()]
    mixed = [*bricks()[:5], *polygons[5:]]
    for given in (polygons, iter(polygons), np.array(polygons), frame, arrays, mixed):
        assert Tiling.from_polygons(given) == plain
    assert plain.sources.tolist() == list(range(len(plain)))


def test_geometries_warn_where_plain_lists_are_refused():
    geometries = [*ROW, box(7, 7, 8, 8)]
    with pytest.warns(UserWarning, match="island.*polygon 3") as caught:
        assert len(Tiling.from_polygons(geometries)) == 3
    assert caught[0].filename == __file__
    with pytest.raises(ValueError, match="polygon 3 is not connected"):
        Tiling.from_polygons([each.exterior.coords for each in geometries])


def test_a_coordinate_that_is_no_number_is_refused():
    with pytest.raises(ValueError, match=r"polygon 1.*finite"):
        Tiling.from_polygons([ROW[0], Polygon([(1, 0), (math.inf, 0), (1, 1)])])


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ({"type": "Topology"}, "TopoJSON"),
        ("", "empty"),
        ("x,y\n1,2", "SVG, GeoJSON"),
        ({"polygons": []}, 'no "type"'),
        (collection([]), "there are none"),
        (collection([ROW[0], ROW[2]]), "only one.*tolerance.*1 feature as an island"),
        (
            collection([ROW[0], {"type": "Polygon", "coordinates": [[[1]]]}]),
            "feature 1: .*position",
        ),
        (collection([{"type": "Polygon", "coordinates": [[1, 2]]}]), "feature 0: .*position"),
        (collection([{"type": "Circle"}]), "feature 0: .*Circle"),
        (collection([ROW[0], box(1, 0, 1e99, 1)]), "feature 1 has the coordinate"),
        (collection([box(0, 1, 70, 2), *(box(x, 0, x + 1, 1) for x in range(70))]), "70 neighbors"),
        (json.dumps(collection(ROW))[:-9], "not valid JSON"),
        (json.dumps(collection(ROW)).replace("3.0", "NaN"), "feature 2: .*finite"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(path, content, named):
    with pytest.raises(ValueError, match=rf"map\.txt: .*{named}"):
        read(path, content)


def test_a_hair_thin_spike_does_not_cost_a_feature_its_area(path):
    rng = np.random.default_rng(1)
    for foot in rng.uniform((8, 4), (9, 6), (30, 2)):
        tip = foot + rng.uniform((1, -3), (3, -1))
        spiked = Polygon([(0, 0), (7, 0), (7, 5), foot + (tip - foot) / 10, tip, foot, (0, 10)])
        tiling, warned = read(path, collection([spiked, box(-9, 0, 0, 5), box(-9, 5, 0, 10)]))
        assert neighbor_lists(tiling) == [[1, 2], [0, 2], [0, 1]] and not warned


@pytest.mark.parametrize("west", [170, -30])
def test_a_feature_cut_at_the_antimeridian_is_whole(path, west):
    cut = MultiPolygon([box(175, 0, 180, 5), box(-180, 0, -177, 5)])
    tiling, warned = read(path, collection([box(west, 0, 175, 5), cut]))
    assert np.ptp(tiling.polygon(1), axis=0) == pytest.approx([8, 5], rel=0.01) and not warned


def test_both_halves_of_a_cut_feature_have_neighbors(path):
    cut = MultiPolygon([box(179, 0, 180, 1), box(-180, 0, -179.5, 1)])
    tiling, _ = read(path, collection([box(178, 0, 179, 1), cut, box(-179.5, 0, -178, 1)]))
    assert neighbor_lists(tiling) == [[1], [0, 2], [1]]


def test_a_further_ring_outside_the_first_is_a_part(path):
    rings = [box(-3, 0, -2.9, 0.1).exterior.coords[:], ROW[0].exterior.coords[:]]
    given = collection([{"type": "Polygon", "coordinates": rings}, *ROW[1:]])
    assert neighbor_lists(read(path, given)[0]) == [[1], [0, 2], [1]]


def test_an_island_does_not_stretch_the_map(path):
    mainland = [affinity.translate(each, 10, 59.5) for each in ROW]
    given = collection([*mainland, box(55, -21, 56, -20)])
    given["features"][3] |= {"id": 4711, "properties": {"a": math.nan, "b": -math.inf}}
    tiling, warned = read(path, given)
    assert extent(tiling) == pytest.approx([1.5, 1]) and 'feature 3 ("4711")' in warned


@pytest.mark.parametrize("code", [4258, 6365, 7843, 9782])
def test_degrees_are_scaled_under_any_code(path, code):
    north = [affinity.translate(each, 10, 59.5) for each in ROW]
    crs = {"type": "name", "properties": {"name": f"urn:ogc:def:crs:EPSG::{code}"}}
    assert extent(read(path, collection(north, crs=crs))[0]) == pytest.approx([1.5, 1])
