"""What layers draw on. Everything is in logical pixels, and later calls paint over earlier ones."""

from typing import Any, Protocol

from penrose._theme import Color, Theme
from penrose.ui.toolkit.graphics.fonts import Font
from penrose.ui.toolkit.graphics.rect import Align, Rect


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

    def scene(self, scene: Any, theme: Theme, now: float = 0) -> None:
        """A board or a thumbnail, wherever its camera puts it. The toolkit never looks inside."""
