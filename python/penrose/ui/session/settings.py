"""What the player has asked for."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from penrose._spec import GameSpec

LONG_PRESS_LIMITS = (0.05, 5.0)

_LongPress = Annotated[float, Meta(ge=LONG_PRESS_LIMITS[0], le=LONG_PRESS_LIMITS[1])]
_Pixels = Annotated[int, Meta(ge=1, le=2_000_000)]


@dataclass(frozen=True)
class Preferences:
    """Choices that outlast a game and do not affect its board."""

    theme: str = "dark"
    #: Whether a tap or a left click flags.
    flag_mode: bool = False
    long_press_seconds: _LongPress = 0.4
    #: A clue is finished when it has as many flags around it as it says.
    dim_finished: bool = True
    mark_overflagged: bool = True
    count_down: bool = False
    click_chords: bool = False
    pencil: bool = True
    motion: bool = True
    #: Whether a guess-free board refuses a move with no proof, as a puzzle does.
    proof_rule: bool = False
    #: In logical pixels, once the player has chosen one.
    window_size: tuple[_Pixels, _Pixels] | None = None


@dataclass(frozen=True)
class Settings:
    #: Of the next game.
    spec: GameSpec = field(default_factory=GameSpec)
    preferences: Preferences = field(default_factory=Preferences)
