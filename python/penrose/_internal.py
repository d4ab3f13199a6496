"""All that the window and the command line may use of the library beyond its public names."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from . import _batch_files, _core
from ._arguments import MAX_INDEX, counted, seed_or_fresh, shown, whole_between
from ._batch_files import SUFFIXES as BATCH_SUFFIXES
from ._board import DEFAULT_TIMEOUT, Board
from ._boards import Boards
from ._core import (
    MAX_TILES,
    MIN_TILES,
    Cancel,
    Measures,
    NewerFormat,
    decoded,
    has_code,
    stalls_aimed_for,
    usual_stalls,
)
from ._files import (
    MAX_TEXT_BYTES,
    Path,
    naming,
    read_bytes,
    read_json,
    read_lines,
    read_text,
    replacing,
)
from ._game import Game
from ._memory import rows_per_slice, thread_count
from ._playing import Advice
from ._reasoning import Logic, Step, checked_position
from ._tiling import LEVEL_TILES, CatalogEntry, Tiling, catalog, core_of_file

__all__ = [
    "BATCH_SUFFIXES",
    "DEFAULT_TIMEOUT",
    "LEVEL_TILES",
    "MAX_INDEX",
    "MAX_TEXT_BYTES",
    "MAX_TILES",
    "MIN_TILES",
    "Cancel",
    "CatalogEntry",
    "Logic",
    "Measures",
    "NewerFormat",
    "catalog",
    "counted",
    "decoded",
    "has_code",
    "naming",
    "read_json",
    "read_lines",
    "read_text",
    "replacing",
    "rows_per_slice",
    "seed_or_fresh",
    "shown",
    "stalls_aimed_for",
    "thread_count",
    "usual_stalls",
    "whole_between",
]

WIDE = (2, 1)
MBF_SUFFIXES = (".mbf", ".abf")
MAX_MBF_BYTES = 2**18
LOGIC_LEVELS: tuple[Logic, ...] = get_args(Logic)
Difficulty = Literal["easy", "classic", "hard", "fiendish"]


class GameOptions(NamedTuple):
    """The keywords of `Game`. Only `board.no_guess` tells what a board really is."""

    no_guess: bool
    logic: Logic | None
    seed: int
    timeout: float | None


def options_of(game: Game) -> GameOptions:
    return GameOptions(*game._core.options())


def can_undo(game: Game) -> bool:
    return game._core.can_undo()


def can_redo(game: Game) -> bool:
    return game._core.can_redo()


def seen(game: Game, tile: int) -> tuple[int, bool]:
    """One tile's entries in `view` and `flags`, without copying either."""
    return game._core.seen(tile)


def view_before_last_move(game: Game) -> NDArray[np.int8]:
    return game._core.view_before_last_move()


def deal_for(
    game: Game, tile: int, difficulty: Difficulty = "classic", is_preset: bool = False
) -> Board:
    """The board for a first click on `tile`. It changes nothing, so any thread may call it.

    "classic" deals by the game's own `logic`. A preset's first click opens at most two thirds.
    """
    return Board._wrap(game._core.deal(tile, difficulty, is_preset), game.tiling)


def stalls_of(board: Board, timeout: float) -> tuple[int, int]:
    """The pair and deep counts of `Solution.stalls`, without solving the board first."""
    return board._core.stalls(timeout)


def former_mines_for(tiling: Tiling, level: str) -> int | None:
    """The level's count in releases that took twins for two tiles, where that differs."""
    return tiling._core.former_mines_for(level)


def begin(game: Game, board: Board) -> NDArray[np.int32]:
    """Makes the first click of a dealt board, unless the game has begun or it is flagged."""
    return game._begin(board)


def snapshot(game: Game) -> _core.Snapshot:
    """The game as it stands, for another thread to write."""
    return game._core.snapshot()


def parse_save(text: str) -> tuple[Game, object]:
    """The game, and whatever the window kept with it."""
    core, window = _core.Game.from_json(text)
    return Game._wrap(core), json.loads(window or "null")


def load_save(path: Path) -> tuple[Game, object]:
    with naming(path):
        return parse_save(read_text(path, "a saved game"))


