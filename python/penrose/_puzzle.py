"""Puzzles for paper."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import counted, instance, seconds, seed_or_fresh, switch, text, whole_between
from ._board import DEFAULT_TIMEOUT
from ._tiling import Tiling
from ._views import has_clue

# The tiling, the view, the mines, the counter and the level. Pickles hold just this.
_State = tuple[Tiling, bytes, bytes, bool, str]


class Puzzle:
    """Printed clues that exactly one layout of mines fits. It never changes."""

    def __init__(self, *arguments: object, **keywords: object) -> None:
        raise TypeError("a Puzzle comes from penrose.puzzle")

    @property
    def tiling(self) -> Tiling:
        return self._tiling

    @property
    def view(self) -> NDArray[np.int8]:
        """The printed clues, and -1 for each blank tile."""
        return np.frombuffer(self._view, np.int8)

    @property
    def mines(self) -> NDArray[np.bool_]:
        """The answer: whether each tile is mined."""
        return np.frombuffer(self._mines, np.bool_)

    @property
    def counter(self) -> bool:
        """Whether the solver is told how many mines there are."""
        return self._counter

    @property
    def logic(self) -> str:
        """The lowest level that decides every tile. Without any one clue, it would not."""
        return self._logic

    def to_svg(self, *, solution: bool = False) -> str:
        """A picture in black and white to pencil in, or one with the mines drawn."""
        fields = self._tiling._core, self._view, self._mines, self._counter
        return _core.puzzle_svg(*fields, switch("solution", solution))

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self.tiling._suits_notebook() else None

    def __getstate__(self) -> _State:
        return self._tiling, self._view, self._mines, self._counter, self._logic

    def __setstate__(self, state: _State) -> None:
        self._tiling, self._view, self._mines, self._counter, self._logic = state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        clues = counted(int(has_clue(self.view).sum()), "clue")
        mines = counted(self._mines.count(1), "mine") + ("" if self.counter else " (not told)")
        return f"<Puzzle: {clues} and {mines} on {self.tiling!r}, {self.logic} logic>"


def puzzle(
    tiling: Tiling,
    mines: SupportsIndex,
    *,
    logic: str = "pair",
    counter: bool = True,
    seed: SupportsIndex | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Puzzle:
    """Makes a puzzle for paper, with one solution and no clue to spare.

    logic: "single", "pair" or "deep": the lowest level that solves it.
    counter: whether the solver is told the number of mines.
    seed: repeats the puzzle, within one version of this package. None draws a fresh one.
    timeout: seconds until `Timeout` is raised, or None for no limit.
    """
    count = whole_between("mines", mines, 0, len(instance("tiling", tiling, Tiling)) - 1)
    level, told = text("logic", logic), switch("counter", counter)
    view, answer = _core.make_puzzle(
        tiling._core, count, level, told, seed_or_fresh(seed), seconds(timeout)
    )
    made = Puzzle.__new__(Puzzle)
    made.__setstate__((tiling, view, answer, told, str(level)))
    return made
