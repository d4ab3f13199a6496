"""Takes the files of earlier releases into the database, in one transaction, then moves them aside.

Any of it can be done twice, and with any of the files missing. So a kill or a second window does no
harm, and neither does an earlier release that is run again and writes new files.
"""

from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from . import shelf, sql
from .database import Change
from .days import Days, read_days
from .finished_game import FinishedGame, kind_of
from .folder import Folder, file_stamp, unused_name
from .old_files import OLD_FILES, OldFiles, OldRecord, OldStatistics
from .statistics import read_records


class _Counted(NamedTuple):
    number: int
    game_id: str
    finished: float
    kind: str
    won: bool


def migration(folder: Folder, paths: list[Path]) -> Change | None:
    old = OldFiles(folder, paths)
    if not old.stamps:
        return None
    saves = {key: partial(bytes, save) for key, save in old.saves.items()}
    return Change(partial(_take_in, old), None, saves, lambda _: _move_aside(folder, old))


def _take_in(old: OldFiles, connection: Connection) -> None:
    days_before = read_days(connection)
    for day in old.days:
        sql.insert(connection, "days", {"day": day.day.isoformat(), "game": day.game})
        connection.execute(
            "UPDATE days SET opened_on_time = opened_on_time OR ?, tried = tried OR ?"
            " WHERE day = ?",
            (day.opened_on_time, day.tried, day.day.isoformat()),
        )
    days = read_days(connection)
    named = set(old.statistics.counted if old.statistics else ())
    for entry in old.games:
        _add_game(connection, entry, days, entry.game_id in named)
    days = read_days(connection)
    for day in old.days:
        if (win := day.win) and win != days[day.day].win and not days_before[day.day].win:
            row = {"day": day.day.isoformat(), "code": win.code, "on_time": win.on_time}
            time = {"tenths": win.time.tenths, "aids": " ".join(win.time.aids)}
            sql.insert(connection, "carried_wins", row | time)
    if old.statistics:
        _carry_statistics(connection, old.statistics, old.statistics_written)
    for name in old.lessons:
        sql.insert(connection, "lessons", {"name": name})
    for game_id, key, progress in old.unfinished:
        shelf.add(connection, game_id, key, progress)


def _add_game(connection: Connection, entry: FinishedGame, days: Days, is_named: bool) -> None:
    game_id = sql.storable(entry.game_id)
    counted_before = "SELECT 1 FROM games WHERE game_id = ? AND counted"
    entry = msgspec.structs.replace(
        entry,
        kind=kind_of(entry.category),
        counted=entry.counted and not sql.one(connection, counted_before, game_id),
        on_time=days.can_count(entry.day, date.fromtimestamp(entry.finished))
        if entry.day
        else None,
    )
    if sql.insert(connection, "games", msgspec.to_builtins(entry)) and entry.counted:
        # Statistics that came in before their history have this game already. If those that
        # come with it name it, its time is no evidence: the clock may have been set back.
        connection.execute(
            "UPDATE carried_records SET played = played - 1, won = won - ?,"
            " after_game = last_insert_rowid()"
            " WHERE kind = ? AND played > 0 AND (until >= ? AND NOT ? OR ? IN carried_ids)",
            (entry.won, entry.kind, entry.finished, is_named, game_id),
        )


def _carry_statistics(connection: Connection, old: OldStatistics, written: float) -> None:
    """Stores what the old statistics hold beyond the games that the database has.

    They name their last 100 games. A game that they do not name was missed, unless it is older
    than all of those: then there is no telling, and it is not counted again.
    """
    named = {sql.storable(game_id) for game_id in old.counted}
    names_all = len(named) >= sum(record.played for record in old.records)
    earlier = {game_id for (game_id,) in connection.execute("SELECT game_id FROM carried_ids")}
    is_first = not (earlier or sql.one(connection, "SELECT 1 FROM carried_records"))
    if not is_first and (named & earlier or not names_all):
        return  # They may be the earlier statistics again, or have grown out of them.
    query = f"SELECT {', '.join(_Counted._fields)} FROM games WHERE counted ORDER BY number"
    games = [_Counted(*row) for row in connection.execute(query)]
    until = 0.0 if names_all else _oldest_named(connection, named) or written
    included = {game for game in games if game.game_id in named or game.finished <= until}
    by_games_alone = read_records(connection)
    for record in reversed(old.records):
        kind = kind_of(record)
        row = _remainder(record, [game for game in games if game.kind == kind], included)
        _carry_record(connection, {"kind": kind, "until": until} | row)
    # A record that changes nothing is not kept.
    for same in set(by_games_alone) & set(read_records(connection)) if is_first else ():
        connection.execute("DELETE FROM carried_records WHERE kind = ?", [kind_of(same.category)])
    for game_id in named:
        sql.insert(connection, "carried_ids", {"game_id": game_id})


def _oldest_named(connection: Connection, named: set[str]) -> float | None:
    """When the oldest of these games last ended, or any before it, if the clock was set back."""
    endings = connection.execute("SELECT game_id, max(number) FROM games GROUP BY game_id")
    first = min((number for game_id, number in endings if game_id in named), default=0)
    latest = "SELECT max(finished) FROM games WHERE number <= ?"
    finished: float | None = sql.one(connection, latest, first)
    return finished


def _remainder(old: OldRecord, games: list[_Counted], included: set[_Counted]) -> dict[str, object]:
    """`old` less the `included` games, and its streak as of the last of them."""
    inside = [game for game in games if game in included]
    after_game = inside[-1].number if inside else 0
    before = [game for game in games if game.number <= after_game]
    loss = next((game for game in reversed(before) if not game.won), None)
    run = before[before.index(loss) + 1 :] if loss else before
    played, won = old.played - len(inside), old.won - sum(game.won for game in inside)
    streak = old.streak + sum(game not in included for game in run)
    if played < 0:  # The games know more than the statistics did.
        played, won, streak = 0, 0, len(run)
    elif loss and loss not in included:
        streak = len(run)
    return {
        "played": played,
        "won": won,
        "best_seconds": old.best_seconds,
        "best_bbbv_per_second": old.best_bbbv_per_second,
        "streak": streak,
        "best_streak": old.best_streak,
        "after_game": after_game,
    }


def _carry_record(connection: Connection, row: dict[str, object]) -> None:
    if not sql.insert(connection, "carried_records", row):
        connection.execute(
            """UPDATE carried_records SET played = played + :played, won = won + :won,
                best_seconds = coalesce(
                    min(best_seconds, :best_seconds), best_seconds, :best_seconds),
                best_bbbv_per_second = coalesce(
                    max(best_bbbv_per_second, :best_bbbv_per_second),
                    best_bbbv_per_second, :best_bbbv_per_second),
                best_streak = max(best_streak, :best_streak)
            WHERE kind = :kind""",
            row,
        )


def _move_aside(folder: Folder, old: OldFiles) -> None:
    """A file that is left, or that has changed since it was read, is taken in at the next start."""
    for path, stamp in old.stamps.items():
        if file_stamp(path) == stamp:
            with suppress(OSError):
                aside = folder.path / OLD_FILES / path.relative_to(folder.path)
                aside.parent.mkdir(parents=True, exist_ok=True)
                path.rename(unused_name(aside, "again") if aside.exists() else aside)
    with suppress(OSError):
        (folder.path / ".reserve").unlink(missing_ok=True)  # It held room, and no data.
        (folder.path / "unfinished").rmdir()
