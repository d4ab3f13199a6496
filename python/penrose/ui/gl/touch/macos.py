"""Trackpad pinches, through a method added to pyglet's view class."""

from importlib import import_module
from typing import Any

from .sink import TouchSink


def attach(native: Any, sink: TouchSink) -> None:
    views = import_module("pyglet.window.cocoa.pyglet_view")

    # pyglet makes the selector magnifyWithEvent: from this name.
    def magnifyWithEvent_(view: Any, event: Any) -> None:
        x, y = views.getMousePosition(view, event)
        sink.pinch(x, native.get_framebuffer_size()[1] - y, 1 + event.magnification())

    views.PygletView_Implementation.PygletView.method("v@")(magnifyWithEvent_)
