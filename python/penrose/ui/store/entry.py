"""What the history knows of a finished game without opening its save."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from penrose import Board, Game
from penrose.ui.session.category import Category


@dataclass(frozen=True)
class Entry:
    #: The same for one ending of one game, however often and wherever it is reached.
    key: str
    game_id: str
    #: In seconds since 1970.
    finished: float
    category: Category
    tiles: int
    mines: int
    won: bool
    seconds: float
    bbbv: int
    clicks: int
    #: Why it set no best time, usually a key of `UNRANKED`.
    unranked: str | None
    #: Whether it went into the statistics.
    counted: bool
    #: The board's `fingerprint`.
    board: str
    code: str | None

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


class Totals(NamedTuple):
    """Of the ranked wins of one kind of game. There is at least one."""

    wins: int
    seconds: float
    bbbv: float
    clicks: float

    def plus(self, entry: Entry) -> "Totals":
        return Totals(
            self.wins + 1,
            self.seconds + entry.seconds,
            self.bbbv + entry.bbbv,
            self.clicks + entry.clicks,
        )

    @property
    def mean_seconds(self) -> float:
        return self.seconds / self.wins

    @property
    def bbbv_per_second(self) -> float:
        return self.bbbv / self.seconds if self.seconds else 0.0

    @property
    def efficiency(self) -> float:
        return self.bbbv / self.clicks if self.clicks else 0.0


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def fingerprint(board: Board) -> str:
    """The first click is left out: whoever has seen the mines knows them from any start."""
    tiling = board.tiling
    # With the same mines on two tilings of one name and size, the clues tell them apart.
    heading = f"{tiling.name} {len(tiling)} ".encode()
    return _digest(heading + np.packbits(board.mines).tobytes() + board.clues.tobytes())


def ending_key(game_id: str, game: Game) -> str:
    return _digest(ascii((game_id, game.moves)).encode())
