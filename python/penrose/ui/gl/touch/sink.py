"""Where the adapters send what they hear."""

from typing import Protocol

from penrose.ui.toolkit.input.events import Phase


class TouchSink(Protocol):
    """Lengths are in device pixels, from the top left of the window."""

    def touch(self, phase: Phase, finger: int, x: float, y: float) -> None: ...

    def pinch(self, x: float, y: float, factor: float, dx: float = 0, dy: float = 0) -> None: ...
