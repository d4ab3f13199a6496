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
        self._origin = mesh.low - 2 * self._cell
        self._columns = math.ceil((mesh.high[0] - self._origin[0]) / self._cell) + 2
        cells = self._cell_of(mesh.centers)
        self._tiles = np.argsort(cells)
        self._cells = cells[self._tiles]

    def tile_at(self, x: float, y: float) -> int | None:
        mesh, point = self._mesh, np.array([x, y])
        if (point < mesh.low).any() or (point > mesh.high).any():
            return None
        rows = self._cell_of(point) + self._columns * np.arange(-1, 2)
        spans = np.searchsorted(self._cells, rows[:, None] + (-1, 2))
        nearby = np.concatenate([self._tiles[start:end] for start, end in spans])
        distances = np.hypot(*(mesh.centers[nearby] - point).T)
        for i in np.argsort(distances):
            tile = int(nearby[i])
            if distances[i] <= mesh.reach[tile] and self._holds(tile, *point - mesh.centers[tile]):
                return tile
        return None

    def _cell_of(self, points: np.ndarray) -> np.ndarray:
        cells = ((points - self._origin) / self._cell).astype(np.int64)
        return np.asarray(cells[..., 1] * self._columns + cells[..., 0])

    def _holds(self, tile: int, x: float, y: float) -> bool:
        mesh = self._mesh
        corners = mesh.corners[mesh.indptr[tile] : mesh.indptr[tile + 1]].tolist()
        inside = False
        for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1], strict=True):
            if (ay > y) != (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax):
                inside = not inside
        return inside
