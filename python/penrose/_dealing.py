"""`deal` and `deal_many`."""

from typing import Literal, SupportsIndex

import numpy as np

from . import _core
from ._arguments import (
    MAX_INDEX,
    instance,
    optional_text,
    seconds,
    seed_or_fresh,
    shown,
    stall_count,
    switch,
    text,
    tile_index,
    whole_between,
)
from ._board import DEFAULT_TIMEOUT, Board
from ._boards import Boards
from ._memory import allocate_rows, thread_count
from ._progress import progress_bar
from ._tiling import Tiling

Start = SupportsIndex | Literal["random"] | None


def deal(
    tiling: Tiling,
    mines: SupportsIndex,
    *,
    start: Start = None,
    seed: SupportsIndex | None = None,
    no_guess: bool = True,
    opening: bool = True,
    logic: str | None = None,
    stalls: SupportsIndex | None = None,
    method: str = "repair",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Board:
    """Deals one board: the first that `deal_many` deals from the same arguments.

    start: the first click; None for `tiling.center_tile`, or "random". It is never a mine.
    seed: repeats the deal, within one version of this package. None draws a fresh one.
    no_guess: whether logic alone must clear the board. If not, it is uniformly random.
    opening: whether the first click's neighbors are safe too.
    logic: "single", "pair" or "deep" for a board whose least sufficient level is just that.
    stalls: with "pair" or "deep" logic, the fewest stalls of that level.
    method: "repair" moves mines where the solver stalls. "uniform" draws boards until one is
        guess-free, which has no bias but can take forever.
    timeout: seconds until `Timeout` is raised, or None for no limit.
    """
    stream = _stream(tiling, mines, start, seed, no_guess, opening, logic, stalls, method, timeout)
    return Board._wrap(stream.first_board(), tiling)


def deal_many(
    tiling: Tiling,
    mines: SupportsIndex,
    count: SupportsIndex,
    *,
    first: SupportsIndex = 0,
    threads: SupportsIndex | None = None,
    progress: bool = False,
    start: Start = None,
    seed: SupportsIndex | None = None,
    no_guess: bool = True,
    opening: bool = True,
    logic: str | None = None,
    stalls: SupportsIndex | None = None,
    method: str = "repair",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Boards:
    """Deals boards `first` to `first + count - 1` of the stream that the seed stands for.

    threads: the most to use, or None for one per core. The boards do not depend on it.
    progress: whether to show a progress bar on stderr.

    The other arguments are those of `deal`; `timeout` is for each board.
    """
    stream = _stream(tiling, mines, start, seed, no_guess, opening, logic, stalls, method, timeout)
    tiles = len(tiling)
    total = whole_between("count", count, 0, MAX_INDEX)
    offset = whole_between("first", first, 0, MAX_INDEX)
    workers = thread_count(threads, tiles)
    masks, starts = allocate_rows(total, tiles, np.bool_), np.zeros(total, np.int64)
    with progress_bar(total, "boards", switch("progress", progress)) as report:
        stream.fill(masks, starts, offset, workers, report)
    return Boards._wrap(tiling, masks, starts, stream.provenance(offset))


def _stream(
    tiling: Tiling,
    mines: SupportsIndex,
    start: Start,
    seed: SupportsIndex | None,
    no_guess: bool,
    opening: bool,
    logic: str | None,
    stalls: SupportsIndex | None,
    method: str,
    timeout: float | None,
) -> _core.Stream:
    tiles = len(instance("tiling", tiling, Tiling))
    return _core.Stream(
        tiling._core,
        whole_between("mines", mines, 0, tiles - 1),
        first_click(tiling, start),
        seed_or_fresh(seed),
        switch("no_guess", no_guess),
        switch("opening", opening),
        optional_text("logic", logic),
        stall_count(stalls),
        text("method", method),
        seconds(timeout),
    )


def first_click(tiling: Tiling, start: Start) -> int | None:
    """A tile, or None for a random one."""
    if start is None:
        return tiling.center_tile
    if not isinstance(start, str):
        return tile_index(start, len(tiling), "start")
    if start != "random":
        raise ValueError(f'start must be a tile, None or "random", not {shown(start)}')
    return None
