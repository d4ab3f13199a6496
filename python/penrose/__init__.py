"""Guess-free minesweeper on Penrose and other tilings."""

from ._board import Board
from ._boards import Boards
from ._core import Timeout
from ._dealing import deal, deal_many
from ._game import Game
from ._reasoning import Solution, solve
from ._tiling import Tiling

__all__ = [
    "Board",
    "Boards",
    "Game",
    "Solution",
    "Tiling",
    "Timeout",
    "deal",
    "deal_many",
    "solve",
]
