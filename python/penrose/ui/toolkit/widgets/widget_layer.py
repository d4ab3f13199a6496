"""A layer of widgets. Subclasses say what is on it; pressing, keys and tooltips are done here."""

from abc import abstractmethod

from penrose._theme import Theme
from penrose.ui.toolkit.graphics.fonts import CAPTION
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.input.events import Phase, Pointer, PointerButton

from .basic import Control, Widget
from .canvas import Canvas
from .layer import Layer


class WidgetLayer(Layer):
    def __init__(self, host: Host) -> None:
        self.host = host
        self.window = NOWHERE
        self.widgets: list[Widget] = []
        self.hot: str | None = None
        self._pressed: str | None = None
        self._pressed_at = Pointer(Phase.DOWN)

    @abstractmethod
    def build(self) -> list[Widget]:
        """Everything on the layer right now, placed within `self.window`, from back to front."""

    @property
    def controls(self) -> list[Control]:
        return [each for each in self.widgets if isinstance(each, Control) and each.enabled]

    def control(self, name: str | None) -> Control | None:
        return next((control for control in self.controls if control.name == name), None)

    def arrange(self, window: Rect) -> None:
        self.window = window
        self.widgets = self.build()

    def covers(self, x: float, y: float) -> bool:
        return any(widget.contains(x, y) for widget in self.widgets)

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        for control in self.controls:
            control.hot = control.name == self.hot
            control.pressed = control.hot and control.name == self._pressed
        for widget in self.widgets:
            if widget.clip is None:
                widget.draw(canvas, theme)
            elif widget.rect.overlaps(widget.clip):
                canvas.clip(widget.clip)
                widget.draw(canvas, theme)
                canvas.clip(None)
        hot = self.control(self.hot)
        if hot and hot.tooltip:
            self._draw_tooltip(canvas, theme, hot.tooltip, hot.rect)

    def on_pointer(self, event: Pointer) -> None:
        before = (self.hot, self._pressed)
        under = self._under(event)
        self.hot = under.name if under else None
        if event.button is PointerButton.LEFT and event.phase is not Phase.MOVE:
            clicked = event.phase is Phase.UP and self.hot == self._pressed
            self._pressed = self.hot if event.phase is Phase.DOWN else None
            self._pressed_at = event
            if event.phase is Phase.UP and event.finger is not None:
                self.hot = None  # A lifted finger hovers over nothing.
            if under and clicked:
                under.action()
                self.host.redraw()
        if (self.hot, self._pressed) != before:
            self.host.redraw()

    def on_key(self, key: str) -> bool:
        for control in self.controls:
            if control.answers_to(key):
                control.action()
                return True
        return False

    def _under(self, event: Pointer) -> Control | None:
        if event.phase in (Phase.LEAVE, Phase.CANCEL):
            return None
        if self._pressed and event.phase is not Phase.DOWN and self._pressed_at.is_near(event):
            return self.control(self._pressed)
        return next((c for c in self.controls if c.contains(event.x, event.y)), None)

    def _draw_tooltip(self, canvas: Canvas, theme: Theme, text: str, about: Rect) -> None:
        width, height = canvas.text_width(text, CAPTION) + 20, 24
        x = min(max(about.center[0] - width / 2, 6), self.window.right - width - 6)
        fits_below = about.bottom + height + 12 < self.window.bottom
        tip = Rect(x, about.bottom + 6 if fits_below else about.y - height - 6, width, height)
        canvas.box(tip, theme.text, 6)
        canvas.text(text, tip, CAPTION, theme.surface, "center")
