"""The statistics, which follow from the counted games and what older files carried over."""

from collections import defaultdict
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from penrose.ui.session.category import Category

from . import sql
from .finished_game import category_of

# A counted game is a record of one game. A carried record stands right after game `after_game`.
_PARTS = """
    SELECT kind, 1 AS played, won,
        CASE WHEN won AND unranked IS NULL THEN seconds END AS best_seconds,
        CASE WHEN won AND unranked IS NULL THEN coalesce(bbbv / seconds, 0.0) END AS best_rate,
        NULL AS streak, 0 AS best_streak, number AS place, 0 AS carried
    FROM games WHERE counted
    UNION ALL
    SELECT kind, played, won, best_seconds, best_bbbv_per_second, streak, best_streak,
        after_game, rowid
    FROM carried_records
"""


class Record(NamedTuple):
    category: Category
    played: int = 0
    won: int = 0
    best_seconds: float | None = None
    best_bbbv_per_second: float | None = None
    streak: int = 0
    best_streak: int = 0


#: A record for each kind of game that has been played, the latest first.
Statistics = list[Record]


class Totals(NamedTuple):
    """Of the ranked wins of one kind of game. There is at least one."""

    wins: int
    seconds: float
    bbbv: float
    clicks: float

    @property
    def mean_seconds(self) -> float:
        return self.seconds / self.wins

    @property
    def bbbv_per_second(self) -> float:
        return self.bbbv / self.seconds if self.seconds else 0.0

    @property
    def efficiency(self) -> float:
        return self.bbbv / self.clicks if self.clicks else 0.0


def read_records(connection: Connection) -> Statistics:
    streaks, longest = defaultdict[str, int](int), defaultdict[str, int](int)
    in_order = f"SELECT kind, won, streak FROM ({_PARTS}) ORDER BY place, carried"
    for kind, won, carried in connection.execute(in_order):
        streaks[kind] = (streaks[kind] + 1 if won else 0) if carried is None else carried
        longest[kind] = max(longest[kind], streaks[kind])
    records = []
    for kind, played, won, seconds, rate, best_streak in connection.execute(
        "SELECT kind, sum(played), sum(won), min(best_seconds), max(best_rate), max(best_streak)"
        f" FROM ({_PARTS}) GROUP BY kind ORDER BY max(place) DESC, max(carried) DESC"
    ):
        with suppress(ValueError):
            figures = played, won, seconds, rate, streaks[kind], max(longest[kind], best_streak)
            records.append(Record(category_of(kind), *figures))
    return records


def best_seconds(connection: Connection, kind: str) -> float | None:
    query = f"SELECT min(best_seconds) FROM ({_PARTS}) WHERE kind = ?"
    best: float | None = sql.one(connection, query, kind)
    return best


def read_totals(connection: Connection) -> dict[Category, Totals]:
    totals = {}
    for kind, *sums in connection.execute(
        "SELECT kind, count(*), total(seconds), total(bbbv), total(clicks) FROM games"
        " WHERE won AND unranked IS NULL GROUP BY kind"
    ):
        with suppress(ValueError):
            totals[category_of(kind)] = Totals(*sums)
    return totals
