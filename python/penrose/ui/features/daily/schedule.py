"""The board of the day. Nothing but the date goes into it."""

import hashlib
from datetime import date
from functools import cache
from itertools import count

from penrose import Board, Game, Puzzle, Tiling
from penrose._spec import WIDE, GameSpec
from penrose._views import is_open
from penrose.ui.toolkit.local_time import local_time

#: From Monday on.
WEEK = (
    GameSpec(tiles=120, level="intermediate", difficulty="easy"),
    GameSpec(puzzle=True, level="intermediate", difficulty="hard"),
    GameSpec(tiles=180, level="intermediate", difficulty="hard"),
    GameSpec(puzzle=True, level="expert", difficulty="hard"),
    GameSpec(tiles=340, level="expert", difficulty="hard"),
    GameSpec(puzzle=True, level="expert", difficulty="fiendish"),
    GameSpec(tiles=480, level="expert", difficulty="fiendish"),
)
#: The first click opens at most one safe tile in so many.
OPENING_SHARE = 3


def today() -> date:
    """Where the player is. Ask anew each time: midnight passes, and clocks are set."""
    return date(*local_time()[:3])


def _number(text: str) -> int:
    """Python's own `hash` differs from run to run."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


def _can_be_hard(name: str) -> bool:
    aim, usual = GameSpec(tiling=name, level="expert", difficulty="hard").stalls
    return usual >= aim


@cache
def _rotation() -> list[str]:
    """Shuffled, with those that cannot be hard so far apart that no week has two."""
    names = sorted(Tiling.names(), key=_number)
    order = [name for name in names if _can_be_hard(name)]
    soft = [name for name in names if name not in order]
    for turn, name in enumerate(soft):
        order.insert(turn * len(names) // len(soft), name)
    return order


def tiling_of(day: date) -> str:
    """Each in turn, except that one which cannot be hard trades days with that week's Monday."""
    order, monday = _rotation(), day.toordinal() - day.weekday()
    week = [order[(monday + weekday) % len(order)] for weekday in range(7)]
    soft = next((weekday for weekday, name in enumerate(week) if not _can_be_hard(name)), 0)
    week[0], week[soft] = week[soft], week[0]
    return week[day.weekday()]


def board_of(day: date) -> Board | Puzzle:
    """It has no timeout, or a slow machine would go without. The search's effort is fixed."""
    spec = WEEK[day.weekday()].changed(tiling=tiling_of(day), shape=WIDE)
    draws = count()
    while True:
        seed = _number(f"{day.isoformat()} {next(draws)}")
        tiling = spec.new_tiling(seed)
        if spec.puzzle:
            return spec.puzzle_on(tiling, spec.mine_count, seed, timeout=None)
        game = Game(tiling, spec.mine_count, seed=seed, timeout=None)
        board = spec.deal(game, tiling.center_tile, as_preset=True)
        opened = int(is_open(Game.from_board(board).view).sum())
        if opened * OPENING_SHARE <= len(tiling) - game.mines:
            return board
