"""The pens, which lie in the status line while the pencil is in hand."""

from dataclasses import dataclass
from functools import partial

from penrose._theme import Theme
from penrose.ui.board.gestures.keyboard import CLEAR_KEY, PEN_KEYS
from penrose.ui.board.pencil import Pencil
from penrose.ui.session.attempt import PENS
from penrose.ui.toolkit.widgets.basic import RADIUS, Button, keyed_button
from penrose.ui.toolkit.widgets.canvas import Canvas

PENCIL_KEY = "d"


@dataclass
class PenButton(Button):
    pen: int = 1
    chosen: bool = False

    def answers_to(self, key: str) -> bool:
        """The board takes the key, and marks a tile as well."""
        return False

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        if self.chosen:
            canvas.frame(self.rect.inset(-1), theme.text, RADIUS + 1, 2)
        canvas.box(self.rect.inset(3), theme.around_pens, RADIUS - 3)
        self.draw_touch(canvas, theme.text)
        canvas.symbol(f"pen-{PENS[self.pen - 1]}", self.rect.inset(6), theme.pens[self.pen - 1])


def pen_buttons(pencil: Pencil, *, has_marks: bool) -> list[Button]:
    pens = [
        PenButton(
            pen=pen,
            chosen=pen == pencil.pen,
            name=name.capitalize(),
            key=key,
            action=partial(pencil.choose, pen),
        )
        for pen, (name, key) in enumerate(zip(PENS, PEN_KEYS, strict=True), 1)
    ]
    clear = keyed_button("Erase", CLEAR_KEY, pencil.clear)
    clear.enabled = has_marks
    done = keyed_button("Done", PENCIL_KEY, pencil.switch, primary=True)
    return [*pens, clear, done]