def mine_counts(tiling: Tiling, start: int) -> range:
    """The counts to offer for a guess-free game whose first click is on `start`."""
    step, most = _core.mine_counts(tiling._core, whole_between("start", start, 0, len(tiling) - 1))
    return range(step, most + 1, step)


def mine_counts_ahead(name: str, tiles: int) -> range:
    """The same for any first click on a built-in tiling, without building it at that size."""
    step, most = _core.mine_counts_ahead(name, tiles)
    return range(step, most + 1, step)


def check_some_click_fits(tiling: Tiling, mines: int) -> None:
    """Raises Impossible if it is plain that no guess-free game has so many mines."""
    _core.check_some_click_fits(tiling._core, whole_between("mines", mines, 0, len(tiling) - 1))


def measure(tiling: Tiling) -> Measures:
    return Measures(tiling._core)


def explain_tile(
    tiling: Tiling, view: NDArray[np.int8], mines: int, tile: int, timeout: float | None
) -> list[Step]:
    """Like `explain`, but the proof is that this very tile is safe or mined."""
    found = _core.explain(*checked_position(tiling, view, mines), tile, timeout)
    return [Step._told(*fields) for fields in found]


def rate_guess(
    tiling: Tiling, view: NDArray[np.int8], mines: int, tile: int, timeout: float | None
) -> tuple[Advice, bool, float | None] | None:
    """The best move, whether `tile` is as good, and its own chance to win. None if no guess."""
    found = _core.rate_guess(*checked_position(tiling, view, mines), tile, timeout)
    return found and (Advice(*found[0]), found[1], found[2])


def first_proof(
    tiling: Tiling, view: NDArray[np.int8], mines: int | None, timeout: float | None
) -> list[Step]:
    """Like `explain`, for a view that `certainties` accepts. The total may be unknown."""
    return [Step._told(*step) for step in _core.first_proof(tiling._core, view, mines, timeout)]


def certainties(
    tiling: Tiling, view: NDArray[np.int8], mines: int | None, timeout: float | None
) -> tuple[list[int], list[int], bool] | None:
    """The safe tiles, the mines and whether those are all, or None if no layout fits."""
    return _core.certainties(tiling._core, view, mines, timeout)


def clash(
    tiling: Tiling, view: NDArray[np.int8], mines: int | None, timeout: float | None
) -> tuple[list[int] | None, bool, list[int] | None]:
    """Why no layout fits, as in `reasoning/clash.rs`."""
    return _core.clash(tiling._core, view, mines, timeout)


def argument_of(step: Step) -> list[dict[str, Any]]:
    """Its lines, as in `reasoning/line.rs`, each with its share of the `text`."""
    return list(json.loads(step._argument))


def read_tiling(path: Path, tolerance: float | None) -> tuple[Tiling, list[str]]:
    """As `Tiling.from_file`, but it returns the warnings, which no thread can safely catch."""
    core, notes = core_of_file(path, tolerance)
    return Tiling._wrap(core), notes


def read_mbf(path: Path) -> Board:
    with naming(path):
        return Board.from_mbf(read_bytes(path, MAX_MBF_BYTES))


def fresh_patch(seed: int | None) -> int:
    """Some patch other than the center, short enough to read out. A seed fixes which."""
    return 1 + (seed_or_fresh(seed) * 0x9E3779B97F4A7C15 % 2**64 >> 32) % 999_999


def boards_in_lines(lines: Iterator[tuple[int, str]], is_jsonl: bool) -> Iterator[Board]:
    return map(Board._wrap, _core.BoardsInText(lines, is_jsonl))


def write_chunks(to: Path | BinaryIO, like: Boards, count: int, chunks: Iterable[Boards]) -> None:
    """Writes boards that follow on from `like`: to a named file, or as JSON Lines to a stream."""
    arrays = ((chunk.mines, chunk.starts) for chunk in chunks)
    if isinstance(to, str | os.PathLike):
        _batch_files.save(to, like.tiling._core, like._origin, count, arrays)
    else:
        _batch_files.write_jsonl(to, like.tiling._core, like._origin, arrays)


def is_for_want_of_logic(error: _core.Impossible) -> bool:
    """Whether it is only the level of logic that no board has."""
    return error._for_logic
