"""One layout of mines, with its first click."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import counted, instance, shown, switch, tile_index, whole
from ._arguments import text as as_text
from ._arrays import cached_arrays, read_only
from ._files import Path, naming, read_bytes, refuse_replay
from ._tiling import Tiling
from ._views import ENTRY_RANGE

DEFAULT_TIMEOUT = 5.0
MBF_SUFFIXES = (".mbf", ".abf")
MAX_MBF_BYTES = 2**18


class Board:
    """Mines on a tiling, given as a bool mask, and the first click, which must be safe."""

    def __init__(self, tiling: Tiling, mines: ArrayLike, start: SupportsIndex) -> None:
        tiles = len(instance("tiling", tiling, Tiling))
        mask = tiling._per_tile("mines", mines, 0, 1).view(np.bool_)
        self._tiling = tiling
        self._core = _core.Board(tiling._core, mask, tile_index(start, tiles, "start"))

    @classmethod
    def _wrap(cls, core: _core.Board, tiling: Tiling | None = None) -> Self:
        board = cls.__new__(cls)
        board._tiling, board._core = tiling or Tiling._wrap(core.tiling()), core
        return board

    @classmethod
    def from_code(cls, text: str) -> Self:
        """The board that a `code` stands for, or a game ID or save of Simon Tatham's Mines.

        Letter case, whitespace and any words around it make no difference. A game ID with no first
        click gets one as in `from_mbf`.
        """
        if not isinstance(core := core_of_code(text), _core.Board):
            raise ValueError("this is a puzzle's code, not a board's")
        return cls._wrap(core)

    @property
    def code(self) -> str:
        """One line of text that holds the whole board, for `from_code` or the game."""
        return self._core.code()

    @classmethod
    def from_mbf(
        cls, data: bytes | bytearray | memoryview, start: SupportsIndex | None = None
    ) -> Self:
        """The board in the bytes of an MBF file, which hold no first click.

        For a `start` of None, it is a tile in an opening: one that clears the board, if any does.
        That search can raise `Timeout`.
        """
        if not isinstance(data, bytes | bytearray | memoryview):
            raise TypeError(f"data must be the bytes of an MBF file, not {shown(data)}")
        click = None if start is None else whole("start", start)
        if click is not None and abs(click) > _core.MAX_TILES:
            raise IndexError(f"start must be a tile of the board, not {shown(click)}")
        return cls._wrap(_core.Board.from_mbf(bytes(data), click, DEFAULT_TIMEOUT))

    def to_mbf(self) -> bytes:
        """The bytes of an MBF file. Only a grid of up to 255×255 fits, and `start` is left out."""
        return self._core.to_mbf()

    def to_svg(self, *, solution: bool = False, view: ArrayLike | None = None) -> str:
        """A picture of the puzzle after its first click, or of its solution, or of a given view."""
        if switch("solution", solution) and view is not None:
            raise ValueError("give either solution=True or a view, not both")
        clues = None if view is None else self.tiling._per_tile("view", view, *ENTRY_RANGE)
        return self._core.to_svg(bool(solution), clues)

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self.tiling._suits_notebook() else None

    @property
    def tiling(self) -> Tiling:
        return self._tiling

    @property
    def start(self) -> int:
        """The first click."""
        return self._core.start

    @property
    @cached_arrays
    def mines(self) -> NDArray[np.bool_]:
        """Whether each tile is mined."""
        return read_only(self._core.mines())

    @property
    @cached_arrays
    def clues(self) -> NDArray[np.uint8]:
        """How many mined neighbors each tile has, the mines too."""
        return read_only(self._core.clues())

    @property
    def no_guess(self) -> bool:
        """Whether logic alone clears the board. Solved when first asked, which can time out."""
        return self._is_cleared_by_logic

    @cached_property
    def _is_cleared_by_logic(self) -> bool:
        return self._core.solve(DEFAULT_TIMEOUT)[0] is not None

    @property
    def bbbv(self) -> int:
        """3BV: the openings, plus the safe numbered tiles that touch no zero."""
        return self._core.bbbv()

    def _identity(self) -> tuple[object, ...]:
        return self.tiling, self.start, self.mines.tobytes()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Callable[..., "Board"], tuple[Any, ...]]:
        return Board, (self.tiling, self.mines, self.start)

    def __repr__(self) -> str:
        mines = counted(self._core.mine_count, "mine")
        return f"<Board: {mines} on {self.tiling!r}, start {self.start}>"


def read_mbf(path: Path) -> Board:
    with naming(path):
        return Board.from_mbf(read_bytes(path, MAX_MBF_BYTES))


def core_of_code(text: str) -> _core.Board | _core.Puzzle:
    refuse_replay(code := as_text("the code", text))
    return _core.coded_in(code)
