"""The history's SQLite file. Each use opens and closes it, so no window ever holds it for long."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from penrose._core import NewerFormat
from penrose.ui.session.category import Category

from .entries import FIELDS, dump_entry, dump_kind, load_entry, load_kind
from .entry import Entry, Totals

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Pnrs")
# Another window's write takes milliseconds. The window itself may be the one that waits.
BUSY_SECONDS = 1.0

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    game_id TEXT NOT NULL,
    finished REAL NOT NULL,
    kind TEXT NOT NULL,
    tiles INTEGER NOT NULL,
    mines INTEGER NOT NULL,
    won INTEGER NOT NULL,
    seconds REAL NOT NULL,
    bbbv INTEGER NOT NULL,
    clicks INTEGER NOT NULL,
    unranked TEXT,
    counted INTEGER NOT NULL,
    board TEXT NOT NULL,
    code TEXT
);
CREATE INDEX games_by_time ON games (finished);
CREATE INDEX games_by_board ON games (board);
CREATE TABLE saves (key TEXT PRIMARY KEY REFERENCES games (key), save BLOB NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""
_COLUMNS = ", ".join(FIELDS)
# The last is what a missing table or column gives.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def add(self, entry: Entry, save: bytes) -> None:
        """Both or neither. Adding a game again does nothing."""
        marks = ", ".join(f":{name}" for name in FIELDS)
        with self._connection as connection:
            connection.execute(
                f"INSERT OR IGNORE INTO games ({_COLUMNS}) VALUES ({marks})", dump_entry(entry)
            )
            connection.execute(
                "INSERT OR IGNORE INTO saves VALUES (?, ?)", (entry.key, zlib.compress(save))
            )

    def check(self) -> None:
        if (found := self._all("PRAGMA integrity_check(1)")[0][0]) != "ok":
            raise ValueError(found)
        self._all(f"SELECT {_COLUMNS}, save FROM games JOIN saves USING (key) LIMIT 1")

    def has(self, key: str) -> bool:
        return bool(self._all("SELECT 1 FROM games WHERE key = ?", key))

    def games_on(self, board: str) -> set[str]:
        return {row[0] for row in self._all("SELECT game_id FROM games WHERE board = ?", board)}

    def extent(self) -> tuple[int, int]:
        """How many games there are, and the number of the last to be added."""
        (extent,) = self._all(
            "SELECT (SELECT count(*) FROM games), (SELECT max(number) FROM games)"
        )
        return extent[0], extent[1] or 0

    def page(self, last: int, first: int, count: int) -> list[Entry | None]:
        """The latest first, as in every list here. Games added after number `last` are left out."""
        query = "SELECT number FROM games WHERE +number <= ? ORDER BY finished DESC, number DESC"
        numbers = [row[0] for row in self._all(f"{query} LIMIT ? OFFSET ?", last, count, first)]
        entries = self._entries(f"WHERE number IN ({', '.join('?' * len(numbers))})", *numbers)
        return [entries.get(number) for number in numbers]

    def everything(self) -> list[Entry]:
        return list(self._entries("ORDER BY finished DESC, number DESC").values())

    def wins(self, category: Category, most: int) -> list[Entry]:
        clause = "WHERE kind = ? AND won AND counted ORDER BY finished DESC, number DESC LIMIT ?"
        return list(self._entries(clause, dump_kind(category), most).values())

    def totals(self) -> dict[Category, Totals]:
        totals = {}
        for kind, *sums in self._all(
            "SELECT kind, count(*), total(seconds), total(bbbv), total(clicks) FROM games"
            " WHERE won AND unranked IS NULL AND seconds BETWEEN 0 AND 1e15 GROUP BY kind"
        ):
            with suppress(ValueError):
                totals[load_kind(kind)] = Totals(*sums)
        return totals

    def save_of(self, key: str) -> bytes | None:
        with suppress(IndexError, TypeError, zlib.error):
            return zlib.decompress(self._all("SELECT save FROM saves WHERE key = ?", key)[0][0])
        return None

    def _entries(self, clause: str, *values: object) -> dict[int, Entry]:
        """One row that makes no sense does not spoil the others."""
        entries = {}
        for number, *row in self._all(f"SELECT number, {_COLUMNS} FROM games {clause}", *values):
            with suppress(ValueError):
                entries[number] = load_entry(dict(zip(FIELDS, row, strict=True)))
        return entries

    def _all(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall()


@contextmanager
def opened(path: Path, *, create: bool = False) -> Iterator[Database]:
    """Raises as the readers of the other files do: NewerFormat, ValueError if it is damaged,
    FileNotFoundError if it holds nothing yet, and OSError if it cannot be used just now.
    """
    if not create:
        path.stat()
    # Even a reader must be able to write, to roll back what a killed window left half done.
    address = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
    address = address if address.startswith("file:///") else address.replace("//", "////", 1)
    try:
        with closing(sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            _prepare(connection, create)
            if not create:
                connection.execute("BEGIN")  # Every answer is then of the same moment.
            yield Database(connection)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise ValueError(str(error)) from None
        raise OSError(None, str(error)) from None


def _prepare(connection: sqlite3.Connection, create: bool) -> None:
    # In one statement, since another window may be making the tables.
    application, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > VERSION:
        raise NewerFormat(f"it has version {version}, and only {VERSION} is understood")
    if (application, version, tables) == (0, 0, 0):
        if not create:
            raise FileNotFoundError
        connection.executescript(_SCHEMA)
    elif (application, version) != (APPLICATION_ID, VERSION):
        raise ValueError("it is not a history of games")
