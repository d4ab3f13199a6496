"""The ways a tile can look. To add one, add a member and its style; the shader needs no change."""

from enum import Enum, IntEnum
from typing import NamedTuple

from penrose.ui.toolkit.graphics.theme import CLEAR, Color, Theme


class Face(IntEnum):
    HIDDEN = 0
    REVEALED = 1
    FLAG = 2
    MINE = 3
    EXPLODED = 4
    WRONG_FLAG = 5


class Highlight(IntEnum):
    """Drawn over a face. Where several fall on one tile, the highest shows."""

    NONE = 0
    NEIGHBOR = 1
    HOVER = 2
    CURSOR = 3
    PRESSED = 4


class Role(IntEnum):
    """A tile's part in a hint. It is drawn over the face, and under the highlight."""

    NONE = 0
    DIMMED = 1
    HATCHED = 2
    THIS = 3
    THAT = 4
    KNOWN_MINE = 5
    MINE = 6
    SAFE = 7
    WRONG_FLAG = 8
    GUESS = 9
    HIT = 10
    # What holds only under a supposition: from earlier pages, and from this one.
    SUPPOSED_MINE = 11
    SUPPOSED_SAFE = 12
    THEN_MINE = 13
    THEN_SAFE = 14
    CLASH = 15


class Hatch(Enum):
    """Each of two clues stripes its own tiles, so the stripes cross on those that they share."""

    THIS = 1
    THAT = 2
    BOTH = 3


class RoleStyle(NamedTuple):
    fill: Color = CLEAR
    ink: Color = CLEAR  # Without it, the tile's own label shows through the fill.
    symbol: str | None = None
    outline: Color = CLEAR
    width: float = 0.0


class FaceStyle(NamedTuple):
    fill: Color  # Laid over the tile's tint.
    ink: Color = CLEAR  # For the symbol or number. A number without ink takes its clue color.
    symbol: str | None = None
    relief: float = 1.0
    joint: Color = CLEAR  # Otherwise the background shows between tiles.
    inset: float = 0.0  # Widens the tile's half of its joints, in logical pixels.


class HighlightStyle(NamedTuple):
    wash: Color = CLEAR
    outline: Color = CLEAR
    width: float = 0.0


def face_styles(theme: Theme) -> dict[Face, FaceStyle]:
    return {
        Face.HIDDEN: FaceStyle(CLEAR),
        Face.REVEALED: FaceStyle(theme.revealed, relief=0, joint=theme.joint),
        Face.FLAG: FaceStyle(
            theme.flagged, theme.on_flagged, "flag", joint=theme.on_flagged, inset=0.5
        ),
        Face.MINE: FaceStyle(theme.mined, theme.on_mined, "mine", relief=0.4),
        Face.EXPLODED: FaceStyle(theme.exploded, theme.on_exploded, "burst", relief=0.4),
        Face.WRONG_FLAG: FaceStyle(theme.on_exploded, theme.exploded, "wrong-flag", relief=0),
    }


def role_styles(theme: Theme) -> dict[Role, RoleStyle]:
    def ringed(fill: Color, ink: Color, symbol: str | None = None, width: float = 2) -> RoleStyle:
        return RoleStyle(fill, ink, symbol, theme.outline, width)

    return {
        Role.NONE: RoleStyle(),
        Role.DIMMED: RoleStyle(theme.background.faded(0.62)),
        Role.HATCHED: RoleStyle(theme.tints[0].faded(0.6)),
        Role.THIS: ringed(theme.outline, theme.revealed),
        Role.THAT: ringed(theme.revealed, theme.outline, width=3),
        Role.KNOWN_MINE: RoleStyle(theme.on_mined, theme.mined, "mine", theme.mined, 0.5),
        Role.MINE: ringed(theme.mined, theme.on_mined, "mine"),
        Role.SAFE: ringed(theme.safe, theme.on_safe, "check"),
        Role.WRONG_FLAG: ringed(theme.safe, theme.on_safe, "wrong-flag"),
        Role.GUESS: ringed(theme.flagged, theme.on_flagged, "help"),
        Role.HIT: ringed(theme.exploded, theme.on_exploded, "burst"),
        Role.SUPPOSED_MINE: RoleStyle(theme.odds[1], theme.on_odds, "mine"),
        Role.SUPPOSED_SAFE: RoleStyle(theme.odds[1], theme.on_odds, "check"),
        Role.THEN_MINE: ringed(theme.odds[1], theme.on_odds, "mine", 3),
        Role.THEN_SAFE: ringed(theme.odds[1], theme.on_odds, "check", 3),
        Role.CLASH: ringed(theme.exploded, theme.on_exploded, width=2.5),
    }


def highlight_styles(theme: Theme) -> dict[Highlight, HighlightStyle]:
    return {
        Highlight.NONE: HighlightStyle(),
        Highlight.NEIGHBOR: HighlightStyle(theme.glow, theme.halo, 0.35),
        Highlight.HOVER: HighlightStyle(theme.glow, theme.outline, 2.0),
        Highlight.CURSOR: HighlightStyle(theme.glow, theme.outline, 3.6),
        Highlight.PRESSED: HighlightStyle(theme.revealed.faded(0.62), theme.halo, 0.35),
    }
