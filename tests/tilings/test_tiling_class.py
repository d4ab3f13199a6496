"""`Tiling` as a Python object, and the classic grid."""

import contextlib
import pickle
from itertools import product

import numpy as np
import pytest
import shapely
from penrose import Tiling
from penrose._tiling import CATALOG

from tilings.facts import LEVELS
from tilings.measure import Patch, owners, pairs

samples = pytest.mark.parametrize(
    "make",
    [lambda: Tiling("p2", 80), lambda: Tiling("voronoi", 37, seed=9), lambda: Tiling.grid(7, 3)],
    ids=["p2", "voronoi", "grid"],
)


def arrays_of(tiling):
    whole = [tiling.centers, tiling.kinds, tiling.vertices, tiling.edge_index]
    return [*whole, *tiling.corners, *tiling.adjacency, tiling.polygon(3), tiling.neighbors(3)]


def assert_same_arrays(one, other):
    for mine, theirs in zip(arrays_of(one), arrays_of(other), strict=True):
        np.testing.assert_array_equal(mine, theirs, strict=True)


def test_name_size_and_repr():
    tiling = Tiling("p3")
    assert (tiling.name, len(tiling)) == ("p3", 256)
    assert "p3" in repr(tiling)
    assert "256" in repr(tiling)


@samples
def test_all_the_accessors_tell_one_story(make):
    tiling = make()
    (corner_at, corners), (neighbor_at, neighbors) = tiling.corners, tiling.adjacency
    for tile in range(len(tiling)):
        own_corners = corners[corner_at[tile] : corner_at[tile + 1]]
        assert np.array_equal(tiling.polygon(tile), tiling.vertices[own_corners])
        own_neighbors = neighbors[neighbor_at[tile] : neighbor_at[tile + 1]]
        assert tiling.neighbors(tile).tolist() == sorted(own_neighbors)
    assert tiling.edge_index.shape == (2, len(neighbors))
    assert pairs(*tiling.edge_index) == pairs(owners(neighbor_at), neighbors)
    assert tiling.edge_index.dtype == np.int64
    assert tiling.centers.dtype == tiling.vertices.dtype == tiling.polygon(0).dtype == np.float64
    assert tiling.centers.shape == (len(tiling), 2)
    assert tiling.kinds.shape == (len(tiling),)
    assert tiling.kinds.max() < len(tiling.kind_names)


@samples
def test_a_pickled_tiling_is_equal_to_the_original(make):
    tiling = make()
    copy = pickle.loads(pickle.dumps(tiling))
    assert copy == tiling == make()
    assert hash(copy) == hash(tiling)
    assert_same_arrays(copy, tiling)


def test_different_tilings_are_unequal():
    things = [Tiling("p3", 80), Tiling("p3", 81), Tiling("p2", 80), "p3", None]
    things += [Tiling.grid(8, 10), Tiling.grid(10, 8), Tiling("4.4.4.4", 80)]
    assert [things.count(thing) for thing in things] == [1] * len(things)


@samples
def test_writing_to_an_array_cannot_corrupt_the_tiling(make):
    tiling = make()
    for array in arrays_of(tiling):
        with contextlib.suppress(ValueError):
            array += 1
    assert_same_arrays(tiling, make())


def test_the_neighbors_outlive_their_tiling():
    indptr, indices = Tiling("p3", 50_000).adjacency
    assert indptr.dtype == indices.dtype == np.int32
    copies = indptr.copy(), indices.copy()
    Tiling("p2", 50_000)  # This would take over the memory, if that had been freed.
    assert np.array_equal(indptr, copies[0]) and np.array_equal(indices, copies[1])
    assert np.array_equal(indices, Tiling("p3", 50_000).adjacency[1])


def test_numpy_integers_are_integers():
    tiling = Tiling("voronoi", np.int16(80), seed=np.uint64(3))
    assert tiling == Tiling("voronoi", 80, seed=3)
    assert np.array_equal(tiling.neighbors(np.uint8(5)), tiling.neighbors(5))
    assert len(Tiling.grid(np.uint8(20), np.uint8(20))) == 400


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Tiling("pinweel"), ValueError, "pinweel.*pinwheel"),
        (lambda: Tiling(3), TypeError, "3"),
        (lambda: Tiling("p3", 29), ValueError, "30.*29|29.*30"),
        (lambda: Tiling("p3", -5), ValueError, "-5"),
        (lambda: Tiling("p3", 2_000_001), ValueError, "2,?000,?000"),
        (lambda: Tiling("p3", 10**30), ValueError, "2,?000,?000"),
        (lambda: Tiling("p3", 80.5), TypeError, "80.5"),
        (lambda: Tiling("voronoi", seed=-1), ValueError, "seed.*-1"),
        (lambda: Tiling("voronoi", seed=2**64), ValueError, "seed"),
        (lambda: Tiling.grid(1, 9), ValueError, "1"),
        (lambda: Tiling.grid(9, -3), ValueError, "-3"),
        (lambda: Tiling.grid(2000, 1001), ValueError, "2,?000,?000"),
        (lambda: Tiling.grid(2**32, 2**32), ValueError, "000,?000"),
        (lambda: Tiling("p3", 80).polygon(80), IndexError, "80"),
        (lambda: Tiling("p3", 80).neighbors(2**70), IndexError, "79"),
        (lambda: Tiling("p3", 80).neighbors(1.0), TypeError, "1.0"),
        (lambda: Tiling("p3", 80).mines_for("exprt"), ValueError, "exprt.*expert"),
    ],
)
def test_bad_arguments_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(("width", "height"), [(2, 2), (2, 9), (9, 9), (30, 16)])
def test_a_grid_is_numbered_like_a_page(width, height):
    grid = Tiling.grid(width, height)
    assert (grid.name, len(grid)) == ("grid", width * height)
    cells = list(product(range(height), range(width)))
    for tile, (y, x) in enumerate(cells):
        around = [i for i, (v, u) in enumerate(cells) if max(abs(u - x), abs(v - y)) == 1]
        assert grid.neighbors(tile).tolist() == around
    assert np.allclose(grid.centers - grid.centers[0], [(x, -y) for y, x in cells])

    patch = Patch(grid)
    assert np.allclose(patch.angles, 90)
    assert np.allclose(shapely.area(patch.polygons), 1)
    assert patch.polygons[grid.center_tile].distance(patch.outline.centroid) < 1e-9


def test_square_boards_have_the_classic_mine_counts():
    grids = [Tiling.grid(9, 9), Tiling.grid(16, 16), Tiling.grid(30, 16)]
    disks = [Tiling("4.4.4.4", tiles) for tiles, _ in LEVELS.values()]
    for boards in (grids, disks):
        assert list(map(Tiling.mines_for, boards, LEVELS)) == [10, 40, 99]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("penrose", '"p3" or "p3-tenfold" or "p2"'),
        ("Penrose tiling", '"p3".*'),
        ("hexagon", '"6.6.6"'),
        ("square", '"4.4.4.4"'),
        ("kites", '"p2"'),
        ("monotile", '"hat" or "spectre"'),
        ("specter", '"spectre"'),
    ],
)
def test_a_wrong_name_leads_to_the_right_ones(typed, meant):
    with pytest.raises(ValueError, match=f"did you mean {meant}[?]"):
        Tiling(typed)


def test_every_title_leads_to_its_name():
    for entry in map(CATALOG.get, Tiling.names()):
        with pytest.raises(ValueError, match=f'did you mean "{entry.name}"[?]'):
            Tiling(entry.title)
