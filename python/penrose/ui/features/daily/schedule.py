"""The board of the day. Nothing but the date goes into it."""

import hashlib
from datetime import date
from functools import cache
from itertools import count
from typing import NamedTuple

from penrose import Board, Game, Tiling
from penrose._core import stalls_aimed_for, usual_stalls
from penrose._spec import Difficulty, deal_for
from penrose._tiling import LEVEL_TILES


class Recipe(NamedTuple):
    tiles: int
    #: The level whose density it has.
    level: str
    difficulty: Difficulty


#: From Monday on.
WEEK = (
    Recipe(120, "intermediate", "easy"),
    Recipe(120, "intermediate", "hard"),
    Recipe(180, "intermediate", "hard"),
    Recipe(256, "intermediate", "hard"),
    Recipe(340, "expert", "hard"),
    Recipe(380, "expert", "fiendish"),
    Recipe(480, "expert", "fiendish"),
)
#: The first click opens at most one safe tile in so many.
OPENING_SHARE = 3


def today() -> date:
    """Where the player is. Ask anew each time: midnight passes, and clocks are set."""
    return date.today()


def _number(text: str) -> int:
    """Python's own `hash` differs from run to run."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


def _can_be_hard(name: str) -> bool:
    return usual_stalls(name, "expert", "hard") >= stalls_aimed_for("hard", LEVEL_TILES["expert"])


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


def board_of(day: date) -> Board:
    """It has no timeout, or a slow machine would go without. The search's effort is fixed."""
    recipe = WEEK[day.weekday()]
    draws = count()
    while True:
        seed = _number(f"{day.isoformat()} {next(draws)}")
        tiling = Tiling(tiling_of(day), recipe.tiles, seed=seed)
        game = Game(tiling, tiling.mines_for(recipe.level), seed=seed, timeout=None)
        board = deal_for(game, tiling.center_tile, recipe.difficulty, is_preset=True)
        opened = int((Game.from_board(board).view >= 0).sum())
        if opened * OPENING_SHARE <= len(tiling) - game.mines:
            return board
