"""Touch screens through WM_POINTER messages. Windows reports a touchpad pinch as scrolling."""

import ctypes
from ctypes import wintypes
from typing import Any

from penrose.ui.toolkit.input.events import Phase

from .sink import TouchSink

_PHASES = {
    0x0245: Phase.MOVE,  # WM_POINTERUPDATE
    0x0246: Phase.DOWN,  # WM_POINTERDOWN
    0x0247: Phase.UP,  # WM_POINTERUP
    0x024C: Phase.CANCEL,  # WM_POINTERCAPTURECHANGED
}
_PT_TOUCH = 2
_CANCELED_FLAG = 0x8000 << 16


def attach(native: Any, sink: TouchSink) -> None:
    # Not ctypes.windll, whose functions are shared with pyglet and have its argument types.
    user32 = vars(ctypes)["WinDLL"]("user32")
    get_pointer_type, to_client = user32.GetPointerType, user32.ScreenToClient
    view = wintypes.HWND(native._view_hwnd)
    fingers: set[int] = set()

    def is_finger(pointer: int) -> bool:
        kind = wintypes.DWORD()
        return bool(get_pointer_type(pointer, ctypes.pointer(kind))) and kind.value == _PT_TOUCH

    def on_message(message: int, details: int, place: int) -> int | None:
        """None leaves the message to Windows, which makes mouse events of it: right for a pen."""
        pointer, phase = details & 0xFFFF, _PHASES[message]
        if phase is Phase.DOWN and is_finger(pointer):
            fingers.add(pointer)
        if pointer not in fingers:
            return None
        if details & _CANCELED_FLAG:
            phase = Phase.CANCEL
        if phase in (Phase.UP, Phase.CANCEL):
            fingers.remove(pointer)
        point = wintypes.POINT(*native._get_location(place))
        to_client(view, ctypes.pointer(point))
        sink.touch(phase, pointer, point.x, point.y)
        return 0

    native._view_event_handlers.update(dict.fromkeys(_PHASES, on_message))
