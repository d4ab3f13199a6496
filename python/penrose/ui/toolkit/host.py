"""What the game needs from the window around it. Tests supply their own."""

from collections.abc import Callable
from typing import Protocol

from .graphics.fonts import Font


class Host(Protocol):
    def now(self) -> float:
        """Seconds since the window opened: small enough for the float32 of a shader."""

    def redraw(self) -> None:
        """Ask for one frame. Nothing is drawn unless something asks."""

    def call_later(self, delay: float, action: Callable[[], None]) -> None: ...

    def post(self, action: Callable[[], None]) -> None:
        """Run `action` on the window's thread. The only method that other threads may call."""

    def set_title(self, title: str) -> None: ...

    def switch_full_screen(self) -> None: ...

    def read_clipboard(self, then: Callable[[str], None], fail: Callable[[str], None]) -> None:
        """Calls `then` with the text or `fail` with a cause, unless a later read comes first."""

    def set_clipboard(self, text: str) -> None: ...

    def text_width(self, text: str, font: Font) -> float: ...
