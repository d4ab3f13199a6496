"""What logic can tell about a board."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ._arguments import instance, seconds
from ._board import DEFAULT_TIMEOUT, Board
from ._tiling import _locked

Logic = Literal["single", "pair", "deep"]


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """Where logic ends on a board."""

    logic: Logic | None
    """The least level that clears the board, or None if it needs a guess."""
    view: NDArray[np.int8]
    """What the player sees at the end: -1 for a hidden tile, else its clue."""
    steps: int
    """How many deductions were made."""

    @property
    def solved(self) -> bool:
        return self.logic is not None

    def __repr__(self) -> str:
        outcome = f"solved by {self.logic} logic" if self.solved else "needs a guess"
        return f"<Solution: {outcome}, {np.count_nonzero(self.view >= 0)} tiles revealed>"


def solve(board: Board, *, timeout: float | None = DEFAULT_TIMEOUT) -> Solution:
    """Plays a board from its first click as far as logic goes, the mine counter included."""
    logic, view, steps = instance("board", board, Board)._core.solve(seconds(timeout), None)
    return Solution(logic, _locked(view), steps)
