"""Prints a digest of what each kind of seeded call gives, to compare one machine with another."""

import hashlib
from collections.abc import Iterator

import numpy as np
import penrose


def results(tiling: penrose.Tiling) -> Iterator[tuple[str, np.ndarray]]:
    mines = tiling.mines_for("intermediate")
    batch = penrose.deal_many(tiling, mines, 600, seed=1, timeout=None)
    yield "batch", batch.mines
    yield "stalls", np.array(list(batch[:50].solve().stalls.values()))
    yield "views", batch[:50].views(seed=1)
    yield "single", penrose.deal(tiling, mines, seed=2, timeout=None).mines
    yield "plain", penrose.deal_many(tiling, mines, 50, seed=3, no_guess=False).mines
    yield "pair", penrose.deal_many(tiling, mines, 50, seed=4, logic="pair", timeout=None).mines
    yield "puzzle", penrose.puzzle(tiling, mines, seed=5, reveals=True, timeout=None).view


if __name__ == "__main__":
    built_in = [penrose.Tiling(name, 120, seed=1) for name in penrose.Tiling.names()]
    for tiling in (*built_in, penrose.Tiling.grid(30, 16), penrose.Tiling.grid(9, 9, wrap=True)):
        for name, array in results(tiling):
            print(tiling, name, hashlib.sha256(array.tobytes()).hexdigest()[:16])
