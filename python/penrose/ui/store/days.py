"""What the player has done with each day's board, and the streak that this adds up to."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from sqlite3 import Connection

from msgspec import Struct

from penrose.ui.session.attempt import Attempt, Origin
from penrose.ui.session.daily_run import DailyTime

from . import sql
from .database import Database


@dataclass(frozen=True)
class Win:
    time: DailyTime
    #: Another release may deal another board for the same day.
    code: str
    #: Whether it is part of a streak.
    on_time: bool


@dataclass(frozen=True)
class Day:
    #: The id of the latest game on this board, by which an unfinished one is found again.
    game: str = ""
    opened_on_time: bool = False
    #: Whether the board has had more than a glance, so that another game on it is a restart.
    tried: bool = False
    #: The first, which no later one replaces.
    win: Win | None = None


@dataclass(frozen=True)
class Days:
    by_date: dict[date, Day] = field(default_factory=dict)

    def __getitem__(self, day: date) -> Day:
        return self.by_date.get(day, Day())

    def can_count(self, day: date, today: date) -> bool:
        """Whether a win now would join the streak. Midnight does not cut a game short."""
        return day == today or (self[day].opened_on_time and abs((today - day).days) == 1)

    def streak(self, today: date) -> int:
        """It lasts while its next day can be won, and keeps days that a clock is set back by."""
        now = today.toordinal()
        earliest = now - self.can_count(today - timedelta(1), today)
        alive = (run for run in self._runs() if run.start <= now + 1 and earliest <= run.stop)
        return max(map(len, alive), default=0)

    @property
    def best_streak(self) -> int:
        return max(map(len, self._runs()), default=0)

    def _runs(self) -> list[range]:
        runs: list[range] = []
        won = (day for day, done in self.by_date.items() if done.win and done.win.on_time)
        for number in sorted(day.toordinal() for day in won):
            first = runs.pop().start if runs and runs[-1].stop == number else number
            runs.append(range(first, number + 1))
        return runs


class _Opened(Struct):
    day: date
    game: str
    opened_on_time: bool
    tried: bool


class _Ended(Struct):
    day: date
    won: bool
    tenths: int
    aids: str
    code: str | None
    on_time: bool
    clean: bool


_ENDINGS = """(
    SELECT day, 1 AS won, tenths, aids, code, on_time, 0 AS clean, 0 AS number FROM carried_wins
    UNION ALL
    SELECT day, won, CAST(seconds * 10 AS INTEGER), aids, code, on_time, clean, number
    FROM games WHERE day IS NOT NULL
) ORDER BY number"""


def day_of(attempt: Attempt) -> date | None:
    """The day in the calendar that a game is played for."""
    return attempt.daily_run.day if attempt.daily_run and attempt.origin is Origin.DAILY else None


def read_days(connection: Connection) -> Days:
    """A day's win is the one that was carried over, or else its first game that was won."""
    opened = sql.select(connection, _Opened, "days")
    days = {row.day: Day(row.game, row.opened_on_time, row.tried) for row in opened}
    for row in sql.select(connection, _Ended, _ENDINGS):
        done = days.get(row.day, Day())
        time = DailyTime(row.tenths, tuple(row.aids.split()), row.clean)
        win = Win(time, row.code or "", row.on_time) if row.won else None
        days[row.day] = replace(done, tried=True, win=done.win or win)
    return Days(days)


def note_opened(database: Database, day: date, game_id: str, today: date) -> None:
    database.execute(
        "INSERT INTO days (day, game, opened_on_time) VALUES (?, ?, ?) ON CONFLICT (day) DO UPDATE"
        " SET game = excluded.game, opened_on_time = opened_on_time OR excluded.opened_on_time",
        *(day.isoformat(), game_id, day == today),
    )


def note_tried(database: Database, day: date) -> None:
    database.execute("UPDATE days SET tried = 1 WHERE day = ?", day.isoformat())
