"""Finds the tile at a point, in a time that does not depend on the size of the board."""

import math

import numpy as np

from .mesh import Mesh


class TileIndex:
    """Tiles sorted into square cells by center. No tile reaches past the cells next to its own."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh
        self._cell = float(mesh.reach.max())
        # A border of empty cells saves checking for the rim.
        origin = mesh.low - 2 * self._cell
        self._left, self._bottom = origin.tolist()
        self._columns, self._rows = (int(n) + 3 for n in (mesh.high - origin) / self._cell)
        columns, rows = ((mesh.centers - origin) / self._cell).astype(np.int64).T
        cells = rows * self._columns + columns
        self._tiles = np.argsort(cells)
        self._circles = np.column_stack([mesh.centers, mesh.reach])[self._tiles]
        counts = np.bincount(cells, minlength=self._rows * self._columns)
        self._starts = np.concatenate([[0], np.cumsum(counts)])

    def tile_at(self, x: float, y: float) -> int | None:
        # Plain Python: on a few dozen tiles, it is several times quicker than NumPy.
        column = math.floor((x - self._left) / self._cell)
        row = math.floor((y - self._bottom) / self._cell)
        if not (0 < column < self._columns - 1 and 0 < row < self._rows - 1):
            return None
        for near_row in (row, row - 1, row + 1):
            cell = near_row * self._columns + column
            start, end = self._starts.item(cell - 1), self._starts.item(cell + 2)
            for i, (center_x, center_y, reach) in enumerate(self._circles[start:end].tolist()):
                dx, dy = x - center_x, y - center_y
                if math.hypot(dx, dy) <= reach:
                    tile: int = self._tiles.item(start + i)
                    if self._holds(tile, dx, dy):
                        return tile
        return None

    def _holds(self, tile: int, x: float, y: float) -> bool:
        mesh = self._mesh
        corners = mesh.corners[mesh.indptr[tile] : mesh.indptr[tile + 1]].tolist()
        inside = False
        for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True):
            if (ay > y) != (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax):
                inside = not inside
        return inside
