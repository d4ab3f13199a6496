"""Guess-free minesweeper on Penrose and other tilings."""

from ._board import Board
from ._boards import Boards
from ._core import Timeout
from ._dealing import deal, deal_many
from ._game import Game
from ._reasoning import Analysis, Solution, Step, analyze, explain, solve
from ._tiling import Tiling

__all__ = [
    "Analysis",
    "Board",
    "Boards",
    "Game",
    "Solution",
    "Step",
    "Tiling",
    "Timeout",
    "analyze",
    "deal",
    "deal_many",
    "explain",
    "solve",
]
