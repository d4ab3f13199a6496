"""What logic can tell about a board or a view."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import counted, instance, per_tile, seconds, whole_between
from ._arrays import read_only
from ._board import DEFAULT_TIMEOUT, MAX_CLUE, Board
from ._tiling import Tiling

Logic = Literal["single", "pair", "deep"]
Tiles = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Step:
    """One deduction. It needs every clue that it cites, and the mines that earlier steps proved."""

    safe: Tiles
    """The tiles that it proves safe."""
    mined: Tiles
    """The tiles that it proves mined."""
    clues: Tiles
    """The revealed tiles that it reads, in the order that `text` speaks of them."""
    uses_counter: bool
    """Whether it needs the board's mine count."""
    text: str
    """The reasoning in plain English."""

    def __post_init__(self) -> None:
        for tiles in (self.safe, self.mined, self.clues):
            tiles.flags.writeable = False

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """Where logic ends on a board."""

    logic: Logic | None
    """The least level that clears the board, or None if it needs a guess."""
    view: NDArray[np.int8]
    """What the player sees at the end: -1 for a hidden tile, else its clue."""
    _board: Board
    _timeout: float | None

    @property
    def solved(self) -> bool:
        return self.logic is not None

    @cached_property
    def steps(self) -> list[Step]:
        """Every deduction after the first click; each reveals its safe tiles for those that follow.

        They are worked out when first asked for, with the same timeout as the solve.
        """
        return [Step(*fields) for fields in self._board._core.walkthrough(self._timeout)]

    @property
    def stalls(self) -> dict[str, int]:
        """How often `single` logic gets stuck, by the level that leads on: "pair" or "deep"."""
        return dict(zip(("pair", "deep"), self._stalls, strict=True))

    @cached_property
    def _stalls(self) -> tuple[int, int]:
        return self._board._core.stalls(self._timeout)

    def __repr__(self) -> str:
        outcome = f"solved by {self.logic} logic" if self.solved else "needs a guess"
        revealed = counted(int(np.count_nonzero(self.view >= 0)), "tile")
        return f"<Solution: {outcome}, {revealed} revealed>"


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """What holds over all the layouts that fit a view."""

    safe: Tiles
    """The hidden tiles that are safe in every layout."""
    mined: Tiles
    """The tiles that are mined in every layout."""
    probabilities: NDArray[np.float64]
    """Each tile's chance of being a mine. It is 0 or 1 only where that is certain."""

    def __repr__(self) -> str:
        return f"<Analysis: {len(self.safe)} safe, {len(self.mined)} mined>"


def solve(board: Board, *, timeout: float | None = DEFAULT_TIMEOUT) -> Solution:
    """Plays a board from its first click as far as logic goes, the mine counter included."""
    limit = seconds(timeout)
    logic, view = instance("board", board, Board)._core.solve(limit)
    return Solution(logic, read_only(view), board, limit)


def analyze(
    tiling: Tiling,
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Analysis:
    """The exact odds of every tile. `view` has -1 for a hidden tile, and `mines` is the total.

    A view that no layout fits is a ValueError.
    """
    core, clues, total = checked_position(tiling, view, mines)
    odds = _core.analyze(core, clues, total, seconds(timeout))
    safe, mined = (
        read_only(certain.nonzero()[0].astype(np.int32))
        for certain in ((odds == 0) & (clues < 0), odds == 1)
    )
    return Analysis(safe, mined, read_only(odds))


def explain(
    tiling: Tiling,
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> list[Step]:
    """The simplest proof found that some tile is safe, or no steps if none is provably safe.

    The last step proves it; those before it prove the mines that it rests on.
    """
    found = _core.explain(*checked_position(tiling, view, mines), None, seconds(timeout))
    return [Step(*fields) for fields in found]


def checked_position(
    tiling: Tiling, view: ArrayLike, mines: SupportsIndex
) -> tuple[_core.Tiling, NDArray[np.int8], int]:
    tiles = len(instance("tiling", tiling, Tiling))
    clues = per_tile("view", view, tiles, -1, MAX_CLUE)
    return tiling._core, clues, whole_between("mines", mines, 0, tiles)
