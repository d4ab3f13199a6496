"""The ways a tile can look. To add one, add a member and its style; the shader needs no change."""

from enum import IntEnum
from typing import NamedTuple

from ..theme import CLEAR, Color, Theme


class Face(IntEnum):
    HIDDEN = 0
    REVEALED = 1
    FLAG = 2
    MINE = 3
    EXPLODED = 4
    WRONG_FLAG = 5


class Mark(IntEnum):
    """A highlight over a face. Where several fall on one tile, the highest shows."""

    NONE = 0
    NEIGHBOR = 1
    HOVER = 2
    CURSOR = 3
    PRESSED = 4


class FaceStyle(NamedTuple):
    fill: Color  # Laid over the tile's tint.
    ink: Color = CLEAR  # For the symbol or number. A number without ink takes its clue color.
    symbol: str | None = None
    relief: float = 1.0
    joint: Color = CLEAR  # Otherwise the background shows between tiles.


class MarkStyle(NamedTuple):
    wash: Color = CLEAR
    outline: Color = CLEAR
    width: float = 0.0


def face_styles(theme: Theme) -> dict[Face, FaceStyle]:
    return {
        Face.HIDDEN: FaceStyle(CLEAR),
        Face.REVEALED: FaceStyle(theme.revealed, relief=0, joint=theme.joint),
        Face.FLAG: FaceStyle(theme.flagged, theme.on_flagged, "flag"),
        Face.MINE: FaceStyle(theme.mined, theme.on_mined, "mine", relief=0.4),
        Face.EXPLODED: FaceStyle(theme.exploded, theme.on_exploded, "burst", relief=0.4),
        Face.WRONG_FLAG: FaceStyle(theme.on_exploded, theme.exploded, "wrong-flag", relief=0),
    }


def mark_styles(theme: Theme) -> dict[Mark, MarkStyle]:
    return {
        Mark.NONE: MarkStyle(),
        Mark.NEIGHBOR: MarkStyle(theme.glow, theme.halo, 0.35),
        Mark.HOVER: MarkStyle(theme.glow, theme.outline, 2.0),
        Mark.CURSOR: MarkStyle(theme.glow, theme.outline, 3.6),
        Mark.PRESSED: MarkStyle(theme.revealed.faded(0.62), theme.halo, 0.35),
    }
