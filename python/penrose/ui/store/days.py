"""What the player has done with each day's board, and the streak that this adds up to."""

from dataclasses import dataclass, field, replace
from datetime import date

from penrose.ui.session.contest import Time


@dataclass(frozen=True)
class Win:
    time: Time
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
    """Each change can be made twice, and in either order with another window's."""

    by_date: dict[date, Day] = field(default_factory=dict)

    def __getitem__(self, day: date) -> Day:
        return self.by_date.get(day, Day())

    def can_count(self, day: date, today: date) -> bool:
        """Whether a win now would join the streak. Midnight does not cut a game short."""
        return day == today or (self[day].opened_on_time and abs((today - day).days) == 1)

    def opened(self, day: date, game: str, today: date) -> "Days":
        on_time = self[day].opened_on_time or day == today
        return self._with(day, replace(self[day], game=game, opened_on_time=on_time))

    def tried(self, day: date) -> "Days":
        return self._with(day, replace(self[day], tried=True))

    def won(self, day: date, time: Time, code: str, today: date) -> "Days":
        win = self[day].win or Win(time, code, self.can_count(day, today))
        return self._with(day, replace(self[day], tried=True, win=win))

    def streak(self, today: date) -> int:
        """It lasts while today can still be won, and keeps the days that a clock is set back by."""
        now = today.toordinal()
        alive = (run for run in self._runs() if run.start <= now + 1 and now <= run.stop)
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

    def _with(self, day: date, done: Day) -> "Days":
        return Days(self.by_date | {day: done})
