"""A finished game as a row of the history, and as a file that waits to become one."""

import json
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..._internal import NewerFormat, read_json
from ..model.entry import Entry
from ..model.statistics import Category
from .documents import Check, _fields, _is, _number, _or_null, _whole, load_category

WAITING_VERSION = 1
# Well short of the last date that every system can write.
_YEAR_3000 = 32_503_680_000

FIELDS: dict[str, Check] = {
    "key": _is(str),
    "game_id": _is(str),
    "finished": _number(0, _YEAR_3000),
    "kind": _is(str),
    "tiles": _whole(),
    "mines": _whole(),
    "won": _whole(0, 1),
    "seconds": _number(),
    "bbbv": _whole(),
    "clicks": _whole(),
    "unranked": _or_null(_is(str)),
    "counted": _whole(0, 1),
    "board": _is(str),
    "code": _or_null(_is(str)),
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
    fields = _fields(row, FIELDS)
    fields |= {name: bool(fields[name]) for name in ("won", "counted")}
    return Entry(category=load_kind(fields.pop("kind")), **fields)


def dump_waiting(entry: Entry, save: bytes) -> bytes:
    document = {"version": WAITING_VERSION, **dump_entry(entry), "save": save.decode()}
    return json.dumps(document).encode()


def load_waiting(path: Path) -> tuple[Entry, bytes]:
    document = read_json(path)
    if _fields(document, {"version": _whole(1)})["version"] > WAITING_VERSION:
        raise NewerFormat(f"{path.name} is from a newer version")
    return load_entry(document), _fields(document, {"save": _is(str)})["save"].encode()
