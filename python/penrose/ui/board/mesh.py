"""A tiling as the arrays that the board shader reads.

Each tile is drawn as its bounding box, and the shader measures every pixel's distance to the
tile's outline. So any polygon works, concave or with straight corners, without triangulating.
"""

import numpy as np

from ... import Tiling


class Mesh:
    def __init__(self, tiling: Tiling) -> None:
        indptr, indices = tiling.corners
        indptr = indptr.astype(np.intp)
        starts, counts = indptr[:-1], np.diff(indptr)
        self.tiling = tiling
        self.centers = tiling.centers
        self.indptr = indptr

        # Corners are relative to their tile's center, so that float32 holds them at any zoom.
        self.corners = tiling.vertices.take(indices, axis=0)
        self.corners -= np.repeat(self.centers, counts, axis=0)
        following = np.arange(1, len(indices) + 1)
        following[indptr[1:] - 1] = starts
        self.next_corners = self.corners.take(following, axis=0)

        low = np.minimum.reduceat(self.corners, starts)
        high = np.maximum.reduceat(self.corners, starts)
        self.boxes = np.hstack([low, high])
        self.low = (self.centers + low).min(axis=0)
        self.high = (self.centers + high).max(axis=0)

        corners = self.corners.view(np.complex128).ravel()
        sides = corners[following] - corners
        nearest = corners + np.clip((-corners / sides).real, 0, 1) * sides
        #: The radius of the circle about the center that fits in each tile.
        self.room = np.minimum.reduceat(np.abs(nearest), starts)
        #: The radius of the one that holds it.
        self.reach = np.maximum.reduceat(np.abs(corners), starts)

        areas = np.add.reduceat((corners.conj() * sides).imag, starts) / 2
        axis, point = _moments(corners, sides, starts)
        facing = axis.real / np.maximum(np.abs(axis), 0.15) + 0.6 * point.imag
        #: From -1 to 1 by the way a tile points, so that tiles catch the light like facets.
        self.sheen = np.clip(facing, -1, 1)
        #: An index into the theme's tints. A fraction blends two of them.
        self.tints = self._tints(counts, areas, handedness=(axis**3 * point.conj() ** 2).imag)

    def __len__(self) -> int:
        return len(self.centers)

    def _tints(
        self, corner_counts: np.ndarray, areas: np.ndarray, handedness: np.ndarray
    ) -> np.ndarray:
        """By shape, largest first. Where there is only one, by whatever else sets tiles apart."""
        kinds = self.tiling.kinds
        if kinds.any():
            sizes = np.bincount(kinds, areas) / np.maximum(np.bincount(kinds), 1)
            return np.argsort(np.argsort(-sizes.round(3), kind="stable"))[kinds]
        if np.ptp(self.reach) > 1e-3:
            return np.asarray(-corner_counts % 3)
        if np.abs(handedness).max() > 1e-6:
            return handedness > 0
        from_middle = np.hypot(*(self.centers - (self.low + self.high) / 2).T)
        return np.asarray(1 - (from_middle / from_middle.max()) ** 1.3)


def _moments(corners: np.ndarray, sides: np.ndarray, starts: np.ndarray) -> list[np.ndarray]:
    """Of each outline, at most 1 in size. The second shows a long axis, and the third a point."""
    lengths = np.abs(sides)
    totals = np.zeros((2, len(starts)), complex)
    sizes = np.zeros(totals.shape)
    # Gauss's two-point rule is exact up to cubes, so straight corners make no difference.
    for way in (-1, 1):
        points = corners + (0.5 + way / 12**0.5) * sides
        distances = np.abs(points)
        terms, weights = points * lengths, distances * lengths
        for total, size in zip(totals, sizes, strict=True):
            terms *= points
            weights *= distances
            total += np.add.reduceat(terms, starts)
            size += np.add.reduceat(weights, starts)
    return list(totals / sizes)
