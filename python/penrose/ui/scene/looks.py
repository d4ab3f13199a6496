"""The ways a tile can look. To add one, add a member and its style; the shader needs no change."""

from enum import Flag, IntEnum
from typing import NamedTuple

from penrose._theme import CLEAR, Color, Theme


class Face(IntEnum):
    HIDDEN = 0
    REVEALED = 1
    FLAG = 2
    MINE = 3
    EXPLODED = 4
    WRONG_FLAG = 5
    MUTE = 6
    #: Not to be seen on a panel.
    BLANK = 7


class Highlight(IntEnum):
    """Drawn over a face. Where several fall on one tile, the highest shows."""

    NONE = 0
    NEIGHBOR = 1
    #: The tiles that a total counts.
    COUNTED = 2
    HOVER = 3
    CURSOR = 4
    REFUSED = 5
    PRESSED = 6


class Role(IntEnum):
    """A tile's part in a hint. It is drawn over the face, and under the highlight."""

    NONE = 0
    DIMMED = 1
    HATCHED = 2
    THIS = 3
    KNOWN_MINE = 4
    MINE = 5
    SAFE = 6
    WRONG_FLAG = 7
    GUESS = 8
    HIT = 9
    # What holds only under a supposition: from earlier pages, and from this one.
    SUPPOSED_MINE = 10
    SUPPOSED_SAFE = 11
    THEN_MINE = 12
    THEN_SAFE = 13
    CLASH = 14


class Hatch(Flag):
    """A clue's color and pattern. The clue takes the color, and its hidden neighbors the pattern.

    A tile that several clues touch shows all their patterns.
    """

    A = 1
    B = 2
    C = 4
    D = 8
    E = 16


HATCHES = tuple(Hatch)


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
        Face.MUTE: FaceStyle(theme.revealed, theme.muted, "mute", relief=0, joint=theme.joint),
        Face.BLANK: FaceStyle(theme.surface, relief=0, joint=theme.surface),
    }


def role_styles(theme: Theme) -> dict[Role, RoleStyle]:
    def ringed(fill: Color, ink: Color, symbol: str | None = None, width: float = 2) -> RoleStyle:
        return RoleStyle(fill, ink, symbol, theme.outline, width)

    return {
        Role.NONE: RoleStyle(),
        Role.DIMMED: RoleStyle(theme.background.faded(0.62)),
        Role.HATCHED: RoleStyle(),
        # Its dark outline keeps two that touch apart.
        Role.THIS: RoleStyle(theme.outline, theme.revealed, None, theme.revealed, 1.5),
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
        Highlight.COUNTED: HighlightStyle(theme.outline.faded(0.16), theme.outline, 0.9),
        Highlight.REFUSED: HighlightStyle(theme.exploded.faded(0.3), theme.exploded, 3.6),
        Highlight.HOVER: HighlightStyle(theme.glow, theme.outline, 2.0),
        Highlight.CURSOR: HighlightStyle(theme.glow, theme.outline, 3.6),
        Highlight.PRESSED: HighlightStyle(theme.revealed.faded(0.62), theme.halo, 0.35),
    }
