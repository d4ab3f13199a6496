"""Around a grid that wraps, a faint ring of echoes: the tiles from the opposite edges."""

import math

import numpy as np

from penrose._core import Measures
from penrose.ui.toolkit.input.events import ARROWS

#: Between the board and the ring, in tiles.
GAP = 0.14
WIDTH = 1 + GAP


class Rim:
    def __init__(self, measures: Measures, size: tuple[int, int]) -> None:
        self._width, self._height = size
        self._left, self._top = float(measures.low[0]), float(measures.high[1])

    def __len__(self) -> int:
        return 2 * (self._width + self._height + 2)

    def echoes(self) -> np.ndarray:
        """For each echo: its tile, and how far right and up from that tile it lies."""
        width, height = self._width, self._height
        across, down = np.arange(-1, width + 1), np.arange(height)
        columns = np.concatenate([across, across, np.repeat([-1, width], height)])
        rows = np.concatenate([np.repeat([-1, height], width + 2), down, down])
        right, up = columns // width * (width + GAP), -(rows // height) * (height + GAP)
        return np.column_stack([rows % height * width + columns % width, right, up])

    def tile_at(self, x: float, y: float) -> int | None:
        """The tile at a point of the board, or the one that is echoed there."""
        column, row = _line(x - self._left, self._width), _line(self._top - y, self._height)
        return None if column is None or row is None else row * self._width + column

    def step(self, tile: int, arrow: str) -> int:
        (row, column), (right, down) = divmod(tile, self._width), ARROWS[arrow]
        return (row + down) % self._height * self._width + (column + right) % self._width


def _line(distance: float, lines: int) -> int | None:
    """The row or column that lies so far from the board's first edge."""
    if 0 <= distance < lines:
        return math.floor(distance)
    if -WIDTH <= distance < -GAP:
        return lines - 1
    return 0 if lines + GAP <= distance < lines + WIDTH else None
