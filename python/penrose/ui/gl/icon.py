"""Gives the window its icon."""

import ctypes
import sys
from typing import Any

import pyglet

from penrose.ui.toolkit.graphics import icon


def use_own_taskbar_icon() -> None:
    """Keeps the Windows taskbar from showing Python's icon. Call it before any window opens."""
    if sys.platform == "win32":
        ctypes.WinDLL("shell32").SetCurrentProcessExplicitAppUserModelID("Penrose.Minesweeper")


def set_icon(native: Any) -> None:
    native.set_icon(*(_Image(size) for size in icon.SIZES))


class _Image(pyglet.image.ImageData):
    """Reorders its bytes with NumPy, where pyglet would loop over them."""

    def __init__(self, size: int) -> None:
        self._pixels = icon.pixels(size)
        super().__init__(size, size, "RGBA", self._pixels.tobytes())

    def get_data(self, fmt: str | None = None, pitch: int | None = None) -> bytes:
        rows = self._pixels[::-1] if pitch and pitch < 0 else self._pixels
        return rows[..., ["RGBA".index(channel) for channel in fmt or "RGBA"]].tobytes()
