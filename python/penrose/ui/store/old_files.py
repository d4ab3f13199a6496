"""Reads the files in which earlier releases kept what the database holds."""

import hashlib
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from penrose._core import NewerFormat, check_version
from penrose._files import read_text
from penrose.ui.session.category import Category
from penrose.ui.session.daily_run import DailyRun

from . import recovery, shelf, sql
from .days import Win
from .finished_game import Amount, Count, FinishedGame
from .folder import Folder, Stamp, file_stamp
from .settings import Header

#: The folder that they are moved to.
OLD_FILES = "old-files"

_Document = TypeVar("_Document")


class OldRecord(Category, frozen=True, kw_only=True):
    played: Count
    won: Count
    best_seconds: Amount | None
    best_bbbv_per_second: Amount | None
    streak: Count
    best_streak: Count


class OldStatistics(Struct):
    records: list[OldRecord]
    #: The ids of the last 100 games.
    counted: list[str]


class _Day(Struct):
    day: date
    game: str
    opened_on_time: bool
    tried: bool
    win: Win | None = None

    def __post_init__(self) -> None:
        if self.win:
            msgspec.convert(self.win.time.tenths, Count)


class _Daily(Struct):
    days: list[_Day]


class _Lessons(Struct):
    passed: list[str]


class _Waiting(FinishedGame, frozen=True, kw_only=True):
    save: str


class _Window(Struct):
    id: str
    unranked: str | None
    wasted_clicks: Count = 0
    daily_run: DailyRun | None = msgspec.field(default=None, name="contest")


class _Save(Struct):
    moves: list[msgspec.Raw]
    window: _Window


def _decode(text: str, kind: type[_Document], newest: int) -> _Document:
    check_version("file", msgspec.json.decode(text, type=Header).version, newest)
    return msgspec.json.decode(text, type=kind, strict=False)


class OldFiles:
    def __init__(self, folder: Folder, paths: list[Path]) -> None:
        self._folder = folder
        self.games: list[FinishedGame] = []
        #: Compressed, by the keys of the finished and the unfinished games.
        self.saves: dict[str, bytes] = {}
        self.statistics: OldStatistics | None = None
        self.statistics_written = 0.0
        self.days: list[_Day] = []
        self.lessons: list[str] = []
        #: The id, key and progress of each, the oldest first.
        self.unfinished: list[tuple[str, str, int]] = []
        #: The files that were read or found damaged, as they were then.
        self.stamps: dict[Path, Stamp | None] = {}
        for path in paths:
            self._read(path)
        self.games = [self._with_day(entry) for entry in self.games]

    def _read(self, path: Path) -> None:
        readers: dict[str, Callable[[Path], None]] = {
            "history*": self._read_history,
            "waiting-*": self._read_waiting,
            "statistics.json": self._read_statistics,
            "daily.json": self._read_days,
            "lessons.json": self._read_lessons,
            "unfinished/*": self._read_unfinished,
        }
        stamp = file_stamp(path)
        try:
            next(read for pattern, read in readers.items() if path.match(pattern))(path)
        except (NewerFormat, OSError) as error:
            if path.exists():  # Or else another window has just taken it in.
                self._folder.warn_left_alone(path.name, error)
            return
        except (ValueError, RecursionError) as error:
            self._folder.warn_of_damage(path, error, f"in {OLD_FILES}")
        self.stamps[path] = stamp

    def _read_history(self, path: Path) -> None:
        with sql.connected(path) as file:
            recovery.check_version(file, 1)
            rows = list(recovery.readable_rows(file, "games"))
            saves = list(recovery.readable_rows(file, "saves"))
            games, is_whole = sql.structs(FinishedGame, rows), False
            with suppress(sql.Damaged), sql.plain_errors():
                recovery.check(file)
                is_whole = len(games) == sql.one(file, "SELECT count(*) FROM games")
        keys = {entry.key for entry in games}
        found = {
            row["key"]: row["save"]
            for row in saves
            if row.get("key") in keys and recovery.is_whole(row.get("save"))
        }
        self.games += games
        self.saves |= found
        if not is_whole or len(found) < len(games):
            report = recovery.damage_report(path, f"in {OLD_FILES}", len(games), len(found))
            self._folder.warn(report)

    def _read_waiting(self, path: Path) -> None:
        waiting = _decode(read_text(path), _Waiting, 1)
        self.games.append(msgspec.convert(msgspec.structs.asdict(waiting), FinishedGame))
        self.saves[waiting.key] = zlib.compress(waiting.save.encode())

    def _read_statistics(self, path: Path) -> None:
        self.statistics_written = path.stat().st_mtime
        self.statistics = _decode(read_text(path), OldStatistics, 2)

    def _read_days(self, path: Path) -> None:
        self.days = _decode(read_text(path), _Daily, 1).days

    def _read_lessons(self, path: Path) -> None:
        self.lessons = _decode(read_text(path), _Lessons, 1).passed

    def _read_unfinished(self, path: Path) -> None:
        text = read_text(path)
        save, key = _decode(text, _Save, 2), hashlib.sha256(text.encode()).hexdigest()[:32]
        progress = shelf.progress(len(save.moves), save.window.wasted_clicks, save.window.unranked)
        self.unfinished.append((save.window.id, key, progress))
        self.saves[key] = zlib.compress(text.encode())

    def _with_day(self, entry: FinishedGame) -> FinishedGame:
        """Only a daily game's save says which day it was for."""
        if entry.unranked == "daily":
            with suppress(KeyError, ValueError, zlib.error):
                save = msgspec.json.decode(zlib.decompress(self.saves[entry.key]), type=_Save)
                if daily_run := save.window.daily_run:
                    aids = " ".join(daily_run.aids)
                    return msgspec.structs.replace(entry, day=daily_run.day, aids=aids)
        return entry
