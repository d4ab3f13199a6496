"""The colors of a board on white paper, which pictures of every format share."""

import numpy as np
from numpy.typing import NDArray

from ._mesh import Mesh

PAPER = "#ffffff"
INK = "#1b2238"
# Far enough from each other and from paper in lightness to be told apart in grayscale.
_TINTS = ("#9db7ed", "#bfe5e3", "#8f87d6", "#a06f2c")
_CLUES = ("#1f47b8", "#0a6646", "#b0232c", "#5c2fad", "#7d4800", "#055d73", "#961f66", INK)


def fills(mesh: Mesh, view: NDArray[np.int8]) -> NDArray[np.str_]:
    """Each tile's color."""
    # The window shades tiles that are all alike with a gradient, which would only muddy a print.
    tints = np.zeros(len(mesh), int) if mesh.tints.dtype.kind == "f" else mesh.tints.astype(int)
    return np.where(view < 0, np.take(_TINTS, tints, mode="wrap"), PAPER)


def clue_color(clue: int) -> str:
    return _CLUES[(clue - 1) % len(_CLUES)]
