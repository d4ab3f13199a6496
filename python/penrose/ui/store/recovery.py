"""The database's backup, and a new database made of what can be read of a damaged one."""

import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from penrose._arguments import counted
from penrose._core import NewerFormat

from . import schema, sql
from .folder import unused_name
from .sql import Damaged

# More rows than lie under one inner page of a table.
_LONGEST_GAP = 10_000
# No table gets this many rows, so a higher row number is garbled.
_LAST_ROW = 2**40
#: The only tables that rows are ever taken from.
_SHRINKING = ("unfinished", "saves")


def backup_of(path: Path) -> Path:
    return path.with_suffix(".backup.sqlite")


def check(connection: Connection) -> None:
    """Raises Damaged. It reads the whole file."""
    if (found := sql.one(connection, "PRAGMA integrity_check(1)")) != "ok":
        raise Damaged(found)
    # SQLite fills in what is missing of the last page with zeros.
    path = Path(connection.execute("PRAGMA database_list").fetchall()[0][2])
    if path.stat().st_size % sql.one(connection, "PRAGMA page_size"):
        raise Damaged("its end is missing")


def check_saves(connection: Connection) -> None:
    """Raises Damaged. SQLite's check does not look into a value."""
    if not all(is_whole(save) for (save,) in connection.execute("SELECT save FROM saves")):
        raise Damaged("a saved game is garbled")


def is_whole(save: Any) -> bool:
    """By zlib's checksum."""
    try:
        return bool(zlib.decompress(save))
    except (TypeError, zlib.error):
        return False


def back_up(path: Path) -> None:
    """Keeps the backup that there is, if the database is damaged or holds less than it."""
    with sql.opened(path) as source:
        with suppress(FileNotFoundError, Damaged), sql.opened(backup_of(path)) as backup:
            for table in set(sql.tables(backup)) - set(_SHRINKING):
                count = f'SELECT count(*) FROM "{table}"'
                if sql.one(source, count) < sql.one(backup, count):
                    return
        _write_copy(source, backup_of(path))


def _write_copy(source: Connection, path: Path) -> None:
    """`path` is replaced only by a whole and sound copy. The caller holds the folder's lock."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        draft.unlink(missing_ok=True)
        with sql.connected(draft, create=True) as copy, source:
            # `backup` would wait for a lock without end, so the lock is taken first.
            source.execute("BEGIN")
            sql.tables(source)
            source.backup(copy)
            check(copy)
            check_saves(copy)
        # A journal belongs to the file that is replaced, and would be played into the new one.
        Path(f"{path}-journal").unlink(missing_ok=True)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def rebuild(path: Path, last_seen: Connection) -> str | None:
    """Replaces a damaged or missing database, and returns what the player should know.

    Each row comes from the first source that has it: the file, `last_seen` or the backup.
    """
    with closing(sql.in_memory()) as new:
        with suppress(FileNotFoundError), sql.connected(path) as damaged:
            _salvage(damaged, new)
        _salvage(last_seen, new)
        with suppress(FileNotFoundError, NewerFormat), sql.connected(backup_of(path)) as backup:
            _salvage(backup, new)
        new.execute("DELETE FROM unfinished WHERE key NOT IN (SELECT key FROM saves)")
        kept = sql.one(new, "SELECT count(*) FROM games")
        with_moves = sql.one(new, "SELECT count(*) FROM games JOIN saves USING (key)")
        news = None
        if path.exists():
            # A copy, so that a kill at any moment leaves a file to salvage.
            shutil.copyfile(path, aside := unused_name(path, "damaged"))
            news = damage_report(path, f"as {aside.name}", kept, with_moves)
        elif backup_of(path).exists():
            news = f"{path.name} was missing, and its backup gave back {counted(kept, 'game')}."
        try:
            _write_copy(new, path)
        except OSError:
            if path.exists():  # Or each try would leave another.
                aside.unlink()
            raise
        return news


def _salvage(source: Connection, target: Connection) -> None:
    check_version(source, len(schema.STEPS))
    for table in sql.tables(target):
        columns = {column[1] for column in target.execute(f"PRAGMA table_info({table})")}
        for row in readable_rows(source, table):
            known = {name: row[name] for name in columns & row.keys()}
            if known and (table != "saves" or is_whole(row.get("save"))):
                sql.insert(target, table, known)


def check_version(connection: Connection, newest: int) -> None:
    """Raises NewerFormat, even for a damaged file: that is for the newer version to salvage."""
    with suppress(Damaged), sql.plain_errors():
        connection.execute("PRAGMA writable_schema = ON")
        sql.version_of(connection, newest)


def readable_rows(connection: Connection, table: str) -> Iterator[dict[str, Any]]:
    """Asks for one row at a time, so that a bad page costs only the rows on it."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    with suppress(Damaged), sql.plain_errors():
        # Without this, SQLite reads nothing of a file that is shorter than its header says.
        connection.execute("PRAGMA writable_schema = ON")
        heading = connection.execute(f"SELECT * FROM {table} LIMIT 0").description
        names = [column[0] for column in heading]
        number = last_read = 0
        while number < last_read + _LONGEST_GAP:
            number += 1
            with suppress(Damaged), sql.plain_errors():
                if not (rows := connection.execute(query, [number]).fetchall()):
                    return
                if number <= rows[0][0] < _LAST_ROW:
                    number = last_read = rows[0][0]
                    yield dict(zip(names, rows[0][1:], strict=True))


def damage_report(path: Path, where: str, kept: int, with_moves: int) -> str:
    """The table and its indexes each tell how many games there were, if one of them is whole."""
    totals = []
    for source in ("NOT INDEXED", "INDEXED BY games_by_time", "INDEXED BY games_by_board"):
        with suppress(Damaged), sql.connected(path) as connection:
            connection.execute("PRAGMA writable_schema = ON")
            totals.append(sql.one(connection, f"SELECT count(number) FROM games {source}"))
    bare = f" ({kept - with_moves:,} without the moves)" if with_moves < kept else ""
    lost = f"{max(max(totals) - kept, 0):,}" if totals else "unknown"
    return (
        f"{path.name} was damaged, and is kept {where}."
        f" Games recovered: {kept:,}{bare}. Not readable: {lost}."
    )
