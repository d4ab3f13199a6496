"""A finished game as a row of the history, and as a file that waits to become one."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from penrose._core import NewerFormat
from penrose._files import read_json
from penrose.ui.session.category import Category

from .checks import Check, checked, number, of_type, or_null, whole
from .documents import load_category
from .entry import Entry

WAITING_VERSION = 1
# Well short of the last date that every system can write.
_YEAR_3000 = 32_503_680_000

FIELDS: dict[str, Check] = {
    "key": of_type(str),
    "game_id": of_type(str),
    "finished": number(0, _YEAR_3000),
    "kind": of_type(str),
    "tiles": whole(),
    "mines": whole(),
    "won": whole(0, 1),
    "seconds": number(),
    "bbbv": whole(),
    "clicks": whole(),
    "unranked": or_null(of_type(str)),
    "counted": whole(0, 1),
    "board": of_type(str),
    "code": or_null(of_type(str)),
}


def dump_kind(category: Category) -> str:
    """Fields that do not apply are left out, so that a new one changes no earlier kind."""
    fields = {name: value for name, value in asdict(category).items() if value is not None}
    return json.dumps(fields, sort_keys=True)


@lru_cache(1024)
def load_kind(text: object) -> Category:
    fields = json.loads(str(text))
    return load_category({"logic": None} | fields if isinstance(fields, dict) else fields)


def storable(text: str) -> str:
    """A file can hold half a surrogate pair, which SQLite cannot."""
    return text.encode(errors="replace").decode()


def dump_entry(entry: Entry) -> dict[str, Any]:
    row: dict[str, Any] = vars(entry) | {"won": int(entry.won), "counted": int(entry.counted)}
    row["kind"] = dump_kind(row.pop("category"))
    return {name: storable(value) if type(value) is str else value for name, value in row.items()}


def load_entry(row: object) -> Entry:
    fields = checked(row, FIELDS)
    fields |= {name: bool(fields[name]) for name in ("won", "counted")}
    return Entry(category=load_kind(fields.pop("kind")), **fields)


def dump_waiting(entry: Entry, save: bytes) -> bytes:
    document = {"version": WAITING_VERSION, **dump_entry(entry), "save": save.decode()}
    return json.dumps(document).encode()


def load_waiting(path: Path) -> tuple[Entry, bytes]:
    document = read_json(path)
    if checked(document, {"version": whole(1)})["version"] > WAITING_VERSION:
        raise NewerFormat(f"{path.name} is from a newer version")
    return load_entry(document), checked(document, {"save": of_type(str)})["save"].encode()
