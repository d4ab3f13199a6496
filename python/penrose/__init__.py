"""Guess-free minesweeper on Penrose and other tilings."""

from ._core import Timeout
from ._tiling import Tiling

__all__ = ["Tiling", "Timeout"]
