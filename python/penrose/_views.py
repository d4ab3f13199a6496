"""What the entries of a view stand for."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

HIDDEN = -1
MUTE = -2
"""A tile that is open and safe, but shows no number."""
ENTRY_RANGE = (MUTE, 64)
"""The least and the greatest entry that a view may have."""


def is_hidden(view: ArrayLike) -> NDArray[np.bool_]:
    return np.asarray(np.equal(view, HIDDEN))


def is_open(view: ArrayLike) -> NDArray[np.bool_]:
    return np.asarray(np.not_equal(view, HIDDEN))


def has_clue(view: ArrayLike) -> NDArray[np.bool_]:
    """Which entries are numbers of mined neighbors."""
    return np.asarray(np.greater_equal(view, 0))
