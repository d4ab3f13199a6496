"""A booklet's fonts. They come with a package, so it looks the same from every machine."""

import io
import re
import unicodedata
from pathlib import Path

import pymupdf_fonts
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

# Noto Sans, by style.
_NAMES = {"": "notos", "B": "notosbo"}
# For a font size of 1.
DIGIT_HEIGHT, DIGIT_WIDTH = 0.714, 0.572


def tidied(text: str) -> str:
    """With accents joined to their letters, one kind of line break, and only valid characters."""
    lines = (re.sub(r"[\t\x1f]", " ", line) for line in text.strip().splitlines())
    valid = re.sub("[\0\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", "\n".join(lines))
    return unicodedata.normalize("NFC", valid)


def left_to_right(text: str) -> str:
    """Turns each run of Hebrew or Arabic around, since a PDF holds letters as they stand."""
    kinds = {"R": "r", "AL": "r", "WS": " ", "NSM": " "}
    marked = "".join(kinds.get(unicodedata.bidirectional(char), "l") for char in text)
    letters = list(text)
    for run in re.finditer("r[r ]*r", marked):
        letters[run.start() : run.end()] = reversed(text[run.start() : run.end()])
    return "".join(letters)


def lacking(style: str, text: str) -> str:
    """The characters of `text` that the font cannot draw, once each."""
    known = _font(style).getBestCmap()
    return "".join(char for char in dict.fromkeys(text) if char != "\n" and ord(char) not in known)


def write_font(style: str, boxed: str, path: Path) -> None:
    """With a box for each character of `boxed`. Unlike a gap, it shows, and copies as text.

    The boxes are not a fallback font, since fpdf2 loses the line after one that is all in such.
    """
    font = _font(style)
    if "TTFA" in font:  # Notes of a hinting tool, which embedding would print a warning about.
        del font["TTFA"]
    if boxed:
        names, box = {ord(char): f"box{ord(char)}" for char in boxed}, _box()
        known, shapes, widths = font.getBestCmap(), font["glyf"], font["hmtx"]
        font.setGlyphOrder([*font.getGlyphOrder(), *names.values()])
        for name in names.values():
            shapes.glyphs[name], widths[name] = box, (700, 80)
        FontBuilder(font=font).setupCharacterMap(known | names, allowFallback=True)
    font.save(path)


def _font(style: str) -> TTFont:
    data = io.BytesIO(pymupdf_fonts.myfont(_NAMES[style]))
    return TTFont(data, recalcBBoxes=False, recalcTimestamp=False)


def _box() -> object:
    pen = TTGlyphPen(None)
    outside = [(80, 0), (80, 710), (620, 710), (620, 0)]
    inside = [(140, 60), (560, 60), (560, 650), (140, 650)]
    for first, *others in (outside, inside):
        pen.moveTo(first)
        for corner in others:
            pen.lineTo(corner)
        pen.closePath()
    glyph = pen.glyph()
    glyph.recalcBounds(None)
    return glyph
