"""Which game is this?"""

from typing import Literal

from . import _core
from ._arguments import seed_or_fresh, whole_between
from ._board import Board
from ._game import Game
from ._tiling import Tiling

WIDE = (2, 1)
Difficulty = Literal["easy", "classic", "hard", "fiendish"]


def deal_for(
    game: Game, tile: int, difficulty: Difficulty = "classic", is_preset: bool = False
) -> Board:
    """The board for a first click on `tile`. It changes nothing, so any thread may call it.

    "classic" deals by the game's own `logic`. A preset's first click opens at most two thirds.
    """
    return Board._wrap(game._core.deal(tile, difficulty, is_preset), game.tiling)


def former_mines_for(tiling: Tiling, level: str) -> int | None:
    """The level's count in releases that took twins for two tiles, where that differs."""
    return tiling._core.former_mines_for(level)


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


def fresh_patch(seed: int | None) -> int:
    """Some patch other than the center, short enough to read out. A seed fixes which."""
    return 1 + (seed_or_fresh(seed) * 0x9E3779B97F4A7C15 % 2**64 >> 32) % 999_999
