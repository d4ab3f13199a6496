"""A game in progress. The rules themselves are in Rust."""

from typing import Literal, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import (
    counted,
    instance,
    optional_text,
    seconds,
    seed_or_fresh,
    stall_count,
    switch,
    tile_index,
    whole_between,
)
from ._board import DEFAULT_TIMEOUT, Board
from ._files import Path, naming, parse_json, read_text, replacing
from ._puzzle import Puzzle
from ._tiling import Tiling
from ._totals import Totals, core_totals

Status = Literal["ready", "playing", "won", "lost"]
Move = tuple[Literal["reveal", "flag", "chord"], int]


class Game:
    """A game that deals its board at the first reveal, which is always safe.

    If that deal raises `Timeout`, the game stays "ready". After a win or a loss, moves do nothing.
    """

    def __init__(
        self,
        tiling: Tiling,
        mines: SupportsIndex,
        *,
        no_guess: bool = True,
        opening: bool = True,
        seed: SupportsIndex | None = None,
        logic: str | None = None,
        stalls: SupportsIndex | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
    ) -> None:
        self._tiling = instance("tiling", tiling, Tiling)
        self._board: Board | None = None
        self._puzzle: Puzzle | None = None
        count = whole_between("mines", mines, 0, len(tiling) - 1)
        self._core = _core.Game(
            tiling._core,
            count,
            switch("no_guess", no_guess),
            switch("opening", opening),
            optional_text("logic", logic),
            stall_count(stalls),
            seed_or_fresh(seed),
            seconds(timeout),
        )

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """A game on this board, with its first click already made."""
        game = cls(instance("board", board, Board).tiling, board._core.mine_count, no_guess=False)
        game._begin(board)
        return game

    @classmethod
    def from_puzzle(cls, puzzle: Puzzle) -> Self:
        """A game on this puzzle, with its open tiles revealed and its zeros spread."""
        game = cls.__new__(cls)
        game._core = _core.Game.from_puzzle(instance("puzzle", puzzle, Puzzle)._core)
        game._tiling, game._board, game._puzzle = puzzle.tiling, None, puzzle
        return game

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads what `save` or the desktop game wrote."""
        with naming(path):
            return cls._wrap(_core.Game.from_json(read_text(path))[0])

    @classmethod
    def _wrap(cls, core: _core.Game) -> Self:
        game, board, puzzle = cls.__new__(cls), core.board(), core.puzzle()
        game._core, game._tiling = core, Tiling._wrap(core.tiling())
        game._board = None if board is None else Board._wrap(board, game._tiling)
        game._puzzle = None if puzzle is None else Puzzle._wrap(puzzle, game._tiling)
        return game

    def save(self, path: Path) -> None:
        """Writes the game and its history as JSON. The file is replaced whole or not at all."""
        with replacing(path) as file:
            file.write(self._core.snapshot().to_json(None))

    def copy(self) -> Self:
        """The same game with the same history. Moves in either leave the other as it is."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _core=self._core.copy())
        return twin

    def reveal(self, tile: SupportsIndex) -> NDArray[np.int32]:
        """Reveals a tile unless it is flagged. Returns the tiles opened, nearest first."""
        index = self._tile(tile)
        if self._core.awaits_deal(index):
            return self._begin(Board._wrap(self._core.deal(index, None, False), self._tiling))
        return self._core.reveal(index)

    def flag(self, tile: SupportsIndex) -> bool:
        """Toggles the flag on a hidden tile. Returns whether anything changed."""
        return self._core.flag(self._tile(tile))

    def chord(self, tile: SupportsIndex) -> NDArray[np.int32]:
        """Reveals around a clue that has as many flags as it says. Returns the tiles opened."""
        return self._core.chord(self._tile(tile))

    def undo(self) -> bool:
        """Takes back any last move but the first reveal. Returns whether it did."""
        return self._core.undo()

    def redo(self) -> bool:
        """Makes the move that was last undone. Returns whether there was one."""
        return self._core.redo()

    @property
    def can_undo(self) -> bool:
        return self._core.can_undo()

    @property
    def can_redo(self) -> bool:
        return self._core.can_redo()

    @property
    def tiling(self) -> Tiling:
        return self._tiling

    @property
    def mines(self) -> int:
        """How many mines the board has."""
        return self._core.mines

    @property
    def board(self) -> Board | None:
        """The board. It is None until it is dealt, and in a game on a puzzle."""
        return self._board

    @property
    def puzzle(self) -> Puzzle | None:
        return self._puzzle

    @property
    def totals(self) -> Totals:
        """What the player is told of the mines, as `explain` takes it."""
        return self.mines if self._puzzle is None else self._puzzle.totals

    @property
    def status(self) -> Status:
        return self._core.status

    @property
    def view(self) -> NDArray[np.int8]:
        """A copy of what the player sees: each tile's clue, or `HIDDEN` or `MUTE`."""
        return self._core.view()

    @property
    def flags(self) -> NDArray[np.bool_]:
        """A copy of which tiles are flagged."""
        return self._core.flags()

    @property
    def mines_left(self) -> int:
        """The mines less the flags."""
        return self._core.mines_left

    @property
    def exploded(self) -> list[int]:
        """The mines that were hit."""
        return self._core.exploded()

    @property
    def moves(self) -> list[Move]:
        """The moves that changed something, oldest first."""
        return self._core.moves()

    def _repr_svg_(self) -> str | None:
        if not self.tiling._suits_notebook():
            return None
        marks = {"flags": self.flags.tolist(), "exploded": self.exploded}
        return _core.as_svg(
            self.tiling._core, self.view, core_totals(self.tiling, self.totals), marks
        )

    def _tile(self, tile: SupportsIndex) -> int:
        return tile_index(tile, len(self._tiling))

    def _begin(self, board: Board) -> NDArray[np.int32]:
        """Makes the first click of a dealt board, unless the game has begun or it is flagged."""
        opened = self._core.begin(board._core)
        if len(opened):
            self._board = board
        return opened

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()  # All else that a game holds never changes.

    def __getstate__(self) -> str:
        return self._core.snapshot().to_json(None).decode()

    def __setstate__(self, save: str) -> None:
        vars(self).update(vars(self._wrap(_core.Game.from_json(save)[0])))

    def __repr__(self) -> str:
        return f"<Game: {self.status}, {counted(self.mines, 'mine')} on {self.tiling!r}>"


def seed_and_timeout(game: Game) -> tuple[int, float | None]:
    return game._core.seed_and_timeout()


def seen(game: Game, tile: int) -> tuple[int, bool]:
    """One tile's entries in `view` and `flags`, without copying either."""
    return game._core.seen(tile)


def view_before_last_move(game: Game) -> NDArray[np.int8]:
    return game._core.view_before_last_move()


def begin(game: Game, board: Board) -> NDArray[np.int32]:
    """Makes the first click of a dealt board, unless the game has begun or it is flagged."""
    return game._begin(board)


def snapshot(game: Game) -> _core.Snapshot:
    """The game as it stands, for another thread to write."""
    return game._core.snapshot()


def parse_save(text: str) -> tuple[Game, object]:
    """The game, and whatever the window kept with it."""
    core, window = _core.Game.from_json(text)
    return Game._wrap(core), parse_json(window or "null")


def game_on(start: Board | Puzzle) -> Game:
    return Game.from_board(start) if isinstance(start, Board) else Game.from_puzzle(start)


def start_of(game: Game) -> Board | Puzzle | None:
    """What it is played on, once that is dealt."""
    return game.board or game.puzzle
