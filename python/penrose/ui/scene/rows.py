"""An array with a row for each tile, which knows how much of its texture is out of date."""

import numpy as np


class Rows:
    def __init__(self, data: np.ndarray) -> None:
        self.data = data
        #: Goes up with every change.
        self.revision = 0
        self._dirty = range(0)

    def take_dirty(self) -> range:
        """A span that holds every tile changed since the last call."""
        dirty, self._dirty = self._dirty, range(0)
        return dirty

    def _touch_all(self) -> None:
        self._dirty = range(len(self.data))
        self.revision += 1

    def _touch(self, tiles: np.ndarray) -> None:
        start, stop = int(tiles.min()), int(tiles.max()) + 1
        if self._dirty:
            start, stop = min(start, self._dirty.start), max(stop, self._dirty.stop)
        self._dirty = range(start, stop)
        self.revision += 1
