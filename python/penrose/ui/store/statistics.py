"""The statistics, which follow from the counted games and what older files carried over."""

from bisect import bisect_left
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from penrose.ui.session.category import Category

from . import sql
from .finished_game import category_of

_RANKED = "won AND unranked IS NULL"
# Each ending is listed as twice its number, plus 1 for a win, since SQLite promises no order there.
_RECORDS = f"""
    SELECT kind, sum(played), sum(won), min(seconds), max(rate), sum(clean),
        max(endings), max(after_game), max(streak), max(best_streak)
    FROM (
        SELECT kind, count(*) AS played, sum(won) AS won,
            min(CASE WHEN {_RANKED} THEN seconds END) AS seconds,
            max(CASE WHEN {_RANKED} THEN coalesce(bbbv / seconds, 0.0) END) AS rate,
            sum(clean) AS clean,
            group_concat(2 * number + won, ' ') AS endings, max(number) AS last_game,
            0 AS after_game, 0 AS streak, 0 AS best_streak, 0 AS place
        FROM games WHERE counted GROUP BY kind
        UNION ALL
        SELECT kind, played, won, best_seconds, best_bbbv_per_second, 0, '', after_game,
            after_game, streak, best_streak, rowid
        FROM carried_records
    )
    GROUP BY kind ORDER BY max(last_game) DESC, max(place) DESC
"""


class Record(NamedTuple):
    category: Category
    played: int = 0
    won: int = 0
    best_seconds: float | None = None
    best_bbbv_per_second: float | None = None
    streak: int = 0
    best_streak: int = 0
    clean: int = 0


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
    records = []
    for row in connection.execute(_RECORDS):
        kind, *figures, clean, listed, after_game, streak, best_streak = row
        with suppress(ValueError, TypeError):
            endings = sorted(map(int, listed.split()))
            split = bisect_left(endings, 2 * (after_game + 1))
            before, after = _runs_of_wins(endings[:split]), _runs_of_wins(endings[split:])
            after[0] += streak
            streaks = after[-1], max(best_streak, *before, *after)
            records.append(Record._make((category_of(kind), *figures, *streaks, clean)))
    return records


def _runs_of_wins(endings: list[int]) -> list[int]:
    """The wins before the first loss, between each two, and after the last."""
    return [len(run) for run in bytes([ending % 2 for ending in endings]).split(b"\0")]


def best_seconds(connection: Connection, kind: str) -> float | None:
    query = f"""SELECT min(seconds) FROM (
        SELECT seconds FROM games WHERE kind = ? AND counted AND {_RANKED}
        UNION ALL SELECT best_seconds FROM carried_records WHERE kind = ?)"""
    best: float | None = sql.one(connection, query, kind, kind)
    return best


def read_totals(connection: Connection) -> dict[Category, Totals]:
    totals = {}
    for kind, *sums in connection.execute(
        "SELECT kind, count(*), total(seconds), total(bbbv), total(clicks) FROM games"
        f" WHERE {_RANKED} GROUP BY kind"
    ):
        with suppress(ValueError):
            totals[category_of(kind)] = Totals(*sums)
    return totals
