"""Fills the screen with the very window that is open, as each system's own programs do.

pyglet's `set_fullscreen` makes a new window on X11, which loses touch, drops and the icon. On a Mac
it does so too, and captures the display. On Windows it comes back at the size it first opened with.
"""

import ctypes
from ctypes import wintypes
from typing import Any, Protocol

from .placement import user32


class FullScreen(Protocol):
    @property
    def is_on(self) -> bool: ...

    def switch(self) -> None: ...


def full_screen_of(native: Any) -> FullScreen:
    if hasattr(native, "_hwnd"):
        return _Windows(native)
    return _Mac(native) if hasattr(native, "_nswindow") else _X11(native)


class _Mac:
    _PRIMARY = 1 << 7  # NSWindowCollectionBehaviorFullScreenPrimary
    _FULL = 1 << 14  # NSWindowStyleMaskFullScreen

    def __init__(self, native: Any) -> None:
        self._window = native._nswindow

    @property
    def is_on(self) -> bool:
        return bool(self._window.styleMask() & self._FULL)

    def switch(self) -> None:
        self._window.setCollectionBehavior_(self._window.collectionBehavior() | self._PRIMARY)
        self._window.toggleFullScreen_(None)


class _Placement(ctypes.Structure):
    _fields_ = (
        ("length", wintypes.UINT),
        ("flags", wintypes.UINT),
        ("show", wintypes.UINT),
        ("minimized", wintypes.POINT),
        ("maximized", wintypes.POINT),
        ("normal", wintypes.RECT),
    )


class _MonitorInfo(ctypes.Structure):
    _fields_ = (
        ("length", wintypes.DWORD),
        ("whole", wintypes.RECT),
        ("work", wintypes.RECT),
        ("flags", wintypes.DWORD),
    )


class _Windows:
    _STYLE = -16  # GWL_STYLE
    _FRAME = 0x00CF0000  # WS_OVERLAPPEDWINDOW
    _NEAREST = 2  # MONITOR_DEFAULTTONEAREST
    _NEW_FRAME = 0x220  # SWP_FRAMECHANGED | SWP_NOOWNERZORDER
    _IN_PLACE = 0x7  # SWP_NOSIZE | SWP_NOMOVE | SWP_NOZORDER

    def __init__(self, native: Any) -> None:
        self._window = wintypes.HWND(native._hwnd)
        self._before: _Placement | None = None

    @property
    def is_on(self) -> bool:
        return self._before is not None

    def switch(self) -> None:
        user, window = user32(), self._window
        style = user.GetWindowLongW(window, self._STYLE)
        if before := self._before:
            user.SetWindowLongW(window, self._STYLE, style | self._FRAME)
            user.SetWindowPlacement(window, ctypes.byref(before))
            user.SetWindowPos(window, None, 0, 0, 0, 0, self._NEW_FRAME | self._IN_PLACE)
            self._before = None
            return
        self._before = _Placement(ctypes.sizeof(_Placement))
        user.GetWindowPlacement(window, ctypes.byref(self._before))
        user.MonitorFromWindow.restype = wintypes.HMONITOR
        monitor = wintypes.HMONITOR(user.MonitorFromWindow(window, self._NEAREST))
        info = _MonitorInfo(ctypes.sizeof(_MonitorInfo))
        user.GetMonitorInfoW(monitor, ctypes.byref(info))
        area = info.whole
        size = area.right - area.left, area.bottom - area.top
        user.SetWindowLongW(window, self._STYLE, style & ~self._FRAME)
        user.SetWindowPos(window, None, area.left, area.top, *size, self._NEW_FRAME)


class _X11:
    _ATOM = 4  # XA_ATOM
    _TOGGLE = 2  # _NET_WM_STATE_TOGGLE

    def __init__(self, native: Any) -> None:
        from pyglet.libs.x11 import xlib  # It loads libX11, which other systems lack.

        self._native, self._xlib = native, xlib
        self._state, self._full, self._supported = (
            xlib.XInternAtom(native._x_display, name, False)
            for name in (b"_NET_WM_STATE", b"_NET_WM_STATE_FULLSCREEN", b"_NET_SUPPORTED")
        )
        #: Where the window was, if there is no window manager to remember that.
        self._before: tuple[int, ...] | None = None

    @property
    def is_on(self) -> bool:
        return bool(self._before) or self._full in self._atoms(self._native._window, self._state)

    def switch(self) -> None:
        native, xlib, screen = self._native, self._xlib, self._native.screen
        display, root = native._x_display, native._get_root()
        if self._before:
            xlib.XMoveResizeWindow(display, native._window, *self._before)
            self._before = None
        elif self._full in self._atoms(root, self._supported):
            event = xlib.XEvent()
            message = event.xclient
            message.type, message.window, message.format = xlib.ClientMessage, native._window, 32
            message.message_type = self._state
            message.data.l[:4] = self._TOGGLE, self._full, 0, 1
            mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
            xlib.XSendEvent(display, root, False, mask, ctypes.byref(event))
        else:
            self._before = (*native.get_location(), *native.get_size())
            whole = screen.x, screen.y, screen.width, screen.height
            xlib.XMoveResizeWindow(display, native._window, *whole)
        xlib.XFlush(display)

    def _atoms(self, window: int, name: int) -> list[int]:
        data, count, _ = self._native.get_single_property(window, name, self._ATOM)
        if not data:
            return []
        atoms = list(ctypes.cast(data, ctypes.POINTER(self._xlib.Atom))[:count])
        self._xlib.XFree(data)
        return atoms
