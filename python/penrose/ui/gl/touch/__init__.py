"""Touch and pinch, which pyglet has no events for: one adapter for each platform."""

import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

from .sink import TouchSink

_ADAPTERS = {"linux": "x11", "win32": "windows", "darwin": "macos"}


def listen_for_touch(native: Any, sink: TouchSink) -> None:
    # Adapters lean on system libraries and on pyglet's private parts, and so can fail in any way.
    # The system then goes on reporting a finger as a mouse.
    with suppress(Exception):
        import_module(f".{_ADAPTERS[sys.platform]}", __name__).attach(native, sink)
