"""Polygons that the first release accepted still make the very same tiling."""

import hashlib
import random

from penrose import Tiling

from .shapes import bricks, chairs, exported, neighbors, shrinking


def test_rough_drawings_are_welded_as_in_the_first_release():
    rng, digest = random.Random(1), hashlib.sha256()
    for drawing in [bricks(3, 3), chairs(2, 1), shrinking(2)] * 10:
        for noise, tolerance in (1e-14, 0), (1e-7, 1e-6), (2e-4, None), (0.01, 0.05):
            rough = [
                [
                    (0.6 * x - 0.8 * y + noise * rng.random(), 0.8 * x + 0.6 * y)
                    for x, y in (polygon[::-1] if rng.random() < 0.5 else polygon)
                ]
                for polygon in drawing
            ]
            tiling = Tiling.from_polygons(rough, tolerance=tolerance)
            digest.update(repr((exported(tiling), sorted(neighbors(tiling)))).encode())
    assert digest.hexdigest()[:16] == "59efc1ae82bf7801"
