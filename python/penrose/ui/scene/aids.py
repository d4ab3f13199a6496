"""Help with the counting. It is worked out from flags and never from mines, so it reveals none."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from penrose import Tiling
from penrose.ui.session.settings import Preferences

from .looks import Hatch
from .rows import Rows

FLAGS_AROUND, PEN, FLAGGED, PINNED = range(4)


class Aids(NamedTuple):
    """How a scene is to be shown. Each field is the preference of that name."""

    dim_finished: bool
    mark_overflagged: bool
    count_down: bool
    pencil: bool
    motion: bool

    @classmethod
    def of(cls, preferences: Preferences) -> "Aids":
        return cls(*(getattr(preferences, name) for name in cls._fields))


def around(tiling: Tiling, tiles: np.ndarray) -> np.ndarray:
    """The neighbors of all these tiles, each as often as it is one."""
    if not len(tiles):
        return tiles
    indptr, indices = tiling.adjacency
    counts = indptr[tiles + 1] - indptr[tiles]
    shifts = np.repeat(indptr[tiles] - (counts.cumsum() - counts), counts)
    return np.asarray(indices[shifts + np.arange(len(shifts))])


class Bookkeeping(Rows):
    """Each tile's count of flags, pencil mark and pins, in the array that becomes their texture."""

    def __init__(self, tiles: int) -> None:
        super().__init__(np.zeros((tiles, 4), np.float32))
        self._pens: dict[int, int] = {}
        self._pinned = np.empty(0, np.intp)

    def count(self, tiling: Tiling, flags: np.ndarray) -> None:
        for flagged in (False, True):
            tiles = np.flatnonzero((self.data[:, FLAGGED] != flags) & (flags == flagged))
            if len(tiles):
                near = around(tiling, tiles)
                self.data[tiles, FLAGGED] = flagged
                np.add.at(self.data[:, FLAGS_AROUND], near, 1 if flagged else -1)
                self._touch(near)

    def flag(self, tiling: Tiling, tile: int, flagged: bool) -> None:
        if len(near := tiling.neighbors(tile)):
            self.data[:, FLAGS_AROUND][near] += flagged - self.data.item(tile, FLAGGED)
            self._touch(near)
        self.data[tile, FLAGGED] = flagged

    def show_marks(self, marks: Iterable[tuple[int, int]]) -> None:
        pens = {tile: pen for tile, pen in marks if tile < len(self.data)}
        if changed := [tile for tile, _ in pens.items() ^ self._pens.items()]:
            self.data[changed, PEN] = [pens.get(tile, 0) for tile in changed]
            self._touch(np.array(changed))
        self._pens = pens

    def show_pins(self, tiles: dict[Hatch, np.ndarray]) -> None:
        before, self._pinned = self._pinned, np.concatenate([self._pinned[:0], *tiles.values()])
        self.data[before, PINNED] = 0
        for hatch, pinned in tiles.items():
            self.data[pinned, PINNED] += hatch.value
        if len(before) or len(self._pinned):
            self._touch(np.concatenate([before, self._pinned]))
