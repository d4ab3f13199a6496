"""Where an arrow key leads from a tile.

The diagonals through a tile's center cut the plane into four quarters, one for each arrow. An arrow
leads to the nearest center in its quarter, by the larger of the two distances along the diagonals.

So the arrows reach every tile, whatever the shapes. Say the goal is at distance d. Both it and the
tile that the arrow of its quarter leads to lie in a square of side d with a corner at the start.
Neither is on a side through that corner, so they are less than d apart: each step gets closer.
"""

import numpy as np

DIRECTIONS = {"right": 1, "up": 1j, "left": -1, "down": -1j}
# A little off the true diagonals, along which regular tilings line their centers up.
_TO_DIAGONALS = np.exp(1j * (np.pi / 4 + 1e-3))
_QUARTER_SIGNS = {"right": (1, 1), "up": (-1, 1), "left": (-1, -1), "down": (1, -1)}
_STRAYING_COST = 1.5


class Compass:
    def __init__(self, centers: np.ndarray) -> None:
        self._points = centers[:, 0] + 1j * centers[:, 1]
        turned = self._points * _TO_DIAGONALS
        self._diagonals = turned.real.copy(), turned.imag.copy()

    def nearest(self, x: float, y: float) -> int:
        return int(np.abs(self._points - complex(x, y)).argmin())

    def step(self, tile: int, arrow: str, in_line_with: int | None = None) -> int:
        """The next tile, or this one at the rim. `in_line_with` keeps a run of steps straight."""
        first, second = (
            sign * (along - along[tile])
            for sign, along in zip(_QUARTER_SIGNS[arrow], self._diagonals, strict=True)
        )
        ahead = np.flatnonzero((first > 0) & (second > 0))
        if not len(ahead):
            return tile
        if in_line_with is None:
            costs = np.maximum(first[ahead], second[ahead])
        else:
            offsets = (self._points[ahead] - self._points[in_line_with]) / DIRECTIONS[arrow]
            costs = offsets.real + _STRAYING_COST * np.abs(offsets.imag)
        return int(ahead[costs.argmin()])
