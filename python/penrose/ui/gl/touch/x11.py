"""Touch screens and touchpad pinches through XInput 2, on a connection of our own."""

import ctypes
from ctypes import byref, c_char_p, c_double, c_int, c_long, c_uint, c_ulong, c_void_p
from typing import Any, ClassVar

import pyglet

from penrose.ui.toolkit.input.events import Phase

from .sink import TouchSink

_TOUCH_PHASES = {18: Phase.DOWN, 19: Phase.MOVE, 20: Phase.UP}
_PINCH_BEGIN, _PINCH_UPDATE, _PINCH_END = _PINCH_EVENTS = (27, 28, 29)
_TOUCH_VERSION, _PINCH_VERSION = (2, 2), (2, 4)
_ALL_MASTER_DEVICES = 1


class _Header(ctypes.Structure):
    _fields_: ClassVar[Any] = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("extension", c_int),
        ("evtype", c_int),
    )


class _Cookie(_Header):
    """XGenericEventCookie, padded to hold any XEvent."""

    _fields_ = (("cookie", c_uint), ("data", c_void_p), ("padding", c_long * 24))


class _DeviceEvent(_Header):
    """What XIDeviceEvent and XIGesturePinchEvent both begin with."""

    _fields_: ClassVar[Any] = (
        ("time", c_ulong),
        ("devices", c_int * 2),
        ("detail", c_int),
        ("windows", c_ulong * 3),
        ("on_root", c_double * 2),
        ("position", c_double * 2),
    )


class _PinchEvent(_DeviceEvent):
    _fields_ = (("shift", c_double * 2), ("raw_shift", c_double * 2), ("scale", c_double))


class _EventMask(ctypes.Structure):
    _fields_ = (("device", c_int), ("length", c_int), ("bits", c_char_p))


class _Connection:
    """A device for pyglet's event loop to wait on."""

    def __init__(self, window: int, sink: TouchSink) -> None:
        self._sink = sink
        self._scale = 1.0
        self._xlib, xinput = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXi.so.6")
        self._xlib.XOpenDisplay.restype = c_void_p
        self._display = c_void_p(self._xlib.XOpenDisplay(None))
        if not self._display:
            raise OSError("the display refused a second connection")
        major, minor = map(c_int, _PINCH_VERSION)
        failed = xinput.XIQueryVersion(self._display, byref(major), byref(minor))
        version = (major.value, minor.value)
        if failed or version < _TOUCH_VERSION:
            self._xlib.XCloseDisplay(self._display)
            raise OSError("the display has no touch events")
        events = [*_TOUCH_PHASES, *(_PINCH_EVENTS if version >= _PINCH_VERSION else ())]
        bits = sum(1 << event for event in events).to_bytes(4, "little")
        mask = _EventMask(_ALL_MASTER_DEVICES, len(bits), bits)
        xinput.XISelectEvents(self._display, c_ulong(window), byref(mask), 1)
        self._xlib.XSync(self._display, False)

    def fileno(self) -> int:
        return int(self._xlib.XConnectionNumber(self._display))

    def poll(self) -> bool:
        return bool(self._xlib.XPending(self._display))

    def select(self) -> None:
        cookie = _Cookie()
        while self.poll():
            self._xlib.XNextEvent(self._display, byref(cookie))
            if self._xlib.XGetEventData(self._display, byref(cookie)):
                try:
                    self._report(cookie.evtype, cookie.data)
                finally:
                    self._xlib.XFreeEventData(self._display, byref(cookie))

    def _report(self, kind: int, address: int) -> None:
        if kind in _TOUCH_PHASES:
            touch = _DeviceEvent.from_address(address)
            self._sink.touch(_TOUCH_PHASES[kind], touch.detail, *touch.position)
        elif kind == _PINCH_BEGIN:
            self._scale = 1.0
        elif kind == _PINCH_UPDATE and (pinch := _PinchEvent.from_address(address)).scale > 0:
            # X counts the scale from the start of the pinch.
            factor, self._scale = pinch.scale / self._scale, pinch.scale
            x, y = pinch.position
            self._sink.pinch(x, y, factor, *pinch.shift)


def attach(native: Any, sink: TouchSink) -> None:
    from pyglet.libs.x11 import xlib

    xlib.XSync(native._x_display, False)  # The server must know the window before we name it.
    loop: Any = pyglet.app.platform_event_loop
    loop.select_devices.add(_Connection(native._view, sink))
