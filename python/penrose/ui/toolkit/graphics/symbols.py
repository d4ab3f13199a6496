"""Digits and icons as distance fields, which stay sharp at any size and need no font.

Each is drawn with y up in a square from -EXTENT to EXTENT. A digit is 1 high.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

EXTENT = 0.8
CELL = 80

Field = NDArray[np.float32]
Path = NDArray[np.complex64]

_STEPS = ((np.arange(CELL) + 0.5) / CELL * 2 - 1) * EXTENT
_GRID = (_STEPS[None, :] + 1j * _STEPS[:, None]).astype(np.complex64)


def _path(text: str) -> Path:
    """Points written `x,y`. Three joined by `~` continue the path as a cubic Bézier curve."""
    points: list[complex] = []
    t = np.linspace(0, 1, 9)[1:]
    for word in text.split():
        given = [complex(*map(float, pair.split(","))) for pair in word.split("~")]
        if len(given) == 3:
            a, (b, c, d) = points[-1], given
            given = list(a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3)
        points += given
    return np.array(points, np.complex64)


def _stroke(path: str | Path, radius: float = 0.1) -> Field:
    points = _path(path) if isinstance(path, str) else path
    offsets, sides = _GRID - points[:-1, None, None], np.diff(points)[:, None, None]
    along = np.clip((offsets * (1 / sides)).real, 0, 1)
    return np.asarray(np.abs(offsets - along * sides).min(axis=0) - radius, np.float32)


def _solid(path: str | Path, rounding: float = 0.04) -> Field:
    points = _path(path) if isinstance(path, str) else path
    closed = np.append(points, points[0])
    rays = closed[:, None, None] - _GRID
    inside = np.abs(np.angle(rays[1:] * rays[:-1].conj()).sum(axis=0)) > math.pi
    return np.asarray(np.where(inside, -1, 1) * _stroke(closed, 0) - rounding, np.float32)


def _disk(radius: float, center: complex = 0) -> Field:
    return np.asarray(np.abs(_GRID - center) - radius, np.float32)


def _ring(radius: float, center: complex = 0, thickness: float = 0.1) -> Field:
    return np.abs(_disk(radius, center)) - np.float32(thickness)


def _union(*fields: Field) -> Field:
    return np.asarray(np.minimum.reduce(fields))


def _without(field: Field, hole: Field) -> Field:
    return np.maximum(field, -hole)


def _around(count: int) -> Path:
    return (1j * np.exp(2j * np.pi * np.arange(count) / count)).astype(np.complex64)


def _spokes(inner: float, outer: float, radius: float) -> Field:
    return _union(*(_stroke(np.array([inner, outer]) * way, radius) for way in _around(8)))


def _six() -> Field:
    return _union(_ring(0.31, -0.19j), _stroke(".17,.5 -.12,.47~-.31,.22~-.31,-.19"))


def _flag() -> Field:
    return _union(_stroke("-.3,-.54 -.3,.54", 0.075), _solid("-.3,.55 .5,.23 -.3,-.09", 0.055))


def _mine() -> Field:
    return _without(_union(_disk(0.42), _spokes(0, 0.55, 0.06)), _disk(0.1, -0.14 + 0.14j))


def _cross(reach: float, radius: float) -> Field:
    arm = np.array([-1 - 1j, 1 + 1j], np.complex64) * reach
    return _union(_stroke(arm, radius), _stroke(arm.conj(), radius))


def _wrong_flag() -> Field:
    slash = "-.52,.42 .42,-.46"
    return _union(_without(_flag(), _stroke(slash, 0.15)), _stroke(slash, 0.07))


def _lines(*paths: str) -> Field:
    return _union(*(_stroke(path, 0.07) for path in paths))


def _stripes() -> Field:
    paths = ("-.65,-.65 .65,.65", "-.65,.1 -.1,.65", ".1,-.65 .65,-.1")
    return _union(*(_stroke(path, 0.055) for path in paths))


def _bars() -> Field:
    return _union(*(_stroke(f"-.65,{y} .65,{y}", 0.055) for y in (-0.45, 0, 0.45)))


def _question(size: float = 1) -> Field:
    hook = _path("-.28,.28 -.26,.6~.3,.6~.3,.27 .3,.05~0,.07~0,-.16") * np.float32(size)
    return _union(_stroke(hook, 0.085 * size), _disk(0.105 * size, -0.48j * size))


def _undo() -> Field:
    return _lines(
        "-.22,.5 -.5,.22 -.22,-.06",
        "-.5,.22 .16,.22 .62,.22~.62,-.46~.16,-.46 -.14,-.46",
    )


def _replay() -> Field:
    arc = (0.5 * np.exp(1j * np.linspace(-2.9, 2.6, 24))).astype(np.complex64)
    return _union(_stroke(arc, 0.07), _lines("-.52,.54 -.5,.18 -.15,.2"))


_SHAPES: dict[str, Callable[[], Field]] = {
    "0": lambda: _stroke(
        "0,.5 .22,.5~.31,.3~.31,0 .31,-.3~.22,-.5~0,-.5 -.22,-.5~-.31,-.3~-.31,0"
        " -.31,.3~-.22,.5~0,.5"
    ),
    "1": lambda: _stroke("-.2,.32 .08,.5 .08,-.5"),
    "2": lambda: _stroke(
        "-.28,.31 -.24,.44~-.13,.5~0,.5 .17,.5~.28,.39~.28,.24 .28,.1~.2,.01~.08,-.12"
        " -.28,-.5 .3,-.5"
    ),
    "3": lambda: _stroke(
        "-.27,.36 -.21,.45~-.11,.5~0,.5 .16,.5~.26,.41~.26,.27 .26,.12~.14,.03~-.05,.03"
        " .17,.03~.3,-.07~.3,-.23 .3,-.4~.17,-.5~0,-.5 -.13,-.5~-.24,-.45~-.3,-.35"
    ),
    "4": lambda: _stroke(".16,-.5 .16,.5 -.34,-.23 .33,-.23"),
    "5": lambda: _stroke(
        ".25,.5 -.2,.5 -.25,.05 -.17,.11~-.09,.14~0,.14 .18,.14~.3,.01~.3,-.18"
        " .3,-.37~.17,-.5~-.01,-.5 -.13,-.5~-.23,-.45~-.29,-.37"
    ),
    "6": _six,
    "7": lambda: _stroke("-.29,.5 .3,.5 -.1,-.5"),
    "8": lambda: _union(_ring(0.235, 0.265j), _ring(0.28, -0.22j)),
    "9": lambda: _six()[::-1, ::-1],
    "percent": lambda: _union(
        _stroke("-.3,-.5 .3,.5", 0.09), _disk(0.19, -0.33 + 0.33j), _disk(0.19, 0.33 - 0.33j)
    ),
    "dash": lambda: _stroke("-.12,0 .24,0"),
    "pen-circle": lambda: _ring(0.38, thickness=0.12),
    "pen-cross": lambda: _cross(0.34, 0.13),
    "pen-triangle": lambda: _solid("0,.46 .44,-.32 -.44,-.32", 0.06),
    "pen-square": lambda: _solid("-.32,-.32 .32,-.32 .32,.32 -.32,.32", 0.06),
    "pencil": lambda: _lines("-.5,-.5 -.43,-.15 .24,.52 .52,.24 -.15,-.43 -.5,-.5"),
    "screen": lambda: _lines("-.56,.46 .56,.46 .56,-.24 -.56,-.24 -.56,.46", "-.24,-.5 .24,-.5"),
    "bulb": lambda: _lines(
        "-.17,-.28 -.17,-.08~-.4,-.04~-.4,.22 -.4,.74~.4,.74~.4,.22 .4,-.04~.17,-.08~.17,-.28"
        " -.17,-.28",
        "-.13,-.55 .13,-.55",
    ),
    "back": lambda: _stroke(".15,.38 -.22,0 .15,-.38", 0.08),
    "skip": lambda: _union(_stroke("-.36,.38 .02,0 -.36,-.38", 0.08), _lines(".34,.4 .34,-.4")),
    "forward": lambda: _stroke("-.15,.38 .22,0 -.15,-.38", 0.08),
    "skip-back": lambda: _union(
        _stroke(".36,.38 -.02,0 .36,-.38", 0.08), _lines("-.34,.4 -.34,-.4")
    ),
    "play": lambda: _solid("-.26,.42 .44,0 -.26,-.42"),
    "rising": _stripes,
    "falling": lambda: _stripes()[::-1],
    "dots": lambda: _union(*(_disk(0.17, 0.34 * (1 + 1j) * way) for way in _around(4))),
    "level": _bars,
    "upright": lambda: _bars().T,
    "mute": lambda: _question(0.74),
    "gem": lambda: _without(
        _solid("-.3,.44 .3,.44 .58,.12 0,-.54 -.58,.12"), _stroke("-.7,.12 .7,.12", 0.04)
    ),
    "map": lambda: _lines(
        "-.18,.48 -.54,.34 -.54,-.48 -.18,-.34 .18,-.48 .54,-.34 .54,.48 .18,.34 -.18,.48",
        "-.18,.48 -.18,-.34",
        ".18,.34 .18,-.48",
    ),
    "flag": _flag,
    "wrong-flag": _wrong_flag,
    "mine": _mine,
    "burst": lambda: _without(
        _solid(_around(18) * np.array([0.7, 0.38] * 9, np.float32), 0.02), _disk(0.16)
    ),
    "check": lambda: _stroke("-.46,-.02 -.15,-.34 .47,.35"),
    "cross": lambda: _cross(0.38, 0.08),
    "chevron": lambda: _stroke("-.36,.17 0,-.19 .36,.17", 0.09),
    "plus": lambda: _union(_stroke("-.46,0 .46,0", 0.085), _stroke("0,-.46 0,.46", 0.085)),
    "contrast": lambda: _union(
        _ring(0.54, thickness=0.065), _without(_disk(0.54), _GRID.real.astype(np.float32))
    ),
    "fit": lambda: _union(*(_stroke(_path(".18,.5 .5,.5 .5,.18") * w, 0.07) for w in _around(4))),
    "minus": lambda: _stroke("-.46,0 .46,0", 0.085),
    "clock": lambda: _union(_ring(0.53, thickness=0.07), _lines("0,.28 0,0 .2,-.14")),
    "help": _question,
    "menu": lambda: _lines("-.5,.38 .5,.38", "-.5,0 .5,0", "-.5,-.38 .5,-.38"),
    "undo": _undo,
    "redo": lambda: _undo()[:, ::-1],
    "replay": _replay,
    "pause": lambda: _union(_stroke("-.22,-.4 -.22,.4", 0.11), _stroke(".22,-.4 .22,.4", 0.11)),
    "copy": lambda: _lines("-.2,.2 .5,.2 .5,-.52 -.2,-.52 -.2,.2", "-.52,-.2 -.52,.52 .2,.52"),
    "page": lambda: _lines(
        "-.42,.54 .14,.54 .42,.26 .42,-.54 -.42,-.54 -.42,.54",
        "-.16,.04 .16,.04",
        "-.16,-.24 .16,-.24",
    ),
    "paste": lambda: _lines(
        "0,.54 0,-.12", "-.26,.12 0,-.14 .26,.12", "-.5,-.16 -.5,-.5 .5,-.5 .5,-.16"
    ),
    "calendar": lambda: _lines(
        "-.5,.38 .5,.38 .5,-.5 -.5,-.5 -.5,.38",
        "-.5,.1 .5,.1",
        "-.24,.56 -.24,.38",
        ".24,.56 .24,.38",
    ),
    "chart": lambda: _union(
        *(_stroke(bar, 0.1) for bar in ("-.4,-.44 -.4,-.1", "0,-.44 0,.44", ".4,-.44 .4,.14"))
    ),
    "gear": lambda: _without(_union(_disk(0.45), _spokes(0, 0.51, 0.11)), _disk(0.22)),
    "star": lambda: _solid(_around(10) * np.array([0.62, 0.28] * 5, np.float32)),
    "warning": lambda: _without(
        _solid("0,.55 .58,-.46 -.58,-.46", 0.08),
        _union(_lines("0,.22 0,-.08"), _disk(0.085, -0.32j)),
    ),
}

# A digit's index is its value.
INDEX = {name: index for index, name in enumerate(_SHAPES)}


@cache
def atlas() -> Field:
    """Every symbol, stacked in order of `INDEX`: the distance to its edge, negative inside."""
    return np.concatenate([draw() for draw in _SHAPES.values()]).astype(np.float32)
