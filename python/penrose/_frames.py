"""A view as text or as pixels, with no display and nothing but NumPy."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ._mesh import Mesh, following
from ._paper import INK, PAPER, clue_color, fills
from ._tiling import Tiling

_EXPLODED = "#d62f3c"
_ROOM_PIXELS = 12
_LONGEST_PIXELS = 1600
# Video encoders want sides that are a multiple of this.
_BLOCK = 16
_MARGIN = 4
_FONT_LETTERS = "0123456789*"
_FONT = (
    "### .#. ### ### #.# ### ### ### ### ### #.#",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#.",
    "#.# .#. ### ### ### ### ### ..# ### ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#.",
    "### ### ### ### ..# ### ### ..# ### ### #.#",
)


def as_text(tiling: Tiling, view: NDArray[np.int8], exploded: Sequence[int]) -> str:
    """Each tile near its true place: "#" if hidden, "." for 0, "*" if exploded, else its clue."""
    marks = [{-1: "#", 0: "."}.get(clue, str(clue)) for clue in view.tolist()]
    for tile in exploded:
        marks[tile] = "*"
    low, high = tiling.vertices.min(axis=0), tiling.vertices.max(axis=0)
    spacing = np.sqrt(high - low).prod() / np.sqrt(len(tiling))
    across, down = ((tiling.centers - (low[0], high[1])) / (spacing, -spacing)).T
    rows, columns = down.astype(int), (3 * across).astype(int)
    lines = [""] * (rows.max() + 1)
    for tile in np.argsort(across).tolist():
        # A tile whose place is taken moves to the right.
        lines[rows[tile]] = lines[rows[tile]].ljust(columns[tile] - 1) + marks[tile] + " "
    return "".join(f"{line.rstrip()}\n" for line in lines)


class Raster:
    """Knows the tile under each pixel, so that a frame is little more than a lookup."""

    def __init__(self, tiling: Tiling) -> None:
        self._mesh = mesh = Mesh(tiling)
        extent = mesh.high - mesh.low
        scale = min(_ROOM_PIXELS / np.median(mesh.room), _LONGEST_PIXELS / extent.max())
        size = np.ceil((extent * scale + 2 * _MARGIN) / _BLOCK).astype(int) * _BLOCK
        vertices, self._centers = (
            (points - (mesh.low + mesh.high) / 2) * (scale, -scale) + size / 2
            for points in (mesh.vertices, mesh.centers)
        )
        self._room = np.minimum(mesh.room * scale, 2 * _ROOM_PIXELS)
        self._owners = _owners(tiling, vertices, *size)
        left, above = (np.roll(self._owners, 1, axis) for axis in (1, 0))
        self._owners[(self._owners != left) | (self._owners != above)] = len(tiling) + 1

    def draw(self, view: NDArray[np.int8], exploded: Sequence[int]) -> NDArray[np.uint8]:
        colors = fills(self._mesh, view)
        colors[list(exploded)] = _EXPLODED
        frame = _rgb(PAPER, *colors.tolist(), INK).take(self._owners, axis=0)
        for tile in np.flatnonzero(view > 0).tolist():
            self._stamp(frame, tile, str(view[tile]), clue_color(int(view[tile])))
        for tile in exploded:
            self._stamp(frame, tile, "*", PAPER)
        return frame

    def _stamp(self, frame: NDArray[np.uint8], tile: int, label: str, color: str) -> None:
        zoom = int(2 * self._room[tile] / np.hypot(*_glyphs(label, 1).shape))
        dots = _glyphs(label, max(zoom, 1))
        height, width = dots.shape
        left, top = np.rint(self._centers[tile] - (width / 2, height / 2)).astype(int)
        frame[top : top + height, left : left + width][dots] = _rgb(color)


def _owners(
    tiling: Tiling, vertices: NDArray[np.float64], width: int, height: int
) -> NDArray[np.intp]:
    """One more than the tile under each pixel, or 0.

    Along a row of pixels, a side adds its tile's number on the way in and takes it off on the way
    out, so a running sum fills every tile, concave or not.
    """
    indptr, starts = tiling.corners
    ends = starts[following(indptr)]
    numbers = np.repeat(np.arange(1, len(tiling) + 1), np.diff(indptr))
    enters = vertices[starts, 1] < vertices[ends, 1]
    # Always from the top, so that the two tiles on a side round it alike.
    top, bottom = vertices[np.where(enters, [starts, ends], [ends, starts])]
    first_rows = np.ceil(top[:, 1]).astype(int)
    counts = np.ceil(bottom[:, 1]).astype(int) - first_rows
    sides = np.repeat(np.arange(len(starts)), counts)
    rows = np.arange(len(sides)) + (first_rows + counts - np.cumsum(counts))[sides]
    (x, y), (dx, dy) = top[sides].T, (bottom - top)[sides].T
    columns = np.ceil(x + (rows - y) / dy * dx).astype(int)
    changes = np.zeros((height, width), np.intp)
    np.add.at(changes, (rows, columns), np.where(enters, numbers, -numbers)[sides])
    return changes.cumsum(axis=1).clip(0, len(tiling))


@cache
def _glyphs(label: str, zoom: int) -> NDArray[np.bool_]:
    lines = (" ".join(row.split()[_FONT_LETTERS.index(sign)] for sign in label) for row in _FONT)
    dots = np.array([[dot == "#" for dot in line] for line in lines])
    return dots.repeat(zoom, axis=0).repeat(zoom, axis=1)


def _rgb(*colors: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex("".join(colors).replace("#", "")), np.uint8).reshape(-1, 3)
