"""A change to the cut at any size would open old codes as other boards, without an error."""

import pytest
from penrose import Tiling

from .tile_order import PINNED, PINNED_CUTOUTS, changed_cutouts, changed_runs, sizes_in


@pytest.mark.parametrize("name", Tiling.names())
def test_every_size_up_to_620_and_some_beyond_keep_their_order(name):
    assert set(range(30, 621)) < {tiles for run in PINNED[name] for tiles in sizes_in(run)}
    assert changed_runs(name, 30, 100_000) == []


@pytest.mark.parametrize("name", Tiling.names())
def test_rectangles_and_patches_keep_their_order(name):
    assert "480-481 2:1 0" in PINNED_CUTOUTS[name]
    assert changed_cutouts(name) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", Tiling.names())
def test_the_largest_size_keeps_its_order(name):
    assert changed_runs(name, 100_001, 2_000_000) == []
