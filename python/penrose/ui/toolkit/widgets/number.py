"""Entering a whole number: a field for the keyboard, and a keypad for fingers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from penrose._theme import Theme
from penrose.ui.toolkit.graphics.fonts import BODY, STRONG
from penrose.ui.toolkit.graphics.rect import Rect

from .basic import GAP, RADIUS, Button, Control, Widget
from .canvas import Canvas
from .dialog import Dialog
from .layer import LayerStack

MOST_DIGITS = 7


@dataclass
class EditedNumber:
    """A number being edited. While it is `selected`, the first digit typed replaces it."""

    value: int | None
    selected: bool = True

    def type(self, digit: str) -> None:
        value = int(digit) + (0 if self.selected else 10 * (self.value or 0))
        if value < 10**MOST_DIGITS:
            self.value, self.selected = value, False

    def erase(self) -> None:
        self.value = None if self.selected else (self.value or 0) // 10 or None
        self.selected = False


@dataclass
class NumberField(Control):
    number: EditedNumber
    editing: bool = False
    wrong: bool = False

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect, theme.background, RADIUS)
        canvas.frame(self.rect, theme.bad if self.wrong else theme.line, RADIUS, 1 + self.wrong)
        self.draw_touch(canvas, theme.text)
        inner = self.rect.inset(GAP, 0)
        canvas.text(self.name, inner, BODY, theme.muted)
        text = "" if self.number.value is None else f"{self.number.value:,}"
        digits = inner.aligned(canvas.text_width(text, STRONG), "right").inset(0, 7)
        selected = self.editing and self.number.selected and bool(text)
        if selected:
            canvas.box(digits.inset(-2, 0), theme.accent, 3)
        elif self.editing:
            canvas.box(digits._replace(x=digits.right + 1, width=1.5), theme.accent)
        canvas.text(text, digits, STRONG, theme.on_accent if selected else theme.text)


class Keypad(Dialog):
    size = (264, 306)

    def __init__(
        self, stack: LayerStack, name: str, number: EditedNumber, changed: Callable[[], None]
    ) -> None:
        super().__init__(stack)
        self.title, self._number, self._changed = name, number, changed

    def content(self, area: Rect) -> list[Widget]:
        display, pad = area.cut_top(38)
        keys = [
            Button(digit, name=digit, key=digit, action=partial(self._edit, digit))
            for digit in "1234567890"
        ]
        keys.insert(9, Button("Erase", name="Erase", key="backspace", action=self._edit))
        keys.append(Button("Done", style="primary", name="Done", key="enter", action=self.close))
        pad = pad.cut_top(GAP)[1].inset(-3, 0)
        width, height = pad.width / 3, pad.height / 4
        for i, key in enumerate(keys):
            key.rect = Rect(pad.x + i % 3 * width, pad.y + i // 3 * height, width, height).inset(3)
        field = NumberField(self._number, True, name=self.title, action=self.close, enabled=False)
        field.rect = display
        return [field, *keys]

    def _edit(self, digit: str | None = None) -> None:
        if digit is None:
            self._number.erase()
        else:
            self._number.type(digit)
        self._changed()
