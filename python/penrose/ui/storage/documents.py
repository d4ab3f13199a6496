"""Settings, statistics and the window's part of a save, to and from JSON."""

import json
from collections.abc import Callable, Collection
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ... import Tiling
from ..._internal import (
    LEVEL_TILES,
    LOGIC_LEVELS,
    MAX_TILES,
    MIN_TILES,
    NewerFormat,
    read_json,
    shown,
)
from ..graphics.theme import THEMES
from ..model.attempt import Attempt
from ..model.settings import LONG_PRESS_LIMITS, Preferences, Settings, Setup
from ..model.statistics import Category, Record, Statistics

VERSION = 1

Check = Callable[[Any], bool]


def _is(kind: type) -> Check:
    return lambda value: type(value) is kind


def _whole(low: int = 0, high: int = 2**53) -> Check:
    return lambda value: type(value) is int and low <= value <= high


def _number(low: float = 0, high: float = 1e15) -> Check:
    return lambda value: type(value) in (int, float) and low <= value <= high


def _one_of(names: Collection[str]) -> Check:
    return lambda value: type(value) is str and value in names


def _or_null(check: Check) -> Check:
    return lambda value: value is None or check(value)


_LOGIC = {"logic": _or_null(_one_of(LOGIC_LEVELS))}
_SETUP = {
    "tiling": _one_of(Tiling.names()),
    "level": _one_of(LEVEL_TILES),
    "tiles": _or_null(_whole(MIN_TILES, MAX_TILES)),
    "mines": _or_null(_whole()),
    "no_guess": _is(bool),
    **_LOGIC,
}
_PREFERENCES = {
    "theme": _one_of(THEMES),
    "flag_mode": _is(bool),
    "long_press_seconds": _number(*LONG_PRESS_LIMITS),
}
# Any name will do here: a record of a tiling that this version lacks is still worth keeping.
_CATEGORY = {
    "tiling": _is(str),
    "level": _is(str),
    "no_guess": _is(bool),
    "logic": _or_null(_is(str)),
}
_RECORD = {
    "played": _whole(),
    "won": _whole(),
    "best_seconds": _or_null(_number()),
    "best_bbbv_per_second": _or_null(_number()),
    "streak": _whole(),
    "best_streak": _whole(),
}
_STATISTICS = {
    "records": _is(list),
    "counted": lambda ids: type(ids) is list and all(map(_is(str), ids)),
}
_ATTEMPT = {
    "id": _is(str),
    "seconds": _number(),
    "no_guess": _is(bool),
    "unranked": _or_null(_is(str)),
}


def _fields(source: object, checks: dict[str, Check], *, partial: bool = False) -> dict[str, Any]:
    if not isinstance(source, dict):
        raise ValueError(f"expected an object, not {shown(source)}")
    for name, check in checks.items():
        if not (check(source[name]) if name in source else partial):
            fault = f"cannot be {shown(source[name])}" if name in source else "is missing"
            raise ValueError(f"{name} {fault}")
    return {name: source[name] for name in checks if name in source}


def _read(path: Path) -> object:
    document = read_json(path)
    version = _fields(document, {"version": _whole(1)})["version"]
    if version > VERSION:
        raise NewerFormat(f"{path.name} has version {version}, and only {VERSION} is understood")
    return document


def _dump(fields: dict[str, Any]) -> bytes:
    return (json.dumps({"version": VERSION, **fields}, indent=2) + "\n").encode()


def load_settings(path: Path) -> Settings:
    document = _read(path)
    setup = Setup(**_fields(document, _SETUP, partial=True))
    if setup.mines is not None and setup.mines >= setup.tile_count:
        raise ValueError(f"{setup.mines} mines do not fit on {setup.tile_count} tiles")
    return Settings(setup, Preferences(**_fields(document, _PREFERENCES, partial=True)))


def dump_settings(settings: Settings) -> bytes:
    return _dump(asdict(settings.setup) | asdict(settings.preferences))


def load_statistics(path: Path) -> Statistics:
    fields = _fields(_read(path), _STATISTICS)
    records = tuple(
        Record(Category(**_fields(row, _CATEGORY)), **_fields(row, _RECORD))
        for row in fields["records"]
    )
    if len({record.category for record in records}) < len(records):
        raise ValueError("two records are for the same kind of game")
    return Statistics(records, tuple(fields["counted"]))


def dump_statistics(statistics: Statistics) -> bytes:
    rows = [row.pop("category") | row for row in map(asdict, statistics.records)]
    return _dump({"records": rows, "counted": statistics.counted})


def load_attempt(extras: object, no_guess: bool) -> Attempt:
    """A save made by `Game.save` has no extras, and is still a game worth resuming."""
    try:
        return Attempt(**_fields(extras, _ATTEMPT), **_fields(extras, _LOGIC, partial=True))
    except ValueError:
        return Attempt(no_guess=no_guess, unranked="unknown")


def dump_attempt(attempt: Attempt) -> str:
    return json.dumps(asdict(attempt))
