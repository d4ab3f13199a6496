"""What layers draw on. Everything is in logical pixels, and later calls paint over earlier ones."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ..board.scene import Scene
from ..rect import Align, Rect
from ..theme import Color, Theme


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

Measure = Callable[[str, Font], float]


class Canvas(Protocol):
    def box(self, rect: Rect, color: Color, radius: float = 0, *, blur: float = 0) -> None: ...

    def frame(self, rect: Rect, color: Color, radius: float = 0, width: float = 1) -> None:
        """An outline, just inside `rect`."""

    def symbol(self, name: str, rect: Rect, color: Color) -> None:
        """One of `symbols.INDEX`, in the largest square that fits."""

    def text(self, text: str, rect: Rect, font: Font, color: Color, align: Align = "left") -> None:
        """One line, vertically centered."""

    def text_width(self, text: str, font: Font) -> float: ...

    def clip(self, rect: Rect | None) -> None:
        """Paint only within `rect` from now on, or everywhere."""

    def scene(self, scene: Scene, theme: Theme, now: float = 0) -> None:
        """A board or a thumbnail, wherever its camera puts it."""


def shortened(text: str, font: Font, width: float, measure: Measure) -> str:
    """`text`, with an ellipsis for whatever does not fit."""
    if measure(text, font) <= width + 0.5:
        return text
    while text and measure(text + "…", font) > width:
        text = text[:-1].rstrip()
    return text + "…"


def wrapped(text: str, font: Font, width: float, measure: Measure) -> list[str]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and measure(f"{lines[-1]} {word}", font) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
