"""Screen geometry. Everything is in logical pixels, from the top left, with y down."""

from typing import Literal, NamedTuple

Align = Literal["left", "center", "right"]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        across = min(self.right, other.right) - max(self.x, other.x)
        return across > 0 and min(self.bottom, other.bottom) > max(self.y, other.y)

    def inset(self, dx: float, dy: float | None = None) -> "Rect":
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.width - 2 * dx, self.height - 2 * dy)

    def centered(self, width: float, height: float) -> "Rect":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def aligned(self, width: float, align: Align) -> "Rect":
        share = {"left": 0, "center": 0.5, "right": 1}[align]
        return self._replace(x=self.x + (self.width - width) * share, width=width)

    def cut_left(self, width: float) -> tuple["Rect", "Rect"]:
        """The strip, and what remains. The other cuts answer in the same order."""
        return self._replace(width=width), self._replace(x=self.x + width, width=self.width - width)

    def cut_right(self, width: float) -> tuple["Rect", "Rect"]:
        rest, strip = self.cut_left(self.width - width)
        return strip, rest

    def cut_top(self, height: float) -> tuple["Rect", "Rect"]:
        rest = self._replace(y=self.y + height, height=self.height - height)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float) -> tuple["Rect", "Rect"]:
        rest, strip = self.cut_top(self.height - height)
        return strip, rest


NOWHERE = Rect(0, 0, 0, 0)
