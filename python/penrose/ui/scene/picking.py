"""Finds the tile at a point, by looking only at the tiles near it."""

import math
from collections.abc import Iterable

import numpy as np

from penrose._core import Measures

_FEW_TILES = 40


class TileIndex:
    """Tiles sorted into square cells by center. No tile reaches past the cells next to its own."""

    def __init__(self, measures: Measures) -> None:
        self._measures = measures
        self._cell = float(measures.reach.max())
        # A border of empty cells saves checking for the rim.
        origin = measures.low - 2 * self._cell
        self._left, self._bottom = origin.tolist()
        self._columns, self._rows = (int(n) + 3 for n in (measures.high - origin) / self._cell)
        columns, rows = ((measures.centers - origin) / self._cell).astype(np.int64).T
        cells = rows * self._columns + columns
        self._tiles = np.argsort(cells)
        # Searched and not tabulated, since a winding board leaves nearly all cells empty.
        self._cells = cells[self._tiles]
        self._circles = np.column_stack([measures.centers, measures.reach])[self._tiles]

    def tile_at(self, x: float, y: float) -> int | None:
        column = math.floor((x - self._left) / self._cell)
        row = math.floor((y - self._bottom) / self._cell)
        if not (0 < column < self._columns - 1 and 0 < row < self._rows - 1):
            return None
        for near_row in (row, row - 1, row + 1):
            cell = near_row * self._columns + column
            start, end = self._cells.searchsorted((cell - 1, cell + 2)).tolist()
            for i in self._candidates(start, end, x, y):
                center_x, center_y, reach = self._circles[i].tolist()
                dx, dy = x - center_x, y - center_y
                if math.hypot(dx, dy) <= reach:
                    tile: int = self._tiles.item(i)
                    if self._holds(tile, dx, dy):
                        return tile
        return None

    def _candidates(self, start: int, end: int, x: float, y: float) -> Iterable[int]:
        """Plain Python is quicker on a few tiles, but one huge tile crowds every cell."""
        if end - start <= _FEW_TILES:
            return range(start, end)
        center_x, center_y, reach = self._circles[start:end].T
        return map(int, start + np.flatnonzero(np.hypot(x - center_x, y - center_y) <= reach))

    def _holds(self, tile: int, x: float, y: float) -> bool:
        measures = self._measures
        sides = slice(measures.indptr[tile], measures.indptr[tile + 1])
        starts, ends = measures.corners[sides].tolist(), measures.next_corners[sides].tolist()
        inside = False
        for (ax, ay), (bx, by) in zip(starts, ends, strict=True):
            if (ay > y) != (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax):
                inside = not inside
        return inside
