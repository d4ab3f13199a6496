"""A game and its `Attempt`, to and from a save. The attempt is the save's key `window`."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType

from penrose import Game
from penrose._files import read_text
from penrose._game import parse_save, snapshot
from penrose._spec import DEFAULT, GameSpec
from penrose.ui.session.attempt import PENS, Attempt, Origin
from penrose.ui.session.daily_run import DailyRun

_Count = Annotated[int, Meta(ge=0, le=2**53)]
_Pen = Annotated[int, Meta(ge=1, le=len(PENS))]
#: A game is whole without these, so one that makes no sense is only left out.
_DETAILS = {
    "marks": tuple[tuple[_Count, _Pen], ...],
    "times": tuple[_Count, ...],
    "wasted_clicks": _Count,
    "mistakes": _Count,
    "campaign": str,
}


class _Window(msgspec.Struct, omit_defaults=True):
    id: str
    seconds: Annotated[float, Meta(ge=0, le=1e15)]
    no_guess: bool
    unranked: str | None
    logic: str | None = None
    #: Left out for the default one.
    difficulty: str | UnsetType | None = UNSET
    daily_run: DailyRun | None = msgspec.field(default=None, name="contest")
    #: Earlier releases judged no moves, and so have neither of these.
    gambles: _Count | None = None
    is_clean: bool = msgspec.field(default=False, name="clean")


def frozen_save(game: Game, attempt: Attempt) -> Callable[[], bytes]:
    """Takes the game as it stands, which is quick. Any thread may then ask for the bytes."""
    frozen = snapshot(game)
    return lambda: frozen.to_json(_dump_attempt(attempt))


def load_save(text: str) -> tuple[Game, Attempt]:
    """A save made by `Game.save` has no `window`, and is still a game worth resuming."""
    game, window = parse_save(text)
    try:
        return game, _load_attempt(game, window)
    except ValueError:
        spec = GameSpec.of(game, difficulty=DEFAULT.difficulty)
        return game, Attempt(spec, Origin.UNKNOWN, gambles=None, is_clean=False)


def read_save(path: Path) -> tuple[Game, Attempt]:
    return load_save(read_text(path))


def _unsaid_difficulty(origin: Origin) -> str | None:
    return None if origin is Origin.SHARED else DEFAULT.difficulty


def _dump_attempt(attempt: Attempt) -> str:
    spec = attempt.spec
    has_difficulty = spec.no_guess and not spec.logic
    is_said = has_difficulty and spec.difficulty != _unsaid_difficulty(attempt.origin)
    window = _Window(
        attempt.id,
        attempt.seconds,
        spec.no_guess,
        attempt.unranked,
        spec.logic,
        spec.difficulty if is_said else UNSET,
        attempt.daily_run,
        attempt.gambles,
        attempt.is_clean,
    )
    details = {name: value for name in _DETAILS if (value := getattr(attempt, name))}
    return json.dumps(msgspec.to_builtins(window) | details)


def _load_attempt(game: Game, stored: Any) -> Attempt:
    window = msgspec.convert(stored, _Window)
    origin = next((each for each in Origin if each.value == window.unranked), Origin.DEALT)
    spec = GameSpec.of(
        game,
        no_guess=window.no_guess,
        difficulty=_unsaid_difficulty(origin) if window.difficulty is UNSET else window.difficulty,
        **({"logic": window.logic} if window.logic else {}),
    )
    aid = window.unranked if origin is Origin.DEALT else None
    attempt = Attempt(spec, origin, aid, window.id, window.seconds, daily_run=window.daily_run)
    attempt = replace(attempt, gambles=window.gambles, is_clean=window.is_clean)
    for name, kind in _DETAILS.items():
        with suppress(KeyError, ValueError):
            attempt = replace(attempt, **{name: msgspec.convert(stored[name], kind)})
    return attempt
