"""Scrolls widgets within a viewport: by wheel, by key, or by dragging them or the thumb."""

from penrose._theme import Theme
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.input.events import Phase, Pointer

from .basic import Widget
from .canvas import Canvas

GUTTER = 10  # For the thumb, at the right of the viewport.
LEAST_THUMB = 20
WHEEL_STEP = 56
DRAG_TOLERANCE = 8
# A press on a control is more often a click that slips than a drag.
CONTROL_TOLERANCE = 24


class Thumb(Widget):
    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.rect, theme.muted.faded(0.7), self.rect.width / 2)


class Scroller:
    def __init__(self) -> None:
        self.offset = 0.0
        self.limit = 0.0
        self._viewport = NOWHERE
        self._grip: Pointer | None = None
        self._offset_at_grip = 0.0
        self._dragging = False

    def place(self, widgets: list[Widget], viewport: Rect) -> list[Widget]:
        """Shift widgets that were laid out from the top of `viewport`, and add the thumb."""
        height = max((widget.rect.bottom + 2 - viewport.y for widget in widgets), default=0)
        self._viewport, self.limit = viewport, max(0, height - viewport.height)
        self._move_to(self.offset)
        for widget in widgets:
            widget.rect = widget.rect._replace(y=widget.rect.y - round(self.offset))
            widget.clip = viewport
        if not self.limit:
            return widgets
        length = max(viewport.height**2 / height, min(LEAST_THUMB, viewport.height))
        top = viewport.y + self.offset / self.limit * (viewport.height - length)
        return [*widgets, Thumb(rect=Rect(viewport.right + 3, top, 4, length))]

    def turn(self, steps: float) -> None:
        self._move_to(self.offset - steps * WHEEL_STEP)

    def on_key(self, key: str) -> None:
        page = 0.85 * self._viewport.height
        moves = {"pageup": -page, "pagedown": page, "home": -self.limit, "end": self.limit}
        self._move_to(self.offset + moves.get(key, 0))

    def reveal(self, rect: Rect) -> None:
        below = max(0, rect.bottom - self._viewport.bottom)
        self._move_to(self.offset + min(below, rect.y - self._viewport.y))

    def drags(self, event: Pointer, *, from_control: bool) -> bool:
        """Whether the event is part of a drag, and so presses nothing."""
        view, grip = self._viewport, self._grip
        if event.phase is Phase.DOWN:
            within = view._replace(width=view.width + GUTTER).contains(event.x, event.y)
            self._grip = event if within and self.limit else None
            self._offset_at_grip, self._dragging = self.offset, False
        elif grip is None:
            return False
        elif event.phase in (Phase.UP, Phase.CANCEL):
            self._grip = None
        elif event.phase is Phase.MOVE and event.finger == grip.finger:
            self._dragging |= abs(event.y - grip.y) > (
                CONTROL_TOLERANCE if from_control else DRAG_TOLERANCE
            )
            pace = 1 + self.limit / view.height if grip.x >= view.right else -1
            if self._dragging:
                self._move_to(self._offset_at_grip + (event.y - grip.y) * pace)
        return self._dragging

    def _move_to(self, offset: float) -> None:
        self.offset = min(max(offset, 0), self.limit)
