"""Phrases that more than one view uses."""

from functools import cache

from ... import Game
from ..._tiling import catalog
from ..session import Session


@cache
def tiling_title(name: str) -> str:
    return next((entry.title for entry in catalog() if entry.name == name), name.capitalize())


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def density(game: Game) -> str:
    return f"{game.mines / len(game.tiling):.1%} mine density"


def window_title(session: Session) -> str:
    game = session.game
    if session.is_dealing:
        state = "Dealing"
    elif session.failed_deal:
        state = "No board found"
    else:
        endings = {"ready": "Ready", "won": "Cleared", "lost": "Mine hit"}
        state = endings.get(game.status) or f"{count(session.mines_left, 'mine')} left"
    board = f"{tiling_title(game.tiling.name)}, {session.setup.level_title}"
    return f"Penrose Minesweeper - {board} - {state}"
