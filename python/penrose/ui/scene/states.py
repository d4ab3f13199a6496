"""How each tile looks right now, in the array that becomes the state texture."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .looks import Face, Mark
from .notes import Notes

FACE, NUMBER, CHANGED_AT, MARK = range(4)
NO_NUMBER = -1
FADE_SECONDS = 0.16
LONG_AGO = -1e6

TileList = np.ndarray | Sequence[int]


class TileStates:
    def __init__(self, tiles: int) -> None:
        self.data = np.empty((tiles, 4), np.float32)
        self.data[:] = (Face.HIDDEN, NO_NUMBER, LONG_AGO, Mark.NONE)
        self.notes = Notes(tiles)
        #: When the last tile stops fading in.
        self.settled_at = LONG_AGO
        #: Goes up with every change.
        self.revision = 0
        self._marked: dict[Mark, np.ndarray] = {}
        self._dirty = range(tiles)

    def show(
        self, tiles: TileList, face: Face, numbers: ArrayLike = NO_NUMBER, at: ArrayLike = LONG_AGO
    ) -> None:
        """Give tiles a face and numbers below 100, fading in from the times `at`."""
        if len(tiles):
            for column, values in ((FACE, face), (NUMBER, numbers), (CHANGED_AT, at)):
                self.data[:, column][tiles] = values  # Far quicker than data[tiles, column].
            self.settled_at = max(self.settled_at, float(np.asarray(at).max()) + FADE_SECONDS)
            self._touch(np.asarray(tiles))

    def mark(self, mark: Mark, tiles: TileList) -> bool:
        """Move a mark to exactly these tiles, and say whether that changed anything."""
        if not len(tiles) and not len(self._marked.get(mark, ())):
            return False
        after = np.asarray(tiles, np.intp)
        before = self._marked.get(mark, after[:0])
        if np.array_equal(before, after):
            return False
        self._marked[mark] = after
        self.data[before, MARK] = Mark.NONE
        for each in sorted(self._marked):
            self.data[self._marked[each], MARK] = each
        self._touch(np.concatenate([before, after]))
        return True

    def take_dirty(self) -> range:
        """A span that holds every tile changed since the last call."""
        dirty, self._dirty = self._dirty, range(0)
        return dirty

    def _touch(self, tiles: np.ndarray) -> None:
        start, stop = int(tiles.min()), int(tiles.max()) + 1
        if self._dirty:
            start, stop = min(start, self._dirty.start), max(stop, self._dirty.stop)
        self._dirty = range(start, stop)
        self.revision += 1
