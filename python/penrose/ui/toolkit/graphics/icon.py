"""The game's icon: a decagon of Penrose's rhombs around a star, one of them flagged."""

import numpy as np
from numpy.typing import NDArray

from penrose._theme import DARK, Color

SIZES = (16, 24, 32, 48, 64, 128)
_WAYS = 1j * np.exp(2j * np.pi * np.arange(5) / 5)
#: From the middle to the decagon's corners, in sides of a rhomb.
_RADIUS = (1 + 5**0.5) / 2


def _rhombs() -> list[tuple[complex, complex, complex, Color]]:
    """Each as a corner, the two sides from it counter-clockwise, and a color."""
    ways = (-_WAYS).tolist()
    rhombs = []
    for i, way in enumerate(ways):
        before, after = ways[i - 1], ways[(i + 1) % 5]
        rhombs.append((0j, way, after, DARK.flagged if i == 2 else DARK.tints[0]))
        rhombs.append((way, before, after, DARK.tints[1]))
    return rhombs


def pixels(size: int) -> NDArray[np.uint8]:
    """Red, green, blue and alpha, with the bottom row first."""
    steps = np.arange(size) + 0.5 - size / 2
    grid = steps[None, :] + 1j * steps[:, None]
    joint = max(0.35, size / 90)
    side = (size / 2 - 2 * joint) / _RADIUS
    picture = np.full((size, size, 4), DARK.background)
    deepest = np.full((size, size), -np.inf)
    for corner, first, second, color in _rhombs():
        start, height = grid - side * corner, side * (second / first).imag
        across = np.array([(start / first).imag, -(start / second).imag])
        depth = np.minimum(across, height - across).min(axis=0)
        picture += np.clip(depth - joint + 0.5, 0, 1)[..., None] * (color - picture)
        deepest = np.maximum(deepest, depth)
    picture[..., 3] = np.clip(deepest + joint + 0.8, 0, 1)
    return np.asarray(np.rint(255 * picture), np.uint8)
