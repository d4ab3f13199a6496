"""Sets pyglet up and opens the window, or says in one sentence why it cannot."""

import re
import sys
from importlib import import_module
from typing import Any

import numpy as np
import pyglet

from penrose import Game
from penrose._spec import GameSpec
from penrose.ui.session.attempt import Attempt
from penrose.ui.store.profile import Profile

from .interrupt import kept_handlers


class NoWindow(Exception):
    """This system cannot show the game."""


def play(next_spec: GameSpec, game: Game, profile: Profile, attempt: Attempt | None) -> None:
    # These must be set before pyglet.window is imported.
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    pyglet.options.dpi_scaling = "scaled"
    width, height = np.ptp(game.tiling.vertices, axis=0)
    aspect = float(width / height)
    load_event_loop()
    _connect_to_display()
    try:
        # Only now, since importing pyglet.window reads the options and needs the display.
        from .window import GameWindow, open_native_window

        native = open_native_window(aspect, profile.settings.value.preferences.window_size)
        if not native.context.get_info().have_version(3, 3):
            raise NoWindow
    except Exception as error:  # pyglet's errors differ by platform, and share no base class.
        raise NoWindow("the game needs OpenGL 3.3, which this system does not offer") from error
    GameWindow(native, next_spec, game, profile, attempt).run()


def load_event_loop() -> None:
    # On a Mac this sets handlers that end the process without the last save.
    with kept_handlers():
        import_module("pyglet.app")


def _connect_to_display() -> None:
    try:
        pyglet.display.get_display()
    except Exception as error:
        raise NoWindow("the game needs a graphical display, and none could be opened") from error
    if sys.platform == "linux":
        # pyglet's X11 modules load libX11, which other systems lack.
        from pyglet.display.xlib import XlibScreen

        XlibScreen.get_dpi = _x11_dpi  # type: ignore[method-assign, assignment]


def _x11_dpi(screen: Any) -> int:
    """Stands in for pyglet's reading of Xft.dpi, which fails on a fraction such as 120.5."""
    from pyglet.libs.x11 import xlib

    resources = xlib.XResourceManagerString(screen.display._display) or b""
    found = re.search(rb"^Xft\.dpi:\s*([1-9]\d+(\.\d*)?)", resources, re.MULTILINE)
    return round(float(found[1])) if found else 96
