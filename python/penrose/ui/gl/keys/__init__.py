"""Key presses, through one adapter for each platform.

pyglet's own events tell neither what a key types nor where it is, and on X11 they lose presses.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from .names import Press, key_name, repeats

_ADAPTERS = {"win32": "windows", "darwin": "macos"}


def listen_for_keys(native: Any, on_key: Callable[[str], None]) -> None:
    def on_press(press: Press) -> None:
        if (name := key_name(press)) and (repeats(name) or not press.is_repeat):
            on_key(name)

    import_module(f".{_ADAPTERS.get(sys.platform, 'x11')}", __name__).attach(native, on_press)
