"""Guess-free minesweeper on Penrose and other tilings."""

from ._board import Board
from ._boards import Boards
from ._core import Impossible, Timeout, TooTangled
from ._dealing import deal, deal_many
from ._game import Game
from ._page import Page, page
from ._playing import Advice, autoplay, best_move
from ._positions import read_position
from ._puzzle import Puzzle, puzzle
from ._reasoning import Analysis, Solution, Step, analyze, analyze_many, explain, solve
from ._scoring import score_reply
from ._solutions import Solutions
from ._tasks import Task, tasks
from ._tiling import Tiling
from ._views import HIDDEN, MUTE

__version__ = "0.2.0"

__all__ = [
    "HIDDEN",
    "MUTE",
    "Advice",
    "Analysis",
    "Board",
    "Boards",
    "Game",
    "Impossible",
    "Page",
    "Puzzle",
    "Solution",
    "Solutions",
    "Step",
    "Task",
    "Tiling",
    "Timeout",
    "TooTangled",
    "analyze",
    "analyze_many",
    "autoplay",
    "best_move",
    "deal",
    "deal_many",
    "explain",
    "page",
    "puzzle",
    "read_position",
    "score_reply",
    "solve",
    "tasks",
]

# Reprs and pickles then name the public path, so the private modules stay free to move.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
del _name
