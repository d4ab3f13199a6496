"""Widgets: plain descriptions of what is on screen, made afresh whenever a layer is arranged."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from ..rect import NOWHERE, Align, Rect
from ..theme import Color, Theme
from .canvas import BODY, CAPTION, STRONG, Canvas, Font, Measure, shortened, wrapped

Tone = Literal["text", "muted", "accent", "good", "bad"]

CONTROL_HEIGHT = 34
RADIUS = 8
ICON = 20
GAP = 8


def tone_color(theme: Theme, tone: Tone) -> Color:
    color: Color = getattr(theme, tone)
    return color


@dataclass(kw_only=True)
class Widget(ABC):
    rect: Rect = NOWHERE

    def width(self, measure: Measure) -> float:
        """The width it would like, for `row`."""
        return self.rect.width

    @abstractmethod
    def draw(self, canvas: Canvas, theme: Theme) -> None: ...


@dataclass(kw_only=True)
class Control(Widget):
    """A widget that can be pressed. `name` is its tooltip, and identifies it within a layer."""

    name: str
    action: Callable[[], None]
    key: str | None = None
    hot: bool = False
    pressed: bool = False

    def draw_touch(self, canvas: Canvas, color: Color) -> None:
        if self.hot or self.pressed:
            canvas.box(self.rect, color.faded(0.16 if self.pressed else 0.08), RADIUS)


@dataclass
class Panel(Widget):
    radius: float = 14

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect._replace(y=self.rect.y + 3), theme.shadow, self.radius, blur=12)
        canvas.box(self.rect, theme.surface, self.radius)
        canvas.frame(self.rect, theme.line, self.radius)


@dataclass
class Label(Widget):
    text: str
    font: Font = BODY
    tone: Tone = "text"
    align: Align = "left"

    def width(self, measure: Measure) -> float:
        return measure(self.text, self.font)

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        text = shortened(self.text, self.font, self.rect.width, canvas.text_width)
        canvas.text(text, self.rect, self.font, tone_color(theme, self.tone), self.align)


@dataclass
class Paragraph(Label):
    """Text wrapped to the width of its rectangle, from the top."""

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        rest = self.rect
        for text in wrapped(self.text, self.font, rest.width, canvas.text_width):
            line, rest = rest.cut_top(round(self.font.size * 1.4))
            canvas.text(text, line, self.font, tone_color(theme, self.tone), self.align)


@dataclass
class Icon(Widget):
    symbol: str
    tone: Tone = "text"
    size: float = ICON

    def width(self, measure: Measure) -> float:
        return self.size

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        square = self.rect.centered(self.size, self.size)
        canvas.symbol(self.symbol, square, tone_color(theme, self.tone))


@dataclass
class Button(Control):
    text: str = ""
    symbol: str | None = None
    style: Literal["quiet", "filled", "primary"] = "filled"

    def width(self, measure: Measure) -> float:
        if not self.text:
            return CONTROL_HEIGHT
        return measure(self.text, STRONG) + 26 + (ICON if self.symbol else 0)

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        primary = self.style == "primary"
        ink = theme.on_accent if primary else theme.text if self.style == "filled" else theme.muted
        if self.style != "quiet":
            canvas.box(self.rect, theme.accent if primary else theme.control, RADIUS)
        self.draw_touch(canvas, ink)
        icon = words = self.rect
        if self.symbol and self.text:
            icon, words = self.rect.inset(9, 0).cut_left(ICON - 2)
        if self.symbol:
            canvas.symbol(self.symbol, icon.inset(0, (icon.height - ICON) / 2), ink)
        canvas.text(self.text, words, STRONG, ink, "center")


@dataclass
class Switch(Control):
    text: str
    on: bool
    stacked: bool = False  # The text goes under the switch, where width is scarce.

    def width(self, measure: Measure) -> float:
        if self.stacked:
            return max(measure(self.text, CAPTION), 32) + GAP
        return measure(self.text, BODY) + 32 + 3 * GAP

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        self.draw_touch(canvas, theme.text)
        if self.stacked:
            slot, words = self.rect.cut_top(20)
            canvas.text(self.text, words, CAPTION, theme.muted, "center")
        else:
            slot, words = self.rect.inset(GAP, 0).cut_left(32)
            canvas.text(self.text, words, BODY, theme.text, "right")
        track = slot.centered(32, 18)
        knob = (track.cut_right(18) if self.on else track.cut_left(18))[0].inset(3)
        if self.on:
            canvas.box(track, theme.good, 9)
        else:
            canvas.frame(track, theme.muted, 9, 1.5)
        canvas.box(knob, theme.surface if self.on else theme.muted, 6)


def row_width(widgets: Iterable[Widget], measure: Measure, gap: float = GAP) -> float:
    return sum(widget.width(measure) + gap for widget in widgets) - gap


def row(
    widgets: list[Widget], area: Rect, measure: Measure, align: Align = "left", gap: float = GAP
) -> list[Widget]:
    """Place widgets side by side, each at the width it would like and the height of `area`."""
    x = area.aligned(row_width(widgets, measure, gap), align).x
    for widget in widgets:
        widget.rect = area._replace(x=x, width=widget.width(measure))
        x = widget.rect.right + gap
    return widgets
