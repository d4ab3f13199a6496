"""Patches other than 0 are other parts of the plane."""

from itertools import pairwise

import numpy as np
import pytest
import shapely
from penrose import Tiling, deal

from tilings.facts import APERIODIC, FACTS
from tilings.measure import Patch, patch_of

every_aperiodic = pytest.mark.parametrize("name", APERIODIC)


def distances(tiling):
    """From the mean of the vertices to each of them. No turn, shift or mirror changes these."""
    return np.sort(np.hypot(*(tiling.vertices - tiling.vertices.mean(axis=0)).T))


def count_unlike(tilings):
    """How many differ beyond doubt from all before them, even when turned or mirrored."""
    seen = []
    for one in map(distances, tilings):
        if not any(len(one) == len(other) and abs(one - other).max() < 1e-6 for other in seen):
            seen.append(one)
    return len(seen)


def corner_sets(tiling):
    indptr, indices = tiling.corners
    # The offset keeps round coordinates away from ties.
    spots = np.floor(tiling.vertices * 1000 + 0.4142).astype(int)[indices].tolist()
    return {frozenset(map(tuple, spots[a:b])) for a, b in pairwise(indptr)}


@every_aperiodic
def test_nearly_all_patches_differ_however_they_are_turned(name):
    assert count_unlike(Tiling(name, 256, seed=1, patch=n) for n in range(1, 201)) >= 190


@pytest.mark.parametrize("name", [name for name in APERIODIC if FACTS[name].mirror])
def test_a_patch_has_neither_the_mirror_nor_the_rotation(name):
    patch = patch_of(name, 480, patch=1)
    assert patch.without_image(lambda z: -z.conjugate()).all()
    assert patch.without_image(lambda z: z * np.exp(2j * np.pi / FACTS[name].turns)).all()


@pytest.mark.parametrize("name", [name for name in APERIODIC if name != "voronoi"])
def test_a_patch_is_the_same_place_at_every_size_and_shape(name):
    large = corner_sets(Tiling(name, 1500, patch=9))
    assert corner_sets(Tiling(name, 80, patch=9)) < large
    assert corner_sets(Tiling(name, 256, shape=(2, 1), patch=9)) < large


def test_a_voronoi_patch_follows_both_its_seed_and_its_number():
    pairs = [(seed, patch) for seed in range(4) for patch in range(4)]
    assert count_unlike(Tiling("voronoi", 80, seed=s, patch=p) for s, p in pairs) == len(pairs)


@pytest.mark.parametrize("name", [name for name in APERIODIC if name != "voronoi"])
def test_hardly_a_tile_of_a_round_patch_sticks_out(name):
    spikes = 0
    for number in range(1, 11):
        patch = Patch(Tiling(name, 256, patch=number))
        rim = patch.outline.exterior.buffer(1e-6)
        outlines = shapely.boundary(patch.polygons[patch.tree.query(rim, "intersects")])
        bare = shapely.length(shapely.intersection(outlines, rim)) / shapely.length(outlines)
        spikes += (bare > 2 / 3).sum()
    assert spikes <= 3


@pytest.mark.parametrize("name", FACTS)
def test_every_preset_can_be_dealt_on_a_wide_board(name):
    for level, tiles in ("beginner", 80), ("intermediate", 256), ("expert", 480):
        for patch in (0, 1) if name in APERIODIC else (0,):
            tiling = Tiling(name, tiles, seed=1, shape=(2, 1), patch=patch)
            assert deal(tiling, tiling.mines_for(level), seed=1).no_guess
