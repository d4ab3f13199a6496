"""The clipboard: pyglet's, except on X11, where that can wait for ever."""

from collections.abc import Callable
from typing import Any, Protocol


class Clipboard(Protocol):
    def read(self, then: Callable[[str], None], fail: Callable[[str], None]) -> None: ...

    def write(self, text: str) -> None: ...

    def close(self) -> None: ...


class PygletClipboard:
    def __init__(self, native: Any) -> None:
        self._native = native

    def read(self, then: Callable[[str], None], fail: Callable[[str], None]) -> None:
        then(self._native.get_clipboard_text())

    def write(self, text: str) -> None:
        self._native.set_clipboard_text(text)

    def close(self) -> None:
        """The system keeps the text."""
