"""Lines of text in the system's font, rendered at device resolution."""

import sys
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain

import pyglet
from pyglet.font.base import Font as Typeface
from pyglet.text import Label

from penrose._theme import Color
from penrose.ui.toolkit.graphics.fonts import Font

_OWN_FAMILIES = {
    "win32": ["Segoe UI", "Tahoma", "Microsoft Sans Serif"],
    "darwin": ["Helvetica Neue", "Helvetica"],
}.get(sys.platform, ["Inter", "Noto Sans", "Cantarell", "Ubuntu", "Roboto"])
_FAMILIES = [*_OWN_FAMILIES, "DejaVu Sans", "Arial", "Liberation Sans"]
_DEFAULT_FAMILY = ""
_PIXEL_DPI = 72  # At which a point is a pixel.
_CAP_HEIGHT = 0.72


@cache
def _family() -> str | None:
    """None if no font can be loaded. The board needs none, so the game goes on without words."""
    for family in chain(filter(pyglet.font.have_font, _FAMILIES), [_DEFAULT_FAMILY]):
        with suppress(Exception):  # Each system's font code fails in its own way.
            for weight in ("normal", "bold"):
                pyglet.font.load(family, weight=weight).get_glyphs("a")
            return family
    print("penrose: no font could be loaded, so the window shows no words", file=sys.stderr)
    return None


def _weight(font: Font) -> str:
    return "bold" if font.bold else "normal"


@cache
def _typeface(font: Font, scale: float) -> Typeface:
    return pyglet.font.load(_family(), font.size * scale, _weight(font), dpi=_PIXEL_DPI)


@lru_cache(maxsize=4096)
def device_width(text: str, font: Font, scale: float) -> float:
    if _family() is None:
        return len(text) * font.size * scale / 2
    glyphs, positions = _typeface(font, scale).get_glyphs(text)
    return sum(glyph.advance for glyph in glyphs) + sum(p.x_advance for p in positions)


class TextPainter:
    """Keeps each label for as long as it is drawn in every frame."""

    def __init__(self) -> None:
        self._kept: dict[object, Label] = {}
        self._drawn: dict[object, Label] = {}

    def draw(self, text: str, x: float, y: float, font: Font, color: Color, scale: float) -> None:
        """`x` is the left end and `y` the middle of the capitals, in device pixels with y up."""
        if _family() is None:
            return
        key = (text, font, color, scale)
        label = self._drawn.get(key) or self._kept.pop(key, None)
        position = (round(x), round(y - font.size * scale * _CAP_HEIGHT / 2), 0)
        if label is None:
            red, green, blue, alpha = (round(255 * part) for part in color)
            label = Label(
                text,
                *position,
                font_name=_family(),
                font_size=font.size * scale,
                weight=_weight(font),
                dpi=_PIXEL_DPI,
                color=(red, green, blue, alpha),
            )
        elif label.position != position:
            label.position = position
        self._drawn[key] = label
        label.draw()

    def end_frame(self) -> None:
        for label in self._kept.values():
            label.delete()
        self._kept, self._drawn = self._drawn, {}
