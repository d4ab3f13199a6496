"""The hat and the spectre have the published shapes, in the published proportions."""

import numpy as np
import pytest
import shapely
from penrose import Tiling

from tilings.facts import FACTS, PHI
from tilings.measure import patch_of

LARGE = 6000
ROOT3 = np.sqrt(3)

# Tile(a, b), counter-clockwise: the angle at each corner, and the edge that leaves it.
ANGLES = np.array([90, 240, 90, 240, 90, 120, 180, 120, 270, 120, 90, 120, 270, 120])
IS_B = np.array([edge == "b" for edge in "aabbaaaabbaabb"])
B_OVER_A = {"hat": ROOT3, "spectre": 1}


every_part = pytest.mark.parametrize("part", [0, 1, 2**64 - 1])


def copies_of_the_tile(name, part, mirrored):
    """A mask of the tiles that are Tile(a, b), or its mirror image, from some corner on."""
    patch = patch_of(name, LARGE, patch=part)
    angles, lengths = patch.angles.reshape(LARGE, 14), abs(patch.edge_out).reshape(LARGE, 14)
    if mirrored:
        angles, lengths = angles[:, ::-1], abs(patch.edge_back).reshape(LARGE, 14)[:, ::-1]
    found = np.stack([angles, lengths / lengths.min()])
    wanted = np.stack([ANGLES, np.where(IS_B, B_OVER_A[name], 1)])[:, None]
    fits = [np.isclose(found, np.roll(wanted, start, -1)).all((0, 2)) for start in range(14)]
    return np.any(fits, axis=0)


def of_kind(tiling, kind):
    return tiling.kinds == tiling.kind_names.index(kind)


@every_part
def test_hats_have_the_published_shape_and_their_kind_tells_which_are_reflected(part):
    tiling = patch_of("hat", LARGE, patch=part).tiling
    assert np.array_equal(copies_of_the_tile("hat", part, False), of_kind(tiling, "hat"))
    assert np.array_equal(copies_of_the_tile("hat", part, True), of_kind(tiling, "reflected"))


@every_part
def test_every_spectre_has_the_published_shape_and_none_is_reflected(part):
    # Which hand counts as the original is a convention. What matters is that only one occurs.
    center, here = (
        [copies_of_the_tile("spectre", it, mirrored).sum() for mirrored in (False, True)]
        for it in (0, part)
    )
    assert here == center
    assert set(here) == {0, LARGE}


def test_turned_spectres_are_an_odd_multiple_of_30_degrees_from_the_rest():
    patch = patch_of("spectre", LARGE)
    long_sides = patch.edge_out[np.isclose(patch.angles, 180)]
    turned = of_kind(patch.tiling, "turned")
    assert np.allclose((long_sides / long_sides[~turned][0]) ** 6, np.where(turned, -1, 1))


@pytest.mark.parametrize(
    ("name", "kind", "one_in"),
    [("hat", "reflected", PHI**4 + 1), ("spectre", "turned", 5 + np.sqrt(15))],
)
@every_part
def test_the_rare_kind_has_its_known_share(name, kind, one_in, part):
    assert 1 / of_kind(Tiling(name, 50_000, patch=part), kind).mean() == pytest.approx(
        one_in, rel=0.005
    )


@pytest.mark.parametrize("name", B_OVER_A)
def test_every_tile_has_unit_area(name):
    assert np.allclose(shapely.area(patch_of(name, 80).polygons), 1)


@pytest.mark.parametrize("name", B_OVER_A)
def test_mean_neighbors_closely_enough_to_tell_the_two_apart(name):
    tiling = Tiling(name, 50_000)
    radius = np.hypot(*tiling.centers.T)
    counts = np.diff(tiling.adjacency[0])[radius < 0.95 * radius.max()]
    assert counts.mean() == pytest.approx(FACTS[name].neighbors, abs=0.015)
