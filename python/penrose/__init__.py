"""Guess-free minesweeper on Penrose and other tilings."""

from ._core import Timeout

__all__ = ["Timeout"]
