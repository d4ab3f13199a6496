"""Clues that the player has pinned, so that their neighborhoods stay in sight."""

import numpy as np

from penrose._game import seen
from penrose.ui.scene.looks import HATCHES, Hatch
from penrose.ui.session.session import Session

MOST_PINS = 3


class Pins:
    def __init__(self, session: Session) -> None:
        self._session = session
        #: The oldest first. Each keeps its hatch for as long as it is pinned.
        self.clues: dict[int, Hatch] = {}

    @property
    def tiles(self) -> dict[Hatch, np.ndarray]:
        """Each clue with its hidden neighbors, flagged or not."""
        session = self._session
        return {
            hatch: np.array([clue, *(t for t in self._around(clue) if not session.is_revealed(t))])
            for clue, hatch in self.clues.items()
        }

    def switch(self, clue: int) -> None:
        """One pin too many takes the place of the oldest."""
        if self.clues.pop(clue, None) or not self._is_live(clue):
            return
        if len(self.clues) == MOST_PINS:
            del self.clues[next(iter(self.clues))]
        self.clues[clue] = next(each for each in HATCHES if each not in self.clues.values())

    def drop_spent(self) -> None:
        self.clues = {clue: hatch for clue, hatch in self.clues.items() if self._is_live(clue)}

    def _is_live(self, tile: int) -> bool:
        """Whether it is a clue with a neighbor left to decide."""
        is_clue = seen(self._session.game, tile)[0] > 0
        return is_clue and any(map(self._session.can_open, self._around(tile)))

    def _around(self, tile: int) -> list[int]:
        return list(self._session.game.tiling.neighbors(tile).tolist())
