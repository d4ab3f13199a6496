"""`settings.json`: the next game's spec and the preferences, side by side in one object."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from penrose._arguments import shown
from penrose._core import check_version
from penrose._files import read_json
from penrose._spec import DEFAULT, GameSpec
from penrose._theme import THEMES
from penrose.ui.session.settings import Preferences, Settings

VERSION = 2
#: Stored settings may hold a level of logic, which becomes the nearest difficulty.
_NEAREST_DIFFICULTY = {None: "classic", "single": "easy", "pair": "hard", "deep": "fiendish"}


class Header(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]


def read_settings(path: Path) -> Settings:
    stored = msgspec.convert(read_json(path), dict[str, Any])
    check_version("file", msgspec.convert(stored, Header).version, VERSION)
    spec = GameSpec(**{name: stored[name] for name in DEFAULT.fields if name in stored})
    if spec.logic or not spec.difficulty:
        spec = spec.changed(logic=None, difficulty=_NEAREST_DIFFICULTY[spec.logic])
    preferences = msgspec.convert(stored, Preferences)
    if preferences.theme not in THEMES:
        raise ValueError(f"theme cannot be {shown(preferences.theme)}")
    return Settings(spec, preferences)


def dump_settings(settings: Settings) -> bytes:
    fields = {"version": VERSION} | settings.spec.fields | asdict(settings.preferences)
    del fields["logic"]
    return (json.dumps(fields, indent=2) + "\n").encode()


def merged(stored: Settings, before: Settings, after: Settings) -> Settings:
    """`stored`, which another window may have written, with only this window's changes."""
    spec = _differences(before.spec.fields, after.spec.fields)
    # Half of one window's board and half of another's might be no board at all.
    how_to_deal = {name: stored.spec.fields[name] for name in ("no_guess", "difficulty")}
    board = after.spec if spec.keys() - how_to_deal.keys() else stored.spec
    preferences = _differences(asdict(before.preferences), asdict(after.preferences))
    return Settings(
        board.changed(**{name: spec.get(name, value) for name, value in how_to_deal.items()}),
        replace(stored.preferences, **preferences),
    )


def _differences(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before[name]}
