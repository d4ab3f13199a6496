"""A modal panel. Tab and the arrows move among its controls, and Enter or Space presses one."""

from abc import abstractmethod

from ..host import Host
from ..input.events import Phase, Pointer
from ..rect import Rect
from ..theme import Theme
from .basic import CONTROL_HEIGHT, RADIUS, Button, Control, Label, Panel, Widget
from .canvas import HEADING, Canvas
from .layer import LayerStack
from .sheet import Sheet

PADDING = 20
_DIRECTIONS = {"left": -1, "right": 1, "up": -1j, "down": 1j}


class Dialog(Sheet):
    title: str
    size: tuple[float, float]  # Shrinks to fit the window.

    def __init__(self, host: Host, stack: LayerStack) -> None:
        super().__init__(host)
        self.focus: str | None = None
        self._stack = stack
        self._pressed_outside = False

    @abstractmethod
    def content(self, area: Rect) -> list[Widget]:
        """The widgets under the title."""

    @property
    def panel(self) -> Rect:
        room = self.window.inset(10)
        return room.centered(min(self.size[0], room.width), min(self.size[1], room.height))

    def open(self) -> None:
        self._stack.push(self)
        self.host.redraw()

    def close(self) -> None:
        self._stack.remove(self)
        self.host.redraw()

    def build(self) -> list[Widget]:
        header, body = self.panel.inset(PADDING, PADDING - 6).cut_top(CONTROL_HEIGHT)
        corner, heading = header.cut_right(CONTROL_HEIGHT)
        return [
            Panel(rect=self.panel),
            Label(self.title, HEADING, rect=heading),
            *self.content(body.inset(0, 6)),
            Button(
                "", "cross", "quiet", name="Close", key="escape", action=self.close, rect=corner
            ),
        ]

    def covers(self, x: float, y: float) -> bool:
        return True

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.window, theme.scrim)
        super().draw(canvas, theme)
        if focused := self.control(self.focus):
            canvas.frame(focused.rect.inset(-2), theme.text, RADIUS + 2, 1.5)

    def on_pointer(self, event: Pointer) -> None:
        outside = not self.panel.contains(event.x, event.y)
        dismissed = event.phase is Phase.UP and outside and self._pressed_outside
        if event.phase is not Phase.MOVE:
            self._pressed_outside = event.phase is Phase.DOWN and outside
        if dismissed:
            self.close()
        else:
            super().on_pointer(event)

    def on_key(self, key: str) -> bool:
        focused = self.control(self.focus)
        if focused and key in ("enter", "space"):
            focused.action()
        elif not super().on_key(key) and (key in _DIRECTIONS or key in ("tab", "shift+tab")):
            self.focus = (self._next(focused, key) if focused else self.first_focus()).name
            self.hot = None
        return True

    def first_focus(self) -> Control:
        return self.controls[0]

    def _next(self, focused: Control, key: str) -> Control:
        controls = self.controls
        if key not in _DIRECTIONS:
            return controls[(controls.index(focused) + (1 if key == "tab" else -1)) % len(controls)]

        def offset(control: Control) -> complex:
            step = complex(*control.rect.center) - complex(*focused.rect.center)
            return step / _DIRECTIONS[key]

        ahead = [control for control in controls if offset(control).real > 1]
        return min(ahead, key=lambda c: offset(c).real + 3 * abs(offset(c).imag), default=focused)
