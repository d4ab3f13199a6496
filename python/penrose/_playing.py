"""The best move in a position, and whole games played by it."""

from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import instance, seconds, switch
from ._board import DEFAULT_TIMEOUT
from ._boards import Boards
from ._memory import thread_count
from ._progress import progress_bar
from ._reasoning import checked_position
from ._tiling import Tiling


@dataclass(frozen=True)
class Advice:
    """A tile to open, and why."""

    tile: int
    safety: float
    """Its chance of being safe. It is 1 only where that is certain."""
    text: str
    """The reason in plain English."""
    win_chance: float | None
    """The exact chance of winning under best play, or None if the game is too long to search."""


def best_move(
    tiling: Tiling,
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Advice:
    """A safe tile if there is one, or else the best guess found. `mines` is the total."""
    return Advice(*_core.best_move(*checked_position(tiling, view, mines), seconds(timeout)))


def autoplay(
    boards: Boards, *, threads: SupportsIndex | None = None, progress: bool = False
) -> NDArray[np.bool_]:
    """Which boards are won by following `best_move` from their first click."""
    tiling = instance("boards", boards, Boards).tiling
    workers, won = thread_count(threads, len(tiling)), np.zeros(len(boards), np.bool_)
    mines, starts = np.ascontiguousarray(boards.mines), np.ascontiguousarray(boards.starts)
    with progress_bar(len(won), "boards", switch("progress", progress)) as report:
        _core.autoplay(tiling._core, mines, starts, won, workers, report)
    return won


def rate_guess(
    tiling: Tiling, view: NDArray[np.int8], mines: int, tile: int, timeout: float | None
) -> tuple[Advice, bool, float | None] | None:
    """The best move, whether `tile` is as good, and its own chance to win. None if no guess."""
    found = _core.rate_guess(*checked_position(tiling, view, mines), tile, timeout)
    return found and (Advice(*found[0]), found[1], found[2])
