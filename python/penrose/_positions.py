"""Positions from other games."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import instance, whole_between
from ._files import refuse_replay
from ._tiling import Tiling


def read_position(
    text: str, *, mines: SupportsIndex | None = None
) -> tuple[Tiling, NDArray[np.int8], int | None, NDArray[np.bool_]]:
    """The grid, view, mine total and flags in the text of a `.mine` file or a pasted position.

    The total is `mines` if that is given, else the text's, else None. A flagged tile is hidden.
    """
    given = None if mines is None else whole_between("mines", mines, 0, _core.MAX_TILES)
    refuse_replay(instance("text", text, str))
    core, view, total, flags = _core.read_position(text, given)
    return Tiling._wrap(core), view, total, flags
