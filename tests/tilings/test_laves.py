"""The Laves tilings are the duals of the Archimedean ones."""

from collections import Counter

import numpy as np
import pytest
import shapely
from penrose._tiling import measure

from tilings.facts import FACTS
from tilings.measure import EPSILON, necklace, patch_of

DUAL_OF = {
    "cairo": "3.3.4.3.4",
    "prismatic": "3.3.3.4.4",
    "floret": "3.3.3.3.6",
    "deltoidal": "3.4.6.4",
    "rhombille": "3.6.3.6",
    "tetrakis": "4.8.8",
    "kisrhombille": "4.6.12",
    "triakis": "3.12.12",
}


def deep_inside(patch):
    """Slender tiles reach the rim from farther in than `patch.inner` allows for."""
    return ~shapely.dwithin(patch.polygons, patch.outline.exterior, EPSILON)


@pytest.mark.parametrize("name", DUAL_OF)
def test_every_inner_tile_has_the_face_configuration_of_its_dual(name):
    patch = patch_of(name, 1001)
    meeting = np.bincount(patch.corner_vertex)[patch.corner_vertex]
    faces = np.split(meeting, patch.cuts)
    found = {necklace(faces[tile].tolist()) for tile in np.flatnonzero(deep_inside(patch))}
    assert found == {necklace(map(int, DUAL_OF[name].split(".")))}
    inner = deep_inside(patch)[patch.corner_tile]
    assert np.allclose(patch.angles[inner], 360 / meeting[inner])
    assert set(np.diff(patch.tiling.adjacency[0])[deep_inside(patch)]) == {FACTS[name].neighbors}


@pytest.mark.parametrize("name", [name for name in DUAL_OF if FACTS[name].mirror])
def test_the_mirror_runs_through_tiles_wherever_it_can(name):
    on_the_mirror = abs(patch_of(name, 333).centroids.real) < EPSILON
    assert on_the_mirror.any() == (name != "kisrhombille")


def test_floret_has_no_mirror():
    assert patch_of("floret", 256).without_image(lambda z: -z.conjugate()).mean() > 0.2


@pytest.mark.parametrize("name", DUAL_OF)
def test_only_triakis_tiles_have_twins(name):
    patch = patch_of(name, 1001)
    seen_by = [frozenset([tile, *patch.tiling.neighbors(tile)]) for tile in range(1001)]
    alike = Counter(seen_by)
    sizes = {alike[seen_by[tile]] for tile in np.flatnonzero(deep_inside(patch))}
    assert sizes == {FACTS[name].mine_step}


@pytest.mark.parametrize("name", DUAL_OF)
def test_tints_show_the_pattern(name):
    patch = patch_of(name, 256)
    tints = measure(patch.tiling).tints
    counts = Counter(tints.tolist())
    assert len(counts) in (2, 3)
    assert min(counts.values()) > 256 / 4
    # Tiles that lie the same way have the same edges.
    edges = [frozenset(each.round(6).tolist()) for each in np.split(patch.edge_out, patch.cuts)]
    assert len(set(zip(edges, tints.tolist(), strict=True))) == len(set(edges))
