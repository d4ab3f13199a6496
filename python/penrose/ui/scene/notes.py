"""What a hint or the odds write over the tiles, in the array that becomes the notes texture."""

import numpy as np
from numpy.typing import ArrayLike

from .looks import Hatch, Role
from .rows import Rows

ROLE, HATCH, PERCENT, BEHIND = range(4)
NO_ODDS = -1


class Notes(Rows):
    def __init__(self, tiles: int) -> None:
        super().__init__(np.empty((tiles, 4), np.float32))
        self.data[:] = (Role.NONE, 0, NO_ODDS, 0)
        #: Whether a hint is showing. Its words quote the clues, so they then show as they are.
        self.is_lit = False
        #: A tile has room for its odds or a pencil mark, and shows the kind that came last.
        self.is_under_marks = False

    def spotlight(self, tiles: dict[Role | Hatch, np.ndarray]) -> None:
        """Marks these tiles and dims all others. With none, the board is as usual."""
        self.data[:, ROLE] = Role.DIMMED if tiles else Role.NONE
        self.data[:, HATCH] = 0
        self.is_lit = bool(tiles)
        for look, marked in tiles.items():
            if isinstance(look, Role):
                self.data[marked, ROLE], self.data[marked, HATCH] = look, 0
            else:
                hatches = self.data[marked, HATCH].astype(int) | look.value
                self.data[marked, ROLE], self.data[marked, HATCH] = Role.HATCHED, hatches
        self._touch_all()

    def show_odds(self, percents: ArrayLike, behind: ArrayLike = False) -> None:
        """The tiles `behind` the frontier share one chance, which is not written on them."""
        self.data[:, BEHIND] = behind
        self.is_under_marks = False
        self.data[:, PERCENT] = percents
        self._touch_all()
