"""Corrects what pyglet makes of a Mac's scrolling and Quit."""

import math
from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyglet

from penrose.ui.toolkit.widgets.scroller import WHEEL_STEP

_SCROLL_WHEEL = 22  # NSEventTypeScrollWheel
_TERMINATE_CANCEL, _TERMINATE_NOW = 0, 1  # NSTerminateCancel and NSTerminateNow


def adapt(may_quit: Callable[[], bool]) -> None:
    _scroll_in_notches(import_module("pyglet.window.cocoa.pyglet_view"))
    _announce_quit(may_quit)


def _scroll_in_notches(views: Any) -> None:
    """pyglet reads a scroll as it does a move of the mouse: upside down, and accelerated."""
    mouse_delta = views.getMouseDelta

    def delta(event: Any) -> Any:
        if event.type() != _SCROLL_WHEEL:
            return mouse_delta(event)
        distance = event.scrollingDeltaY()
        if event.hasPreciseScrollingDeltas():
            return 0, distance / WHEEL_STEP  # In points, so a dialog follows the fingers.
        return 0, math.copysign(1, distance) if distance else 0

    views.getMouseDelta = delta


def _announce_quit(may_quit: Callable[[], bool]) -> None:
    """Cmd+Q, the Dock's Quit and a logout end the process without unwinding Python."""

    # pyglet makes the selector applicationShouldTerminate: from this name.
    def applicationShouldTerminate_(delegate: Any, sender: Any) -> int:
        return _TERMINATE_NOW if may_quit() else _TERMINATE_CANCEL

    delegate_class = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
    delegate_class.method("Q@")(applicationShouldTerminate_)
    # Cocoa may look at a delegate's methods only when it is given the delegate.
    loop: Any = pyglet.app.platform_event_loop
    loop.NSApp.setDelegate_(None)
    loop.NSApp.setDelegate_(loop.appdelegate)
