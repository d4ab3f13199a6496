"""Digests of tile order. Run as a script, it checks the installed package with NumPy alone."""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np
from penrose import Tiling

SAMPLES = Path(__file__).parents[1] / "samples"
PINNED = json.loads((SAMPLES / "tile-order.json").read_text())
PINNED_CUTOUTS = json.loads((SAMPLES / "tile-order-cutouts.json").read_text())


def sizes_in(run):
    """A run is written as 30-79, or as one size."""
    first, _, last = run.partition("-")
    return range(int(first), int(last or first) + 1)


def digest(name, run, shape="round", patch=0):
    total = hashlib.sha256()
    for tiles in sizes_in(run):
        tiling = Tiling(name, tiles, seed=tiles, shape=shape, patch=patch)
        indptr, indices = tiling.corners
        sums = np.add.reduceat(tiling.vertices[indices], indptr[:-1])
        # The offset keeps round coordinates away from ties, which a float's last bit would decide.
        places = np.floor(sums * 4 + 0.4142)
        for numbers in (*tiling.adjacency, tiling.kinds, places, [tiling.center_tile]):
            total.update(np.asarray(numbers).astype("<i4").tobytes())
    return total.hexdigest()[:12]


def changed_runs(name, smallest, largest):
    runs = [run for run in PINNED[name] if smallest <= sizes_in(run)[0] <= largest]
    assert runs, f"no size of {name} from {smallest} to {largest} is pinned"
    return [run for run in runs if digest(name, run) != PINNED[name][run]]


def cutout_digest(name, cutout):
    """A cutout is written as a run, a shape and a patch: 30-39 2:1 0, or 480 round 7."""
    run, shape, patch = cutout.split()
    if shape != "round":
        shape = tuple(map(int, shape.split(":")))
    return digest(name, run, shape, int(patch))


def changed_cutouts(name):
    pinned = PINNED_CUTOUTS[name]
    return [cutout for cutout in pinned if cutout_digest(name, cutout) != pinned[cutout]]


if __name__ == "__main__":
    found = {name: changed_runs(name, 30, 100_000) + changed_cutouts(name) for name in PINNED}
    changed = {name: runs for name, runs in found.items() if runs}
    if changed:
        sys.exit(f"the tile order has changed: {changed}")
    print(f"The tile order of all {len(PINNED)} tilings is as pinned.")
