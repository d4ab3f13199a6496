"""Key presses on Windows."""

import ctypes
from collections.abc import Callable
from importlib import import_module
from typing import Any

from .names import US_KEYBOARD, Press

_KEY_DOWN_MESSAGES = (0x0100, 0x0104)  # WM_KEYDOWN and WM_SYSKEYDOWN
_SHIFT, _CTRL, _ALT = 0x10, 0x11, 0x12
_DOWN = 0x80
_WAS_DOWN = 1 << 30
_KEEP_DEAD_KEYS = 4


def attach(native: Any, on_press: Callable[[Press], None]) -> None:
    # Not ctypes.windll, whose functions are shared with pyglet and have its argument types.
    user32 = vars(ctypes)["WinDLL"]("user32")
    symbols = import_module("pyglet.libs.win32.winkey").keymap

    def on_message(message: int, virtual_key: int, details: int) -> None:
        """None passes the message on to Windows, for Alt+F4."""
        state, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
        user32.GetKeyboardState(state)
        shift, ctrl, alt = (bool(state[key] & _DOWN) for key in (_SHIFT, _CTRL, _ALT))
        alt_gr = ctrl and alt  # That is how Windows reports it.
        if not alt_gr:
            state[_CTRL] = state[_ALT] = 0
        # With the bit for extended keys, or Volume Up would have the code of B.
        scan_code = details >> 16 & 0x1FF
        count = user32.ToUnicode(
            virtual_key, scan_code & 0xFF, state, text, len(text), _KEEP_DEAD_KEYS
        )
        on_press(
            Press(
                symbol=symbols.get(virtual_key),
                text=text[0] if count == 1 else "",
                us_text=US_KEYBOARD.get(scan_code, ""),
                ctrl=ctrl and not alt_gr,
                alt=alt and not alt_gr,
                alt_gr=alt_gr,
                shift=shift,
                is_repeat=bool(details & _WAS_DOWN),
            )
        )

    native._event_handlers.update(dict.fromkeys(_KEY_DOWN_MESSAGES, on_message))
