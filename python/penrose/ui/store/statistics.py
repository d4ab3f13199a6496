"""Results, and the records that they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from penrose.ui.session.category import Category

# A game can only come back from the one save or an open window, so old ones can be forgotten.
REMEMBERED_GAMES = 100


@dataclass(frozen=True)
class Result:
    won: bool
    seconds: float
    bbbv: int
    is_best: bool = False
    #: A clause such as "a move was undone", or None if the time counts.
    why_unranked: str | None = None
    #: Whether it added a win or a loss to the statistics.
    is_counted: bool = True
    #: The best time of its kind before this game.
    best_before: float | None = None

    @property
    def bbbv_per_second(self) -> float:
        return self.bbbv / self.seconds if self.won and self.seconds else 0.0

    @property
    def is_ranked(self) -> bool:
        return self.won and self.why_unranked is None


@dataclass(frozen=True)
class Record:
    category: Category
    played: int = 0
    won: int = 0
    best_seconds: float | None = None
    best_bbbv_per_second: float | None = None
    streak: int = 0
    best_streak: int = 0

    def is_beaten_by(self, result: Result) -> bool:
        return result.is_ranked and (
            self.best_seconds is None or result.seconds < self.best_seconds
        )

    def after(self, result: Result) -> "Record":
        streak = self.streak + 1 if result.won else 0
        rate = self.best_bbbv_per_second
        return replace(
            self,
            played=self.played + 1,
            won=self.won + result.won,
            best_seconds=result.seconds if self.is_beaten_by(result) else self.best_seconds,
            best_bbbv_per_second=max(rate or 0, result.bbbv_per_second)
            if result.is_ranked
            else rate,
            streak=streak,
            best_streak=max(self.best_streak, streak),
        )


@dataclass(frozen=True)
class Statistics:
    #: One for each category that has been played, the latest first.
    records: tuple[Record, ...] = ()
    #: The ids of the latest games.
    counted: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def record(self, category: Category) -> Record:
        return next((each for each in self if each.category == category), Record(category))

    def after(self, game_id: str, category: Category, result: Result) -> "Statistics":
        """With one more result, unless that game has one already."""
        if game_id in self.counted:
            return self
        others = [each for each in self if each.category != category]
        return Statistics(
            (self.record(category).after(result), *others),
            (game_id, *self.counted)[:REMEMBERED_GAMES],
        )
