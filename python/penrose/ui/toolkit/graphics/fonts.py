"""Fonts, and fitting text into a width."""

from collections.abc import Callable
from typing import NamedTuple


class Font(NamedTuple):
    size: float
    bold: bool = False

    @property
    def line_height(self) -> int:
        return round(self.size * 1.4)


CAPTION = Font(11.5)
BODY = Font(13)
STRONG = Font(13, bold=True)
HEADING = Font(18, bold=True)

TextWidth = Callable[[str, Font], float]


def shortened(text: str, font: Font, width: float, text_width: TextWidth) -> str:
    """`text`, with an ellipsis for whatever does not fit."""
    if text_width(text, font) <= width + 0.5:
        return text
    while text and text_width(text + "…", font) > width:
        text = text[:-1].rstrip()
    return text + "…"


def wrapped(text: str, font: Font, width: float, text_width: TextWidth) -> list[str]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and text_width(f"{lines[-1]} {word}", font) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
