"""Settings, statistics and the window's part of a save, to and from JSON."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path
from typing import Any

from penrose import Tiling
from penrose._core import MAX_TILES, MIN_TILES, NewerFormat
from penrose._files import read_json
from penrose._reasoning import LOGIC_LEVELS
from penrose._spec import Difficulty
from penrose._tiling import LEVEL_TILES
from penrose.ui.session.attempt import PENS, Attempt
from penrose.ui.session.boards import GRID, grid_sides
from penrose.ui.session.contest import AIDS, Contest, Time
from penrose.ui.session.settings import (
    DIFFICULTIES,
    LONG_PRESS_LIMITS,
    Preferences,
    Settings,
    Setup,
)
from penrose.ui.toolkit.graphics.theme import THEMES

from .checks import Check, checked, number, of_type, one_of, or_null, whole
from .days import Day, Days, Win
from .statistics import Category, Record, Statistics

#: Version 2 added the grid, and the fields that are named `_SINCE_2`. What needs none of that is
#: written as version 1.
VERSION = 2
#: Of the daily results and the lessons, which have had no other.
FIRST_VERSION = 1


def _is_pair(value: Any) -> bool:
    return type(value) is list and len(value) == 2 and all(map(whole(1, MAX_TILES), value))


_LOGIC = {"logic": or_null(one_of(LOGIC_LEVELS))}
_SETUP_SINCE_2: dict[str, Check] = {
    "difficulty": one_of(DIFFICULTIES),
    "shape": lambda value: value == "round" or _is_pair(value),
    "patch": lambda value: value == "random" or whole(0, 2**64 - 1)(value),
    "grid": or_null(_is_pair),
    "wrap": of_type(bool),
}
_SETUP = {
    "tiling": one_of([*Tiling.names(), GRID]),
    "level": one_of(LEVEL_TILES),
    "tiles": or_null(whole(MIN_TILES, MAX_TILES)),
    "mines": or_null(whole()),
    "no_guess": of_type(bool),
    **_LOGIC,
    **_SETUP_SINCE_2,
}
_SWITCHES = ("dim_finished", "mark_overflagged", "count_down", "click_chords", "pencil", "motion")
# Written only where they differ from their defaults. They need no new version, since a reader
# that lacks them passes over them and loses nothing of the game.
_LATER_PREFERENCES = {**dict.fromkeys(_SWITCHES, of_type(bool)), "window_size": or_null(_is_pair)}
_PREFERENCES = {
    **_LATER_PREFERENCES,
    "theme": one_of(THEMES),
    "flag_mode": of_type(bool),
    "long_press_seconds": number(*LONG_PRESS_LIMITS),
}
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
_ATTEMPT = {
    "id": of_type(str),
    "seconds": number(),
    "no_guess": of_type(bool),
    "unranked": or_null(of_type(str)),
}
_ATTEMPT_OPTIONS = {**_LOGIC, "difficulty": or_null(one_of(DIFFICULTIES))}
_ATTEMPT_CLICKS: dict[str, Check] = {
    "times": lambda times: type(times) is list and all(map(whole(), times)),
    "wasted_clicks": whole(0, 2**32),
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


def _load_setup(document: object) -> Setup:
    fields: dict[str, Any] = {
        name: tuple(value) if type(value) is list else value
        for name, value in checked(document, _SETUP, partial=True).items()
    }
    setup = Setup(**fields)
    if setup.shape != "round":  # The library knows which proportions it can cut.
        setup = replace(setup, shape=Setup(shape=setup.shape).new_tiling().shape or "round")
    if (size := setup.grid_size) is None:
        setup = replace(setup, grid=None, wrap=False)
    elif all(side in grid_sides(other, setup.wrap) for side, other in (size, size[::-1])):
        setup = replace(setup, tiles=None)
    else:
        raise ValueError(f"grid cannot be {list(size)}")
    if setup.mines is not None and setup.mines >= setup.tile_count:
        raise ValueError(f"{setup.mines} mines do not fit on {setup.tile_count} tiles")
    return replace(setup, difficulty="classic") if setup.logic else setup


def load_settings(path: Path) -> Settings:
    document = _read(path)
    setup = _load_setup(document)
    preferences = checked(document, _PREFERENCES, partial=True)
    if size := preferences.get("window_size"):
        preferences["window_size"] = tuple(size)
    return Settings(setup, Preferences(**preferences))


def dump_settings(settings: Settings) -> bytes:
    fields = {
        name: value
        for name, value in asdict(settings.setup).items()
        if name not in _SETUP_SINCE_2 or value != getattr(Setup, name)
    }
    version = 2 if fields.keys() & _SETUP_SINCE_2 or settings.setup.tiling == GRID else 1
    preferences = {
        name: value
        for name, value in asdict(settings.preferences).items()
        if name not in _LATER_PREFERENCES or value != getattr(Preferences, name)
    }
    return _dump(fields | preferences, version)


def load_category(row: object) -> Category:
    return Category(**checked(row, _CATEGORY) | checked(row, _CATEGORY_SINCE_2, partial=True))


def _load_record(row: object) -> Record:
    return Record(load_category(row), **checked(row, _RECORD))


def _record_as_stored(record: Record) -> dict[str, Any]:
    figures = asdict(record)
    row = figures.pop("category") | figures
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


def _load_contest(source: dict[str, Any]) -> Contest:
    day, aids, to_beat = _load_date(source), checked(source, _AIDS)["aids"], source.get("to_beat")
    return Contest(day, tuple(aids), None if to_beat is None else _load_time(to_beat))


def _unsaid_difficulty(attempt: Attempt) -> Difficulty | None:
    is_classic = attempt.no_guess and not attempt.logic and attempt.unranked != "shared"
    return "classic" if is_classic else None


def _load_marks(extras: object) -> tuple[tuple[int, int], ...]:
    """A mark that makes no sense is not worth the game's clock, so it is only left out."""
    marks = extras.get("marks") if isinstance(extras, dict) else None
    is_tile, is_pen = whole(0, MAX_TILES), whole(1, len(PENS))
    pairs = [m for m in marks if type(m) is list and len(m) == 2] if type(marks) is list else []
    return tuple({tile: pen for tile, pen in pairs if is_tile(tile) and is_pen(pen)}.items())


