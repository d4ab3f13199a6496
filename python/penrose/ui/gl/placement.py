"""The window's first size and place, and its least size."""

import ctypes
import sys
from ctypes import wintypes
from typing import Any

from penrose._spec import WIDE
from penrose.ui.toolkit.graphics.areas import DEFAULT_SIZE, MINIMUM_SIZE, width_to_fit

_SHARE_OF_SCREEN = 0.9
#: The least that a title bar and a taskbar take, in logical pixels.
_TRIM = 60
_GET_WORK_AREA = 0x30  # SPI_GETWORKAREA
_ONLY_PLACE = 0x14  # SWP_NOZORDER | SWP_NOACTIVATE


def first_size(
    screen: Any, aspect: float = 1, last: tuple[int, int] | None = None
) -> tuple[int, int]:
    """In logical pixels, for a board that is `aspect` times as wide as it is high."""
    room = _SHARE_OF_SCREEN / _units_per_logical_pixel(screen.get_scale())
    if last:
        units = _units_per_logical_pixel(screen.get_scale())
        width, height = last
        # It may come from a larger screen.
        width = width if width <= screen.width / units else int(screen.width * room)
        height = height if height <= screen.height / units - _TRIM else int(screen.height * room)
        return max(width, MINIMUM_SIZE[0]), max(height, MINIMUM_SIZE[1])
    height = max(MINIMUM_SIZE[1], min(DEFAULT_SIZE[1], int(screen.height * room)))
    if height < DEFAULT_SIZE[1]:  # A low screen is where the player may well choose a wide board.
        aspect = max(aspect, WIDE[0] / WIDE[1])
    wanted = max(DEFAULT_SIZE[0], width_to_fit(aspect, height))
    return max(MINIMUM_SIZE[0], min(wanted, int(screen.width * room))), height


def logical_size(native: Any) -> tuple[int, int]:
    width, height = (round(side / native.scale) for side in native.get_framebuffer_size())
    return width, height


def covers_screen(native: Any) -> bool:
    units, screen = _units_per_logical_pixel(native.scale), native.screen
    return logical_size(native) == (round(screen.width / units), round(screen.height / units))


def limit_size(native: Any) -> None:
    """To be called again when the scale changes."""
    width, height = (int(side * _units_per_logical_pixel(native.scale)) for side in MINIMUM_SIZE)
    if sys.platform == "win32":
        # Windows would rather put a window behind the taskbar than below its least size.
        area, (across, down) = _work_area(), native._client_to_window_size_dpi(0, 0)
        width = min(width, area.right - area.left - across)
        height = min(height, area.bottom - area.top - down)
    native.set_minimum_size(width, height)


def keep_clear_of_taskbar(native: Any) -> None:
    """Only on Windows: other systems place a new window clear of it themselves."""
    if sys.platform == "win32":
        area = _work_area()
        across, down = area.right - area.left, area.bottom - area.top
        width, height = native._client_to_window_size_dpi(*native.get_framebuffer_size())
        width, height = min(width, across), min(height, down)
        x, y = area.left + (across - width) // 2, area.top + (down - height) // 2
        user32().SetWindowPos(wintypes.HWND(native._hwnd), None, x, y, width, height, _ONLY_PLACE)


def _units_per_logical_pixel(scale: float) -> float:
    """A Mac measures screens and windows in logical pixels, and the others in physical ones."""
    return 1 if sys.platform == "darwin" else scale


def _work_area() -> wintypes.RECT:
    """The main monitor, less the taskbar."""
    area = wintypes.RECT()
    user32().SystemParametersInfoW(_GET_WORK_AREA, 0, ctypes.byref(area), 0)
    return area


def user32() -> Any:
    # Not ctypes.windll, whose functions are shared with pyglet and have its argument types.
    return vars(ctypes)["WinDLL"]("user32")
