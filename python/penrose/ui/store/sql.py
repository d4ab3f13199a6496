"""Opening a database, and moving rows between its tables and structs."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

import msgspec

from penrose._core import check_version

from . import schema

#: Another window's write takes milliseconds, and only the writer's thread waits for it.
BUSY_SECONDS = 2.0
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # A table or column is missing.
    sqlite3.SQLITE_CONSTRAINT,  # A garbled row is copied.
)

_Row = TypeVar("_Row", bound=msgspec.Struct)


class Damaged(ValueError):
    """The file is not a whole database of games."""


def address(path: Path, mode: str = "rw") -> str:
    """Even a reader asks to write, so as to roll back what a killed window left half done."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return uri if uri.startswith("file:///") else uri.replace("//", "////", 1)  # A Windows share.


def _connect(uri: str) -> Connection:
    connection = sqlite3.connect(
        uri, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


@contextmanager
def plain_errors() -> Iterator[None]:
    """SQLite's errors become Damaged, or an OSError if the file cannot be used just now."""
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise Damaged(str(error)) from None
        raise OSError(None, str(error)) from None
    except UnicodeDecodeError:  # In the message, which quotes a garbled schema.
        raise Damaged("its schema is garbled") from None


@contextmanager
def connected(path: Path, *, create: bool = False) -> Iterator[Connection]:
    """To any SQLite file, whatever it holds."""
    if not create:
        path.stat()  # A missing file gets its own error.
    with plain_errors(), closing(_connect(address(path, "rwc" if create else "rw"))) as connection:
        yield connection


@contextmanager
def opened(path: Path) -> Iterator[Connection]:
    """To a database of games, brought up to this version. May also raise NewerFormat."""
    with connected(path) as connection:
        if version_of(connection, len(schema.STEPS)) < len(schema.STEPS):
            with transaction(connection):  # Asked again, as another window may have been first.
                _take_steps(connection, version_of(connection, len(schema.STEPS)))
        yield connection


def in_memory() -> Connection:
    """An empty database of games."""
    connection = _connect(":memory:")
    connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    _take_steps(connection, 0)
    return connection


def version_of(connection: Connection, newest: int) -> int:
    version: int = one(connection, "PRAGMA user_version")
    if version < 1 or one(connection, "PRAGMA application_id") != schema.APPLICATION_ID:
        raise Damaged("it is no database of games")
    check_version("database", version, newest)
    return version


def _take_steps(connection: Connection, version: int) -> None:
    for step in schema.STEPS[version:]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {len(schema.STEPS)}")


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    """No other window can write between what the block reads and what it writes."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


def tables(connection: Connection) -> list[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    return [name for (name,) in connection.execute(query)]


def one(connection: Connection, query: str, *values: object) -> Any:
    """The first column of the first row, or None."""
    rows = connection.execute(query, values).fetchall()
    return rows[0][0] if rows else None


def select(connection: Connection, kind: type[_Row], source: str, *values: object) -> list[_Row]:
    """`source` is what follows FROM."""
    names = kind.__struct_fields__
    rows = connection.execute(f"SELECT {', '.join(names)} FROM {source}", values)
    return structs(kind, (dict(zip(names, row, strict=True)) for row in rows))


def structs(kind: type[_Row], rows: Iterable[Mapping[str, object]]) -> list[_Row]:
    """A row that makes no sense is left out, and does not spoil the others."""
    found = []
    for row in rows:
        with suppress(ValueError):
            found.append(msgspec.convert(row, kind, strict=False))
    return found


def insert(connection: Connection, table: str, row: Mapping[str, object]) -> bool:
    """False, and no change, if the row's key is taken or it fails a check."""
    query = f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return connection.execute(query, [*map(storable, row.values())]).rowcount > 0


def storable(value: Any) -> Any:
    """Text from a JSON file can hold half a surrogate pair, which SQLite cannot."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
