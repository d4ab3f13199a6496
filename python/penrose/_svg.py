"""Pictures of tilings and boards. They use no ids or style sheets, which would clash in a page."""

from collections.abc import Iterator
from html import escape
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ._mesh import Mesh
from ._paper import INK, PAPER, clue_color, fills
from ._tiling import Tiling

# Coordinates are whole numbers, in units that give a typical tile this much room about its center.
_ROOM = 200
_EDGE = 14
_PIXELS_PER_UNIT = 12 / _ROOM
_LONGEST_PIXELS = 1600
# How tall the digits of common sans-serif fonts are, and how wide, for a font size of 1.
_DIGIT_HEIGHT, _DIGIT_WIDTH = 0.72, 0.66
# A ball with eight spikes, of radius 10.
_MINE = "M-6 0A6 6 0 0 0 6 0A6 6 0 0 0-6 0M-9 0H9M0-9V9M-6.2-6.2 6.2 6.2M-6.2 6.2 6.2-6.2"


def draw(
    tiling: Tiling,
    view: NDArray[np.int8] | None = None,
    mined: NDArray[np.bool_] | None = None,
    caption: str = "",
) -> str:
    """Without a view, every tile is hidden."""
    mesh = Mesh(tiling)
    clues = np.full(len(tiling), -1, np.int8) if view is None else view
    scale = _ROOM / np.median(mesh.room)
    extent = (mesh.high - mesh.low) * scale
    margin = round(max(_ROOM, extent.max() / 60))
    width, height = (round(side) + 2 * margin for side in extent)

    def placed(points: NDArray[np.float64]) -> NDArray[np.int64]:
        from_top_left = (points - (mesh.low[0], mesh.high[1])) * (scale, -scale)
        return np.asarray(from_top_left.round(), np.int64) + margin

    centers = placed(mesh.centers)
    # Marks in the largest tiles would otherwise dwarf the rest.
    room = np.minimum(mesh.room * scale, 3 * _ROOM)
    parts = [
        f'<g stroke="{INK}" stroke-width="{_EDGE}" stroke-linejoin="round">',
        *_tiles(tiling, placed(mesh.vertices), fills(mesh, clues)),
        "</g>",
        '<g font-weight="bold">',
        *_clues(clues, centers, room),
        "</g>",
    ]
    if mined is not None:
        parts += [
            f'<g fill="{INK}" stroke="{INK}" stroke-width="1.8" stroke-linecap="round">',
            *_mines(centers[mined], room[mined]),
            "</g>",
        ]
    if caption:
        size = min(round(1.5 * margin), width // len(caption))
        parts.append(_text(caption, width // 2, height + size // 2, size, INK))
        height += size + margin // 2

    zoom = min(_PIXELS_PER_UNIT, _LONGEST_PIXELS / max(width, height))
    title = f"{tiling.name}, {len(tiling):,} tiles"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
            f' width="{np.ceil(width * zoom):.0f}" height="{np.ceil(height * zoom):.0f}" role="img"'
            ' font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _tiles(tiling: Tiling, vertices: NDArray[np.int64], colors: NDArray[np.str_]) -> Iterator[str]:
    indptr, indices = tiling.corners
    points = [f"{x},{y}" for x, y in vertices.tolist()]
    corners = [points[index] for index in indices.tolist()]
    for (first, end), color in zip(pairwise(indptr.tolist()), colors.tolist(), strict=True):
        yield f'<polygon points="{" ".join(corners[first:end])}" fill="{color}"/>'


def _clues(
    view: NDArray[np.int8], centers: NDArray[np.int64], room: NDArray[np.float64]
) -> Iterator[str]:
    shown = view > 0
    clues = view[shown]
    # The corners of the box around the digits stay inside the circle that fits in the tile.
    diagonals = np.hypot(np.where(clues > 9, 2, 1) * _DIGIT_WIDTH, _DIGIT_HEIGHT)
    sizes = np.ceil(np.minimum(1.5, 1.8 / diagonals) * room[shown]).astype(int)
    rows = zip(clues.tolist(), centers[shown].tolist(), sizes.tolist(), strict=True)
    for clue, (x, y), size in rows:
        # Not every viewer knows `dominant-baseline`, so the baseline itself is moved.
        yield _text(str(clue), x, y + round(size * _DIGIT_HEIGHT / 2), size, clue_color(clue))


def _mines(centers: NDArray[np.int64], room: NDArray[np.float64]) -> Iterator[str]:
    for (x, y), radius in zip(centers.tolist(), room.tolist(), strict=True):
        yield f'<path transform="translate({x} {y}) scale({radius * 0.08:.3g})" d="{_MINE}"/>'


def _text(words: str, x: int, y: int, size: int, color: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{color}">{escape(words)}</text>'
