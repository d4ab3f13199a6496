"""A game's window on Windows, found and clicked through user32 from outside its process."""

import ctypes
from ctypes import byref, wintypes
from functools import cache
from types import SimpleNamespace

from penrose.ui.toolkit.graphics.rect import Rect

from .desktop import GameWindow, wait_for

LEFT_DOWN, LEFT_UP, RIGHT_DOWN, RIGHT_UP = 0x2, 0x4, 0x8, 0x10
WM_CLOSE, KEY_UP = 0x10, 0x2


@cache
def user32():
    library = ctypes.WinDLL("user32")
    library.SetProcessDPIAware()  # So that a pixel is a physical one.
    return library


def text_of(handle):
    text = ctypes.create_unicode_buffer(1000)
    user32().GetWindowTextW(handle, text, len(text))
    return text.value


def children(parent=None):
    handle = None
    while handle := user32().FindWindowExW(parent, handle, None, None):
        if user32().IsWindowVisible(handle):
            yield handle


def find(title):
    def found():
        return next((handle for handle in children() if title in text_of(handle)), None)

    return wait_for(found, lambda: f"a window with {title!r} in its title")


def as_rect(area):
    return Rect(area.left, area.top, area.right - area.left, area.bottom - area.top)


class Win32Window(GameWindow):
    def __init__(self):
        handle = find("- Ready")
        super().__init__(SimpleNamespace(scale=user32().GetDpiForWindow(handle) / 96), None, handle)

    @property
    def title(self):
        return text_of(self.id)

    @property
    def geometry(self):
        area, corner = wintypes.RECT(), wintypes.POINT()
        user32().GetClientRect(self.id, byref(area))
        user32().ClientToScreen(self.id, byref(corner))
        return Rect(corner.x, corner.y, area.right, area.bottom)

    @property
    def frame(self):
        area = wintypes.RECT()
        user32().GetWindowRect(self.id, byref(area))
        return as_rect(area)

    @property
    def work_area(self):
        class MonitorInfo(ctypes.Structure):
            _fields_ = (
                ("size", wintypes.DWORD),
                ("whole", wintypes.RECT),
                ("work", wintypes.RECT),
                ("flags", wintypes.DWORD),
            )

        info = MonitorInfo(ctypes.sizeof(MonitorInfo))
        user32().GetMonitorInfoW(user32().MonitorFromWindow(self.id, 0), byref(info))
        return as_rect(info.work)

    def resize(self, width, height):
        user32().SetWindowPos(self.id, None, 0, 0, width, height, 0x6)

    def mouse(self, point, *buttons):
        area = self.geometry
        user32().SetCursorPos(area.x + int(point[0]), area.y + int(point[1]))
        for change in buttons:
            user32().mouse_event(change, 0, 0, 0, None)

    def click(self, point):
        self.mouse(point, LEFT_DOWN, LEFT_UP)

    def right_click(self, point):
        self.mouse(point, RIGHT_DOWN, RIGHT_UP)

    def press(self, *strokes):
        """Each is a list of virtual keys, which go down in turn and then up."""
        user32().SetForegroundWindow(self.id)
        for keys in strokes:
            for key, change in [*((key, 0) for key in keys), *((key, KEY_UP) for key in keys)]:
                user32().keybd_event(key, user32().MapVirtualKeyW(key, 0), change, None)


def close(handle):
    user32().PostMessageW(handle, WM_CLOSE, 0, 0)
