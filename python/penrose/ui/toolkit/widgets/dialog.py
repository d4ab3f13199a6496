"""A modal panel. Tab and the arrows move among its controls, and Enter or Space presses one."""

from abc import abstractmethod

from penrose._theme import Theme
from penrose.ui.toolkit.graphics.fonts import HEADING
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.input.events import ARROWS, Phase, Pointer, Scroll

from .basic import CONTROL_HEIGHT, RADIUS, Button, Control, Label, Panel, Widget
from .canvas import Canvas
from .layer import LayerStack
from .scroller import Scroller
from .widget_layer import WidgetLayer

PADDING = 16
FOCUS_MARGIN = 30  # Enough to bring the heading above a focused control into view.


class Dialog(WidgetLayer):
    title: str
    size: tuple[float, float]  # Shrinks to fit the window.
    stops_clock = True

    def __init__(self, stack: LayerStack) -> None:
        super().__init__(stack.host)
        self.focus: str | None = None
        self.scroller = Scroller()
        self.stack = stack
        self._pressed_outside = False

    @abstractmethod
    def content(self, area: Rect) -> list[Widget]:
        """The widgets under the title."""

    @property
    def panel(self) -> Rect:
        room = self.window.inset(10)
        return room.centered(min(self.size[0], room.width), min(self.size[1], room.height))

    def open(self) -> None:
        self.stack.push(self)
        self.host.redraw()

    def close(self) -> None:
        if self in self.stack.layers:
            self.stack.remove(self)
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
        self.draw_scrim(canvas, theme)
        super().draw(canvas, theme)
        if focused := self.control(self.focus):
            canvas.clip(focused.clip)
            canvas.frame(focused.rect.inset(-1.5), theme.text, RADIUS + 2, 1.5)
            canvas.clip(None)

    def draw_scrim(self, canvas: Canvas, theme: Theme) -> None:
        canvas.box(self.window, theme.scrim)

    def on_scroll(self, event: Scroll) -> None:
        self.scroller.turn(event.steps)
        self.hot = None
        self.host.redraw()

    def on_pointer(self, event: Pointer) -> None:
        outside = not self.panel.contains(event.x, event.y)
        dismissed = event.phase is Phase.UP and outside and self._pressed_outside
        if event.phase is not Phase.MOVE:
            self._pressed_outside = event.phase is Phase.DOWN and outside
        if dismissed:
            self.close()
        elif self.scroller.drags(event, from_control=self._pressed is not None):
            super().on_pointer(Pointer(Phase.CANCEL))
            self.host.redraw()
        else:
            if event.phase is Phase.DOWN:
                self.focus = None
            super().on_pointer(event)

    def on_key(self, key: str) -> bool:
        focused = self.control(self.focus)
        if focused and key in ("enter", "space"):
            focused.action()
        elif key in ("up", "down") and self._scrolls_only_text():
            self.scroller.turn(1 if key == "up" else -1)
        elif key in ARROWS or key in ("tab", "shift+tab"):
            self.focus_on(self._next(focused, key) if focused else self.first_focus())
        elif not super().on_key(key):
            self.scroller.on_key(key)
        return True

    def focus_on(self, control: Control) -> None:
        self.focus, self.hot = control.name, None
        if control.clip:
            self.scroller.reveal(control.rect.inset(0, -FOCUS_MARGIN))

    def _scrolls_only_text(self) -> bool:
        return self.scroller.limit > 0 and not any(control.clip for control in self.controls)

    def first_focus(self) -> Control:
        return self.controls[0]

    def _tab_stops(self, focused: Control) -> list[Control]:
        return self.controls

    def _next(self, focused: Control, key: str) -> Control:
        controls = self.controls
        if key not in ARROWS:
            stops = self._tab_stops(focused)
            return stops[(stops.index(focused) + (1 if key == "tab" else -1)) % len(stops)]

        def offset(control: Control) -> complex:
            step = complex(*control.rect.center) - complex(*focused.rect.center)
            return step / complex(*ARROWS[key])

        ahead = [control for control in controls if offset(control).real > 1]
        if key in ("up", "down"):  # Stay within a list that scrolls, or out of it.
            ahead = [control for control in ahead if control.clip == focused.clip]
        else:
            ahead = [c for c in ahead if c.clip is None or c.rect.overlaps(c.clip)]
        return min(ahead, key=lambda c: offset(c).real + 3 * abs(offset(c).imag), default=focused)


def close_dialogs(stack: LayerStack) -> None:
    for layer in stack.layers[::-1]:
        if isinstance(layer, Dialog):
            layer.close()