def load_attempt(extras: object, no_guess: bool) -> Attempt:
    """A save made by `Game.save` has no extras, and is still a game worth resuming."""
    try:
        optional = checked(extras, _ATTEMPT_OPTIONS, partial=True)
        attempt = Attempt(**checked(extras, _ATTEMPT), **optional)
        if found := checked(extras, {"contest": of_type(dict)}, partial=True):
            attempt = replace(attempt, contest=_load_contest(found["contest"]))
    except ValueError:
        attempt, optional = Attempt(no_guess=no_guess, unranked="unknown"), {}
    attempt = replace(attempt, marks=_load_marks(extras))
    with suppress(ValueError):  # The game is whole without them.
        clicks = checked(extras, _ATTEMPT_CLICKS, partial=True)
        clicks["times"] = tuple(clicks.get("times", ()))
        attempt = replace(attempt, **clicks)
    unsaid = _unsaid_difficulty(attempt)
    return attempt if unsaid and "difficulty" in optional else replace(attempt, difficulty=unsaid)


def dump_attempt(attempt: Attempt) -> str:
    fields = asdict(replace(attempt, times=()))  # It copies slowly.
    fields["times"] = attempt.times
    for name in ("marks", *_ATTEMPT_CLICKS):
        if not fields[name]:
            del fields[name]
    if attempt.difficulty in (_unsaid_difficulty(attempt), "classic"):
        del fields["difficulty"]
    if attempt.contest is None:
        del fields["contest"]
    else:
        fields["contest"] = asdict(attempt.contest) | {"day": attempt.contest.day.isoformat()}
    return json.dumps(fields)


def dump_game(to_json: Callable[[str], bytes], attempt: Attempt) -> bytes:
    """`to_json` writes the game around the window's part, which it does not look into."""
    save = to_json(dump_attempt(attempt))
    if attempt.contest is None and attempt.difficulty in (None, "classic"):
        return save
    # A reader of version 1 would take this for a Classic game, and count it with those.
    return save.replace(b'"version":1,', b'"version":2,', 1)
