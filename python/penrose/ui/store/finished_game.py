"""A finished game as a row of the table `games`."""

import hashlib
import json
from datetime import date
from functools import lru_cache
from typing import Annotated

import msgspec
import numpy as np

from penrose import Board, Game, Puzzle
from penrose.ui.session.category import Category

Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1e15)]
# Well short of the last date that every system can write.
_YEAR_3000 = 32_503_680_000


def kind_of(category: Category) -> str:
    """Fields that do not apply are left out, so that a new one changes no earlier kind."""
    fields = {name: getattr(category, name) for name in Category.__struct_fields__}
    return json.dumps({k: v for k, v in fields.items() if v is not None}, sort_keys=True)


@lru_cache(1024)
def category_of(kind: str) -> Category:
    return msgspec.convert(json.loads(kind), Category)


class FinishedGame(msgspec.Struct, frozen=True):
    #: The same for one ending of one game, however often and wherever it is reached.
    key: str
    game_id: str
    #: In seconds since 1970.
    finished: Annotated[float, msgspec.Meta(ge=0, le=_YEAR_3000)]
    #: Its `Category`, by `kind_of`.
    kind: str
    tiles: Count
    mines: Count
    won: bool
    seconds: Amount
    bbbv: Count
    clicks: Count
    #: Why it set no best time, usually a key of `UNRANKED`.
    unranked: str | None
    #: Whether it is in the statistics.
    counted: bool
    #: The board's `fingerprint`.
    board: str
    code: str | None
    #: Only for the calendar's games: the day, the keys of `AIDS` with spaces between them, and
    #: whether the game ended in time for the streak.
    day: date | None = None
    aids: str | None = None
    on_time: bool | None = None
    #: Only a win can be clean. The others are as in `Attempt`.
    clean: bool = False
    mistakes: Count = 0
    gambles: Count | None = None
    campaign: str | None = None

    def __post_init__(self) -> None:
        category_of(self.kind)  # Refuses a row whose kind makes no sense.

    @property
    def category(self) -> Category:
        return category_of(self.kind)

    @property
    def is_ranked(self) -> bool:
        return self.won and self.unranked is None

    @property
    def bbbv_per_second(self) -> float | None:
        return self.bbbv / self.seconds if self.won and self.seconds else None

    @property
    def efficiency(self) -> float | None:
        """Chords can take it above 1. A loss has none, since it left some of the 3BV undone."""
        return self.bbbv / self.clicks if self.won and self.clicks else None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def fingerprint(board: Board | Puzzle) -> str:
    """The first click is left out: whoever has seen the mines knows them from any start."""
    tiling = board.tiling
    # With the same mines on two tilings of one name and size, the clues tell them apart.
    heading = f"{tiling.name} {len(tiling)} ".encode()
    clues = board.clues if isinstance(board, Board) else board.view
    return _digest(heading + np.packbits(board.mines).tobytes() + clues.tobytes())


def bbbv_of(board: Board | Puzzle) -> int:
    """The fewest clicks that clear it: its zeros first, and then whatever they leave."""
    if isinstance(board, Board):
        return board.bbbv
    solved, game = Game.from_puzzle(board), Game.from_puzzle(board)
    safe = np.flatnonzero(~board.mines)
    for tile in safe:
        solved.reveal(tile)
    return sum(len(game.reveal(tile)) > 0 for tile in safe[np.argsort(solved.view[safe] != 0)])


def ending_key(game_id: str, game: Game) -> str:
    return _digest(ascii((game_id, game.moves)).encode())
