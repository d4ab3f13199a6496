"""A tiling measured for drawing, in the window or in a picture.

All lengths are in board units, in which a typical tile has an area of about 1 and the origin is on
or near the board. Built-in tilings come that way, and a custom one is moved and scaled to match.
"""

import numpy as np

from ._tiling import Tiling

# Tiles with this much room for a clue can all be read at much the same zoom.
_USUAL_ROOM = (0.1, 2.0)


class Mesh:
    def __init__(self, tiling: Tiling) -> None:
        indptr, indices = tiling.corners
        indptr = indptr.astype(np.intp)
        starts, counts = indptr[:-1], np.diff(indptr)
        self.tiling = tiling
        self.vertices, self.centers = _in_board_units(tiling)
        self.indptr = indptr

        # Corners are relative to their tile's center, so that float32 holds them at any zoom.
        self.corners = self.vertices.take(indices, axis=0)
        self.corners -= np.repeat(self.centers, counts, axis=0)
        nexts = following(indptr)
        self.next_corners = self.corners.take(nexts, axis=0)

        low = np.minimum.reduceat(self.corners, starts)
        high = np.maximum.reduceat(self.corners, starts)
        self.boxes = np.hstack([low, high])
        self.low = (self.centers + low).min(axis=0)
        self.high = (self.centers + high).max(axis=0)

        corners = self.corners.view(np.complex128).ravel()
        sides = corners[nexts] - corners
        nearest = corners + np.clip((-corners / sides).real, 0, 1) * sides
        #: The radius of the circle about the center that fits in each tile.
        self.room = np.minimum.reduceat(np.abs(nearest), starts)
        #: How many times the usual zoom it takes to read each tile.
        self.closeness = np.clip(self.room, *_USUAL_ROOM) / self.room
        #: The radius of the circle about the center that holds each tile.
        self.reach = np.maximum.reduceat(np.abs(corners), starts)

        areas = np.add.reduceat((corners.conj() * sides).imag, starts) / 2
        axis, point = _moments(corners, sides, starts)
        facing = axis.real / np.maximum(np.abs(axis), 0.15) + 0.6 * point.imag
        #: From -1 to 1 by the way a tile points, so that tiles catch the light like facets.
        self.sheen = np.clip(facing, -1, 1)
        #: An index into the theme's tints. A fraction blends two of them.
        self.tints = self._tints(counts, areas, axis, point)

    def __len__(self) -> int:
        return len(self.centers)

    def _tints(
        self, corner_counts: np.ndarray, areas: np.ndarray, axis: np.ndarray, point: np.ndarray
    ) -> np.ndarray:
        """By shape, largest first. Where there is only one, by whatever else sets tiles apart."""
        kinds = self.tiling.kinds
        if np.ptp(kinds):
            sizes = np.bincount(kinds, areas) / np.maximum(np.bincount(kinds), 1)
            return np.argsort(np.argsort(-sizes.round(3), kind="stable"))[kinds]
        if self.tiling.name == "custom" and areas.max() > 1.1 * areas.min():
            return np.asarray(areas < np.sqrt(areas.max() * areas.min()))
        if np.ptp(self.reach) > 1e-3:
            return np.asarray(-corner_counts % 3)
        handedness = (axis**3 * point.conj() ** 2).imag
        if np.abs(handedness).max() > 1e-6:
            return np.asarray(handedness > 0)
        # A moment that is 0 but for rounding has no direction.
        if np.abs(axis).min() > 1e-6:
            for moment in (axis, point):
                if np.abs(moment).min() > 1e-6 and (by_direction := _classes(moment)).any():
                    return by_direction
        from_middle = np.hypot(*(self.centers - (self.low + self.high) / 2).T)
        return np.asarray(1 - (from_middle / from_middle.max()) ** 1.3)


def _in_board_units(tiling: Tiling) -> tuple[np.ndarray, np.ndarray]:
    """The vertices and the centers."""
    if tiling.name != "custom":
        return tiling.vertices, tiling.centers
    low, high = tiling.vertices.min(axis=0), tiling.vertices.max(axis=0)
    # Into a unit box first, where areas can neither overflow nor vanish.
    vertices, centers = (
        (points - (low / 2 + high / 2)) / (high / 2 - low / 2).max()
        for points in (tiling.vertices, tiling.centers)
    )
    indptr, indices = tiling.corners
    corners = (vertices[indices] - np.repeat(centers, np.diff(indptr), axis=0)) @ [1, 1j]
    areas = np.add.reduceat((corners.conj() * corners[following(indptr)]).imag, indptr[:-1]) / 2
    unit = np.sqrt(np.median(areas))
    return vertices / unit, centers / unit


def following(indptr: np.ndarray) -> np.ndarray:
    """For each corner of each tile, the index of the next one around that tile."""
    nexts = np.arange(1, indptr[-1] + 1)
    nexts[indptr[1:] - 1] = indptr[:-1]
    return nexts


def _classes(moments: np.ndarray) -> np.ndarray:
    """Numbers the different directions from 0."""
    degrees = np.rint(np.angle(moments, deg=True)).astype(int) % 360
    return np.asarray(np.cumsum(np.bincount(degrees) > 0)[degrees] - 1)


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
