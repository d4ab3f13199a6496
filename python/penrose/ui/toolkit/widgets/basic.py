"""Widgets: plain descriptions of what is on screen, made afresh whenever a layer is arranged."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from penrose._theme import Color, Theme
from penrose.ui.toolkit.graphics.fonts import (
    BODY,
    CAPTION,
    STRONG,
    Font,
    TextWidth,
    shortened,
    wrapped,
)
from penrose.ui.toolkit.graphics.rect import NOWHERE, Align, Rect

from .canvas import Canvas
from .keys import SYNONYMS, key_title

Tone = Literal["text", "muted", "accent", "good", "bad"]

CONTROL_HEIGHT = 34
RADIUS = 8
ICON = 20
GAP = 8


def tone_color(theme: Theme, tone: Tone) -> Color:
    color: Color = getattr(theme, tone)
    return color


def key_width(key: str, text_width: TextWidth) -> float:
    return max(18, text_width(key_title(key), CAPTION) + 10)


@dataclass(kw_only=True)
class Widget(ABC):
    rect: Rect = NOWHERE
    clip: Rect | None = None  # The viewport that it scrolls in.

    def contains(self, x: float, y: float) -> bool:
        return self.rect.contains(x, y) and (self.clip is None or self.clip.contains(x, y))

    def width(self, text_width: TextWidth) -> float:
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
    enabled: bool = True
    hot: bool = False
    pressed: bool = False

    @property
    def tooltip(self) -> str | None:
        return f"{self.name}  ·  {key_title(self.key)}" if self.key else None

    def answers_to(self, key: str) -> bool:
        return key == self.key or key in SYNONYMS.get(self.key or "", ())

    def draw_key(self, canvas: Canvas, area: Rect, color: Color) -> Rect:
        """Put the key at the right of `area`, and answer with what remains."""
        if self.key is None:
            return area
        slot, rest = area.cut_right(key_width(self.key, canvas.text_width))
        canvas.frame(slot.centered(slot.width, 18), color.faded(0.4), 4)
        canvas.text(key_title(self.key), slot, CAPTION, color, "center")
        return rest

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


class Rule(Widget):
    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect.centered(self.rect.width, 1), theme.line)


@dataclass
class Label(Widget):
    text: str
    font: Font = BODY
    tone: Tone = "text"
    align: Align = "left"

    def width(self, text_width: TextWidth) -> float:
        return text_width(self.text, self.font)

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        text = shortened(self.text, self.font, self.rect.width, canvas.text_width)
        canvas.text(text, self.rect, self.font, tone_color(theme, self.tone), self.align)


@dataclass
class Paragraph(Label):
    """Text wrapped to the width of its rectangle, from the top."""

    def height(self, width: float, text_width: TextWidth) -> float:
        return len(wrapped(self.text, self.font, width, text_width)) * self.font.line_height

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        rest = self.rect
        for text in wrapped(self.text, self.font, rest.width, canvas.text_width):
            line, rest = rest.cut_top(self.font.line_height)
            canvas.text(text, line, self.font, tone_color(theme, self.tone), self.align)


@dataclass
class Icon(Widget):
    symbol: str
    tone: Tone = "text"
    size: float = ICON

    def width(self, text_width: TextWidth) -> float:
        return self.size

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        square = self.rect.centered(self.size, self.size)
        canvas.symbol(self.symbol, square, tone_color(theme, self.tone))


@dataclass
class Button(Control):
    text: str = ""
    symbol: str | None = None
    style: Literal["quiet", "filled", "primary"] = "filled"
    shows_key: bool = False
    stacked: bool = False  # The text goes under the symbol, where width is scarce.

    @property
    def tooltip(self) -> str | None:
        return None if self.shows_key else super().tooltip

    def width(self, text_width: TextWidth) -> float:
        if not self.text:
            return CONTROL_HEIGHT
        if self.stacked:
            return max(text_width(self.text, CAPTION) + 6, CONTROL_HEIGHT)
        key = key_width(self.key, text_width) + 2 if self.key and self.shows_key else 0
        return text_width(self.text, STRONG) + 24 + (ICON if self.symbol else 0) + key

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        primary = self.style == "primary"
        ink = theme.on_accent if primary else theme.text if self.style == "filled" else theme.muted
        if not self.enabled:
            primary, ink = False, theme.muted.faded(1 if self.text else 0.35)
        if self.style != "quiet":
            canvas.box(self.rect, theme.accent if primary else theme.control, RADIUS)
        self.draw_touch(canvas, ink)
        if self.stacked and self.symbol:
            icon, words = self.rect.inset(0, 3).cut_top(18)
            canvas.symbol(self.symbol, icon, ink)
            canvas.text(self.text, words, CAPTION, ink, "center")
            return
        icon = words = self.rect
        if self.text:
            words = words.inset(GAP, 0)
        if self.shows_key:
            words = self.draw_key(canvas, words, ink if primary else theme.muted)
            words = words.cut_right(4)[1]
        if self.symbol and self.text:
            icon, words = words.cut_left(ICON)
        if self.symbol:
            canvas.symbol(self.symbol, icon.inset(0, (icon.height - ICON) / 2), ink)
        canvas.text(self.text, words, STRONG, ink, "center")


def keyed_button(
    text: str, key: str, action: Callable[[], None], *, primary: bool = False
) -> Button:
    return Button(
        text, None, "primary" if primary else "filled", True, name=text, key=key, action=action
    )


@dataclass
class Switch(Control):
    text: str
    on: bool
    stacked: bool = False  # The text goes under the switch, where width is scarce.

    def width(self, text_width: TextWidth) -> float:
        if self.stacked:
            return max(text_width(self.text, CAPTION), 32) + 4
        return text_width(self.text, BODY) + 32 + 3 * GAP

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


@dataclass
class Option(Control):
    """A line of a menu, or one of several choices: a symbol, its name, a remark and its key."""

    symbol: str | None = None
    remark: str = ""
    chosen: bool = False

    @property
    def tooltip(self) -> None:
        return None

    def width(self, text_width: TextWidth) -> float:
        key = key_width(self.key, text_width) + GAP if self.key else 0
        return text_width(self.name, BODY) + key + 2 * GAP + 2

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        if self.chosen:
            canvas.box(self.rect, theme.control, RADIUS)
            canvas.frame(self.rect, theme.accent, RADIUS, 1.5)
        self.draw_touch(canvas, theme.text)
        words = self.draw_key(canvas, self.rect.inset(GAP, 0), theme.muted)
        if self.symbol:
            icon, words = words.cut_left(ICON + GAP)
            ink = theme.muted.faded(1 if self.enabled else 0.35)
            canvas.symbol(self.symbol, icon.cut_left(ICON - 2)[0], ink)
        canvas.text(self.name, words, BODY, theme.text if self.enabled else theme.muted)
        canvas.text(self.remark, words.cut_right(6)[1], CAPTION, theme.muted, "right")


def command(
    name: str, symbol: str, key: str | None, action: Callable[[], None], enabled: bool = True
) -> Option:
    """A line of a menu."""
    return Option(symbol, name=name, key=key, action=action, enabled=enabled)


def row_width(widgets: Iterable[Widget], text_width: TextWidth, gap: float = GAP) -> float:
    return sum(widget.width(text_width) + gap for widget in widgets) - gap


def row(
    widgets: list[Widget],
    area: Rect,
    text_width: TextWidth,
    align: Align = "left",
    gap: float = GAP,
) -> list[Widget]:
    """Place widgets side by side, each at the width it would like and the height of `area`."""
    x = area.aligned(row_width(widgets, text_width, gap), align).x
    for widget in widgets:
        widget.rect = area._replace(x=x, width=widget.width(text_width))
        x = widget.rect.right + gap
    return widgets
