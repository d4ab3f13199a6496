"""Key presses on X11."""

from collections.abc import Callable
from ctypes import byref, create_string_buffer
from typing import Any

from pyglet.libs.x11 import xlib

from .names import US_KEYBOARD, Press

_SCAN_CODE_OFFSET = 8
_ALT, _ALT_GR = xlib.Mod1Mask, xlib.Mod5Mask
_NO_WINDOW = 0


def attach(native: Any, on_press: Callable[[Press], None]) -> None:
    # pyglet has asked the server to repeat a held key with no releases in between.
    held: set[int] = set()

    def press(event: Any) -> None:
        is_repeat = event.xkey.keycode in held
        held.add(event.xkey.keycode)
        on_press(_read(event.xkey, is_repeat))

    def release(event: Any) -> None:
        held.discard(event.xkey.keycode)

    def forget_keys_released_elsewhere(event: Any) -> None:
        """Whenever the focus or the pointer comes back, the server says which keys are down."""
        if event.type == xlib.KeymapNotify:
            bits = bytes(event.xkeymap)[xlib.XKeymapEvent.key_vector.offset :]
            down = int.from_bytes(bits, "little")
            held.difference_update([code for code in held if not down >> code & 1])

    for handlers in (native._event_handlers, native._view_event_handlers):
        handlers.update({xlib.KeyPress: press, xlib.KeyRelease: release})
    native.display._window_map[_NO_WINDOW] = forget_keys_released_elsewhere


def _read(event: Any, is_repeat: bool) -> Press:
    state, symbol, text = event.state, xlib.KeySym(), create_string_buffer(32)
    event.state &= ~xlib.ControlMask  # Or the text would be a control character.
    xlib.XLookupString(event, text, len(text) - 1, byref(symbol), None)
    return Press(
        symbol=symbol.value,
        text=text.value.decode("ascii", "replace"),
        us_text=US_KEYBOARD.get(event.keycode - _SCAN_CODE_OFFSET, ""),
        ctrl=bool(state & xlib.ControlMask),
        alt=bool(state & _ALT),
        alt_gr=bool(state & _ALT_GR),
        shift=bool(state & xlib.ShiftMask),
        is_repeat=is_repeat,
    )
