"""The finished games, and the one transaction that ends a game."""

from collections.abc import Callable
from datetime import date
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from penrose import Game
from penrose.ui.session.attempt import UNRANKED, Attempt
from penrose.ui.session.category import Category
from penrose.ui.session.recording import Recording

from . import days, shelf, sql, statistics
from .database import Change, Database
from .finished_game import FinishedGame, kind_of
from .statistics import Statistics, Totals

_LATEST_FIRST = "ORDER BY finished DESC, number DESC"


class Ending(NamedTuple):
    """A game that is over, before the database has had its say."""

    #: Its `counted` and `unranked` are what the game alone would give.
    entry: FinishedGame
    #: Whether it is barred by another game that ended on the same board.
    needs_new_board: bool
    today: date


class Result(NamedTuple):
    won: bool
    seconds: float
    bbbv: int
    #: A clause such as "a move was undone", or None if the time counts.
    why_unranked: str | None = None
    #: Whether it added a win or a loss to the statistics.
    is_counted: bool = True
    #: The best time of its kind before this game.
    best_before: float | None = None
    is_clean: bool = False

    @property
    def bbbv_per_second(self) -> float:
        return self.bbbv / self.seconds if self.won and self.seconds else 0.0

    @property
    def is_ranked(self) -> bool:
        return self.won and self.why_unranked is None

    @property
    def is_best(self) -> bool:
        return self.is_ranked and (self.best_before is None or self.seconds < self.best_before)


def _judge(connection: Connection, ending: Ending) -> tuple[FinishedGame, Result]:
    entry, game_id = ending.entry, sql.storable(ending.entry.game_id)
    counted = """SELECT 1 FROM games WHERE game_id = ? AND counted
        UNION SELECT 1 FROM carried_ids WHERE game_id = ?"""
    seen = "SELECT 1 FROM games WHERE board = ? AND game_id != ?"
    bar = None
    if sql.one(connection, counted, game_id, game_id):
        bar = "counted"
    elif ending.needs_new_board and sql.one(connection, seen, entry.board, game_id):
        bar = "seen"
    reason = (bar or entry.unranked) if entry.won else "lost"
    entry = msgspec.structs.replace(
        entry,
        counted=entry.counted and not bar,
        clean=entry.clean and not bar,
        unranked=reason if entry.won else entry.unranked,
        on_time=days.read_days(connection).can_count(entry.day, ending.today)
        if entry.day
        else None,
    )
    why = None if reason is None else UNRANKED.get(reason, reason)
    best = statistics.best_seconds(connection, entry.kind)
    return entry, Result(
        entry.won, entry.seconds, entry.bbbv, why, entry.counted, best, entry.clean
    )


class Listing:
    """The games when it was made, the latest first. Only those that are looked at are read."""

    def __init__(self, database: Database) -> None:
        extent = "SELECT (SELECT count(*) FROM games), (SELECT max(number) FROM games)"
        ((self._count, last),) = database.read(lambda copy: copy.execute(extent).fetchall())
        # The plus keeps SQLite on the index of times.
        nth = f"SELECT number FROM games WHERE +number <= ? {_LATEST_FIRST} LIMIT 1 OFFSET ?"
        self._read = cache(lambda place: _entries(database, f"WHERE number = ({nth})", last, place))

    def __len__(self) -> int:
        return int(self._count)

    def at(self, place: int) -> FinishedGame | None:
        """None for a game that cannot be read."""
        return next(iter(self._read(place)), None)


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def trouble(self) -> str:
        """Why games may be missing, as a sentence."""
        return self._database.trouble

    def judge(self, ending: Ending) -> Result:
        """For a game that is not kept."""
        return self._database.read(lambda connection: _judge(connection, ending)[1])

    def add(
        self, ending: Ending, game: Game, attempt: Attempt, revise: Callable[[Result], None]
    ) -> Result:
        """If another window changes the result before it is written, any thread calls `revise`."""
        results: list[Result] = []

        def end(connection: Connection) -> Result:
            entry, result = _judge(connection, ending)
            sql.insert(connection, "games", msgspec.to_builtins(entry))
            shelf.remove(connection, "game_id = ?", sql.storable(entry.game_id))
            results.append(result)
            return result

        def compare(written: Result) -> None:
            if written != results[0]:
                revise(written)

        self._database.catch_up()
        saves = {ending.entry.key: shelf.compressed_save(game, attempt)}
        self._database.change(Change(end, "finished game", saves, compare))
        return results[0]

    def records(self) -> Statistics:
        self._database.catch_up()
        return self._database.cached(statistics.read_records)

    def totals(self) -> dict[Category, Totals]:
        return self._database.cached(statistics.read_totals)

    def listing(self) -> Listing:
        self._database.catch_up()
        return Listing(self._database)

    def everything(self) -> list[FinishedGame]:
        """The latest first."""
        self._database.catch_up()
        if self.trouble:
            raise ValueError(self.trouble)
        return _entries(self._database, _LATEST_FIRST)

    def wins(self, category: Category, most: int) -> list[FinishedGame]:
        """The latest that were counted, the oldest of them first."""
        clause = f"WHERE kind = ? AND won AND counted {_LATEST_FIRST} LIMIT ?"
        return _entries(self._database, clause, kind_of(category), most)[::-1]

    def recording(self, key: str) -> Recording:
        """It builds the tiling, so it belongs on a worker."""
        return Recording(*shelf.load_drawable(self._database.save_of(key)))


def _entries(database: Database, clause: str, *values: object) -> list[FinishedGame]:
    source = f"games {clause}"
    return database.read(lambda connection: sql.select(connection, FinishedGame, source, *values))
