"""All that the window and the command line may use of the library beyond its public names."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arguments import counted, shown
from ._board import DEFAULT_TIMEOUT, Board
from ._core import Cancel, NewerFormat, Snapshot
from ._files import Path, read_json, replacing
from ._game import Game
from ._mesh import Mesh as Measures
from ._reasoning import Logic, Step, explain_view
from ._tiling import LEVEL_TILES, MAX_TILES, MIN_TILES, CatalogEntry, Tiling, catalog

__all__ = [
    "DEFAULT_TIMEOUT",
    "LEVEL_TILES",
    "LOGIC_LEVELS",
    "MAX_TILES",
    "MIN_TILES",
    "Cancel",
    "CatalogEntry",
    "Logic",
    "Measures",
    "NewerFormat",
    "catalog",
    "counted",
    "read_json",
    "replacing",
    "shown",
]

LOGIC_LEVELS: tuple[Logic, ...] = ("single", "pair", "deep")


class GameOptions(NamedTuple):
    """The keywords of `Game`. Only `board.no_guess` tells what a board really is."""

    no_guess: bool
    logic: Logic | None
    seed: int
    timeout: float | None


def options_of(game: Game) -> GameOptions:
    return GameOptions(game._no_guess, game._logic, game._seed, game._timeout)


def can_undo(game: Game) -> bool:
    return game._core.can_undo()


def can_redo(game: Game) -> bool:
    return game._core.can_redo()


def seen(game: Game, tile: int) -> tuple[int, bool]:
    """One tile's entries in `view` and `flags`, without copying either."""
    return game._core.seen(tile)


def view_before_last_move(game: Game) -> NDArray[np.int8]:
    game.undo()
    view = game.view
    game.redo()
    return view


def deal_for(game: Game, tile: int) -> Board:
    """The board for a first click on `tile`. It changes nothing, so any thread may call it."""
    return Board._wrap(game.tiling, game._core.deal(tile, game._timeout, None))


def begin(game: Game, board: Board) -> NDArray[np.int32]:
    """Makes the first click of a dealt board, unless the game has begun or it is flagged."""
    return game._begin(board)


def snapshot(game: Game) -> Snapshot:
    """The game as it stands, for another thread to write."""
    return game._snapshot()


def load_save(path: Path) -> tuple[Game, object]:
    """The game, and whatever the window kept with it."""
    return Game._load(path)


def measure(tiling: Tiling) -> Measures:
    return Measures(tiling)


def explain_tile(
    tiling: Tiling, view: NDArray[np.int8], mines: int, tile: int, timeout: float | None
) -> list[Step]:
    """Like `explain`, but the proof is that this very tile is safe or mined."""
    return explain_view(tiling, view, mines, timeout, None, tile)
