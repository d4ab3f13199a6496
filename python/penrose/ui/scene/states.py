"""How each tile looks right now, in the array that becomes the state texture."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .aids import Bookkeeping
from .looks import Face, Highlight
from .notes import Notes
from .rows import Rows

FACE, NUMBER, CHANGED_AT, HIGHLIGHT = range(4)
NO_NUMBER = -1
FADE_SECONDS = 0.16
#: How long the wave of a win takes to pass over one tile.
CREST_SECONDS = 0.45
LONG_AGO = -1e6

TileList = np.ndarray | Sequence[int]


class Wave(NamedTuple):
    """The tiling's colors, coming back after a win."""

    x: float
    y: float
    start: float
    seconds_per_unit: float


class TileStates(Rows):
    def __init__(self, tiles: int) -> None:
        super().__init__(np.empty((tiles, 4), np.float32))
        self.data[:] = (Face.HIDDEN, NO_NUMBER, LONG_AGO, Highlight.NONE)
        self.notes = Notes(tiles)
        self.bookkeeping = Bookkeeping(tiles)
        self.wave: Wave | None = None
        #: When the last tile stops fading in.
        self.settled_at = LONG_AGO
        self._highlighted: dict[Highlight, np.ndarray] = {}

    def show(
        self, tiles: TileList, face: Face, numbers: ArrayLike = NO_NUMBER, at: ArrayLike = LONG_AGO
    ) -> None:
        """Give tiles a face and numbers below 100, fading in from the times `at`."""
        if len(tiles):
            for column, values in ((FACE, face), (NUMBER, numbers), (CHANGED_AT, at)):
                self.data[:, column][tiles] = values  # Far quicker than data[tiles, column].
            self.settled_at = max(self.settled_at, float(np.asarray(at).max()) + FADE_SECONDS)
            self._touch(np.asarray(tiles))

    def highlight(self, highlight: Highlight, tiles: TileList) -> bool:
        """Move a highlight to exactly these tiles, and say whether that changed anything."""
        if not len(tiles) and not len(self._highlighted.get(highlight, ())):
            return False
        after = np.asarray(tiles, np.intp)
        before = self._highlighted.get(highlight, after[:0])
        if np.array_equal(before, after):
            return False
        self._highlighted[highlight] = after
        self.data[before, HIGHLIGHT] = Highlight.NONE
        for each in sorted(self._highlighted):
            self.data[self._highlighted[each], HIGHLIGHT] = each
        self._touch(np.concatenate([before, after]))
        return True
