"""The window is a stack of layers. They are drawn from the bottom, and get input from the top."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from penrose._theme import Theme
from penrose.ui.toolkit.graphics.rect import NOWHERE, Rect
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.input.events import Device, Phase, Pinch, Pointer, PointerButton, Scroll

from .canvas import Canvas


class Layer(ABC):
    #: Whether it fills the window, so that the layers beneath it need not be drawn.
    is_opaque = False
    #: Whether the game is paused while it is open.
    stops_clock = False

    @abstractmethod
    def arrange(self, window: Rect) -> None:
        """Catch up with the window and the game. Called before each frame, press and key."""

    @abstractmethod
    def covers(self, x: float, y: float) -> bool:
        """Whether a pointer here is this layer's."""

    @abstractmethod
    def draw(self, canvas: Canvas, theme: Theme) -> None: ...

    @abstractmethod
    def on_pointer(self, event: Pointer) -> None: ...

    @abstractmethod
    def on_key(self, key: str) -> bool:
        """Answer whether the key was used. If not, the layer below gets it."""

    def on_scroll(self, event: Scroll) -> None:  # noqa: B027
        pass

    def on_pinch(self, event: Pinch) -> None:  # noqa: B027
        pass

    def cancel(self) -> None:
        self.on_pointer(Pointer(Phase.CANCEL))


class LayerStack:
    """Routes input. From a press until the last release, the pressed layer gets every event."""

    def __init__(self, host: Host, on_change: Callable[[], None]) -> None:
        """`on_change` is called after each `push` and `remove`."""
        self.host, self._on_change = host, on_change
        self.layers: list[Layer] = []
        self.window = NOWHERE
        self.device: Device = "mouse"
        self._pointed: Layer | None = None
        self._held: set[tuple[int | None, PointerButton]] = set()

    def push(self, layer: Layer) -> None:
        self.cancel()
        self.layers.append(layer)
        layer.arrange(self.window)
        self._on_change()

    def remove(self, layer: Layer) -> None:
        self.cancel()
        self.layers.remove(layer)
        self._on_change()

    def arrange(self) -> None:
        for layer in self.layers:
            layer.arrange(self.window)

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        self.arrange()
        first = max((at for at, layer in enumerate(self.layers) if layer.is_opaque), default=0)
        for layer in self.layers[first:]:
            layer.draw(canvas, theme)

    def cancel(self) -> None:
        self._held.clear()
        if self._pointed is not None:
            self._pointed.cancel()
            self._pointed = None

    def on_pointer(self, event: Pointer, *, is_arranged: bool = False) -> None:
        """`is_arranged` says that nothing has changed since the last frame."""
        if event.phase is Phase.CANCEL:
            self.cancel()
            return
        self.device = "mouse" if event.finger is None else "touch"
        if event.phase is Phase.DOWN and not is_arranged:
            self.arrange()
        if not self._held:
            self._point_at(None if event.phase is Phase.LEAVE else self._at(event.x, event.y))
        if event.phase is Phase.DOWN:
            self._held.add((event.finger, event.button))
        elif event.phase is Phase.UP:
            self._held.discard((event.finger, event.button))
        if self._pointed is not None:
            self._pointed.on_pointer(event)

    def on_scroll(self, event: Scroll) -> None:
        if layer := self._at(event.x, event.y):
            layer.on_scroll(event)

    def on_pinch(self, event: Pinch) -> None:
        if layer := self._at(event.x, event.y):
            layer.on_pinch(event)

    def on_key(self, key: str) -> bool:
        if key in ("left", "right", "up", "down", "space", "f2"):
            self.device = "keys"
        self.arrange()
        return any(layer.on_key(key) for layer in self.layers[::-1])

    def _at(self, x: float, y: float) -> Layer | None:
        return next((layer for layer in reversed(self.layers) if layer.covers(x, y)), None)

    def _point_at(self, layer: Layer | None) -> None:
        if self._pointed is not None and self._pointed is not layer:
            self._pointed.on_pointer(Pointer(Phase.LEAVE))
        self._pointed = layer
