"""Codes and files name tiles by number, so a number must always mean the same tile.

The Rust tests pin the neighbor graphs. A graph alone would miss a board that was turned or
mirrored, and tiles that swapped numbers with a twin.
"""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from penrose import Tiling

PINNED = Path(__file__).parents[1] / "samples" / "tile-positions.json"
SIZES = (30, 37, 80, 256, 480, 1001)
SEEDS = (0, 1, 7, 2**64 - 1)


def fingerprint(tiling):
    # The offset keeps round coordinates away from ties, which the last bit of a float would decide.
    centers = np.floor(tiling.centers * 100 + 0.4142).astype(int)
    numbers = [array.tolist() for array in (*tiling.adjacency, centers, tiling.kinds)]
    return f"{zlib.crc32(json.dumps(numbers).encode()):08x}"


def fingerprints(name):
    if name == "grid":
        return [fingerprint(Tiling.grid(*size)) for size in [(2, 2), (9, 7), (30, 16)]]
    seeds = SEEDS if name == "voronoi" else [None]
    return [fingerprint(Tiling(name, tiles, seed=seed)) for seed in seeds for tiles in SIZES]


@pytest.mark.system
@pytest.mark.parametrize("name", [*Tiling.names(), "grid"])
def test_every_tile_keeps_its_number_place_and_kind(name):
    found = " ".join(fingerprints(name))
    assert found == json.loads(PINNED.read_text()).get(name), f'found "{name}": "{found}"'


def test_no_tiling_is_withdrawn():
    assert set(json.loads(PINNED.read_text())) == {*Tiling.names(), "grid"}
