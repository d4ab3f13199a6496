"""Puzzles, for paper and for the screen."""

from collections.abc import Iterator
from typing import Any, Literal, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import (
    counted,
    instance,
    seconds,
    seed_or_fresh,
    shown,
    stall_count,
    switch,
    text,
    whole_between,
)
from ._arrays import cached_arrays, read_only
from ._board import DEFAULT_TIMEOUT, Board, core_of_code
from ._tiling import Tiling
from ._totals import Totals, named_totals
from ._views import ENTRY_RANGE, has_clue

Counter = bool | Literal["kinds"]
# The Rust core knows each by its place.
_COUNTERS: tuple[Counter, ...] = (False, True, "kinds")
_PICKLE_VERSION = 2


def _counter_number(counter: object) -> int:
    if not isinstance(counter, str):
        return int(switch("counter", counter))
    if counter != "kinds":
        raise ValueError(f'counter must be True, False or "kinds", not {shown(counter)}')
    return _COUNTERS.index("kinds")


class Puzzle:
    """Mines on a tiling, some tiles that are open at the start, and some that are mute.

    mute: the safe tiles that never show a number. None makes a puzzle for paper, where those are
        all that have no clue in `view`. Any other starts with its zeros spread.
    counter: whether the player is told the number of mines, or "kinds" for that on each shape.
    """

    def __init__(
        self,
        tiling: Tiling,
        mines: ArrayLike,
        view: ArrayLike,
        *,
        mute: ArrayLike | None = None,
        counter: Counter = True,
    ) -> None:
        self._tiling = instance("tiling", tiling, Tiling)
        self._core = _core.Puzzle(
            tiling._core,
            tiling._per_tile("mines", mines, 0, 1).view(np.bool_),
            tiling._per_tile("view", view, *ENTRY_RANGE),
            None if mute is None else tiling._per_tile("mute", mute, 0, 1).view(np.bool_),
            _counter_number(counter),
        )

    @classmethod
    def _wrap(cls, core: _core.Puzzle, tiling: Tiling | None = None) -> Self:
        made = cls.__new__(cls)
        made._tiling, made._core = tiling or Tiling._wrap(core.tiling()), core
        return made

    @classmethod
    def from_code(cls, text: str) -> Self:
        """The puzzle that a `code` stands for. Case, whitespace and words around it do no harm."""
        if not isinstance(core := core_of_code(text), _core.Puzzle):
            raise ValueError("this is a board's code, not a puzzle's")
        return cls._wrap(core)

    @property
    def code(self) -> str:
        """One line of text that holds the whole puzzle."""
        return self._core.code()

    @property
    def tiling(self) -> Tiling:
        return self._tiling

    @property
    @cached_arrays
    def view(self) -> NDArray[np.int8]:
        """The position at the start."""
        return read_only(self._core.view())

    @property
    @cached_arrays
    def mines(self) -> NDArray[np.bool_]:
        """The answer: whether each tile is mined."""
        return read_only(self._core.mines())

    @property
    @cached_arrays
    def mute(self) -> NDArray[np.bool_]:
        """The safe tiles that never show a number."""
        return read_only(self._core.mute())

    @property
    def totals(self) -> Totals:
        """What the player is told, as `explain` takes it."""
        return named_totals(self.tiling, self._core.totals())

    @property
    def counter(self) -> Counter:
        """Whether the player is told how many mines there are, or "kinds" if for each shape."""
        totals = self._core.totals()
        return "kinds" if isinstance(totals, list) else totals is not None

    @property
    def logic(self) -> str | None:
        """The lowest level that solves it, if any. Solved when first asked, which can time out."""
        return self._core.solve(DEFAULT_TIMEOUT)[0]

    def to_svg(self, *, solution: bool = False) -> str:
        """A picture of its start, or one with the mines drawn. For paper, it has no color."""
        return self._core.to_svg(switch("solution", solution))

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self.tiling._suits_notebook() else None

    def __getstate__(self) -> tuple[Any, ...]:
        arrays = self.view, self.mines, self.mute
        return _PICKLE_VERSION, self.tiling, *(it.tobytes() for it in arrays), self.counter

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if isinstance(state[0], Tiling):  # Version 1 is for paper, and has no number.
            (tiling, view, mines, counter, _), mute = state, None
        else:
            _core.check_version("pickle", state[0], _PICKLE_VERSION)
            _, tiling, view, mines, bits, counter = state
            mute = np.frombuffer(bits, np.bool_)
        arrays = np.frombuffer(mines, np.bool_), np.frombuffer(view, np.int8)
        Puzzle.__init__(self, tiling, *arrays, mute=mute, counter=counter)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        clues = counted(int(has_clue(self.view).sum()), "clue")
        told = {False: " (not told)", True: "", "kinds": " (told by kind)"}[self.counter]
        medium = "paper" if is_paper(self) else "the screen"
        mines = counted(int(self.mines.sum()), "mine")
        return f"<Puzzle for {medium}: {clues} and {mines}{told} on {self.tiling!r}>"


def puzzle(
    tiling: Tiling,
    mines: SupportsIndex,
    *,
    logic: str = "pair",
    counter: Counter = True,
    reveals: bool = False,
    stalls: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Puzzle:
    """Makes a puzzle that logic alone solves.

    logic: "single", "pair" or "deep": the lowest level that solves it.
    counter: whether the player is told the number of mines, or "kinds" for that on each shape.
    reveals: whether it is for the screen, where an opened tile may show a number, or for paper.
    stalls: the fewest of that level that it must have.
    seed: repeats the puzzle, within one version of this package. None draws a fresh one.
    timeout: seconds until `Timeout` is raised, or None for no limit.
    """
    count = whole_between("mines", mines, 0, len(instance("tiling", tiling, Tiling)) - 1)
    core = _core.Puzzle.make(
        tiling._core,
        count,
        text("logic", logic),
        _counter_number(counter),
        switch("reveals", reveals),
        stall_count(stalls),
        seed_or_fresh(seed),
        seconds(timeout),
    )
    return Puzzle._wrap(core, tiling)


def is_paper(made: Puzzle) -> bool:
    """Whether none of its hidden tiles has a number."""
    return made._core.is_paper


def _wrapped(core: _core.Board | _core.Puzzle) -> Board | Puzzle:
    return Board._wrap(core) if isinstance(core, _core.Board) else Puzzle._wrap(core)


def from_code(code: str) -> Board | Puzzle:
    return _wrapped(core_of_code(code))


def all_in_lines(lines: Iterator[tuple[int, str]], is_jsonl: bool) -> Iterator[Board | Puzzle]:
    return map(_wrapped, _core.BoardsInText(lines, is_jsonl))
