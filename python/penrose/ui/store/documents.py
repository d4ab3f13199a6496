"""Settings, statistics and the window's part of a save, to and from JSON."""

import json
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import Any

from msgspec import structs

from penrose._core import NewerFormat
from penrose._files import read_json
from penrose.ui.session.category import Category
from penrose.ui.session.contest import AIDS, Time

from .checks import checked, number, of_type, one_of, or_null, whole
from .days import Day, Days, Win
from .statistics import Record, Statistics

#: Version 2 added the grid, and the fields that are named `_SINCE_2`. What needs none of that is
#: written as version 1.
VERSION = 2
#: Of the daily results and the lessons, which have had no other.
FIRST_VERSION = 1


# Any name will do here: a record of a tiling that this version lacks is still worth keeping.
_CATEGORY = {
    "tiling": of_type(str),
    "level": of_type(str),
    "no_guess": of_type(bool),
    "logic": or_null(of_type(str)),
}
_CATEGORY_SINCE_2 = {
    "difficulty": or_null(of_type(str)),
    "mines": or_null(whole()),
    "shape": or_null(of_type(str)),
    "patch": or_null(of_type(str)),
    "wrap": or_null(lambda value: value is True),
}
_RECORD = {
    "played": whole(),
    "won": whole(),
    "best_seconds": or_null(number()),
    "best_bbbv_per_second": or_null(number()),
    "streak": whole(),
    "best_streak": whole(),
}
_STATISTICS = {
    "records": of_type(list),
    "counted": lambda ids: type(ids) is list and all(map(of_type(str), ids)),
}
_AIDS = {"aids": lambda aids: type(aids) is list and all(map(one_of(AIDS), aids))}
_DAY = {"game": of_type(str), "opened_on_time": of_type(bool), "tried": of_type(bool)}


def _read(path: Path, newest: int = VERSION) -> object:
    document = read_json(path)
    version = checked(document, {"version": whole(1)})["version"]
    if version > newest:
        raise NewerFormat(f"{path.name} has version {version}, and only {newest} is understood")
    return document


def _dump(fields: dict[str, Any], version: int) -> bytes:
    return (json.dumps({"version": version, **fields}, indent=2) + "\n").encode()


def load_category(row: object) -> Category:
    return Category(**checked(row, _CATEGORY) | checked(row, _CATEGORY_SINCE_2, partial=True))


def _load_record(row: object) -> Record:
    return Record(load_category(row), **checked(row, _RECORD))


def _record_as_stored(record: Record) -> dict[str, Any]:
    figures = asdict(record)
    row = structs.asdict(figures.pop("category")) | figures
    return {k: v for k, v in row.items() if v is not None or k not in _CATEGORY_SINCE_2}


def load_statistics(path: Path) -> Statistics:
    fields = checked(_read(path), _STATISTICS)
    records = tuple(map(_load_record, fields["records"]))
    if len({record.category for record in records}) < len(records):
        raise ValueError("two records are for the same kind of game")
    return Statistics(records, tuple(fields["counted"]))


def dump_statistics(statistics: Statistics) -> bytes:
    rows = [_record_as_stored(record) for record in statistics]
    version = 2 if any(row.keys() & _CATEGORY_SINCE_2 for row in rows) else 1
    return _dump({"records": rows, "counted": statistics.counted}, version)


def _load_time(source: object) -> Time:
    fields = checked(source, {"tenths": whole(), **_AIDS})
    return Time(fields["tenths"], tuple(fields["aids"]))


def _load_date(source: object) -> date:
    return date.fromisoformat(checked(source, {"day": of_type(str)})["day"])


def _load_day(row: dict[str, Any]) -> Day:
    day = Day(**checked(row, _DAY))
    if (win := row.get("win")) is None:
        return day
    fields = checked(win, {"code": of_type(str), "on_time": of_type(bool)})
    return replace(day, win=Win(_load_time(win.get("time")), **fields))


def load_days(path: Path) -> Days:
    rows = checked(_read(path, FIRST_VERSION), {"days": of_type(list)})["days"]
    return Days({_load_date(row): _load_day(row) for row in rows})


def dump_days(days: Days) -> bytes:
    rows = [{"day": day.isoformat()} | asdict(days[day]) for day in sorted(days.by_date)]
    return _dump({"days": rows}, FIRST_VERSION)


def load_lessons(path: Path) -> frozenset[str]:
    check = {"passed": lambda names: type(names) is list and all(map(of_type(str), names))}
    return frozenset(checked(_read(path, FIRST_VERSION), check)["passed"])


def dump_lessons(passed: frozenset[str]) -> bytes:
    return _dump({"passed": sorted(passed)}, FIRST_VERSION)
