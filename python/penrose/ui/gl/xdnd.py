"""Files dropped on an X11 window, by the XDND protocol.

It stands in for three of pyglet's handlers, which raise a TypeError for a drag that offers under
four types or no files, mangle names that are not UTF-8, and never tell the source that the drop
is over.
"""

import os
import socket
from ctypes import POINTER, byref, cast, string_at
from typing import Any
from urllib.parse import unquote_to_bytes

from pyglet.libs.x11 import xlib

_ATOM = 4  # XA_ATOM


def attach(native: Any) -> None:
    target = _Target(native)
    native._event_drag_enter, native._event_drag_drop = target.enter, target.drop
    native._event_handlers[xlib.SelectionNotify] = target.receive


def paths_in(uri_list: bytes) -> list[str]:
    """The files on this machine. Links, and files on other machines, are left out."""
    paths = []
    for line in uri_list.rstrip(b"\0").splitlines():
        if line.startswith(b"file://"):
            host, slash, rest = line.removeprefix(b"file://").partition(b"/")
            if os.fsdecode(host) in ("", "localhost", socket.gethostname()):
                paths.append(slash + rest)
        elif line.startswith(b"file:/"):
            paths.append(line.removeprefix(b"file:"))
    return [os.fsdecode(unquote_to_bytes(path)) for path in paths]


class _Target:
    """The drag's state stays on the window, where pyglet's answer to a move looks for it."""

    def __init__(self, native: Any) -> None:
        self._native, self._atoms = native, native._xdnd_atoms
        native._xdnd_version = 0

    def enter(self, event: Any) -> None:
        native = self._native
        source, flags, *types = event.xclient.data.l
        if flags & 1:  # There are more types than a message holds.
            data, count, _ = native.get_single_property(source, self._atoms["XdndTypeList"], _ATOM)
            types = cast(data, POINTER(xlib.Atom))[:count]
            xlib.XFree(data)
        wanted = self._atoms["text/uri-list"]
        native._xdnd_source, native._xdnd_version = source, flags >> 24
        native._xdnd_format = wanted if wanted in types else None

    def drop(self, event: Any) -> None:
        native, selection = self._native, self._atoms["XdndSelection"]
        source, _, time, *_ = event.xclient.data.l
        if not native._xdnd_format:
            self._finish(source, is_taken=False)
            return
        xlib.XConvertSelection(
            native._x_display, selection, native._xdnd_format, selection, native._window, time
        )
        xlib.XFlush(native._x_display)

    def receive(self, event: Any) -> None:
        native, answer = self._native, event.xselection
        if answer.selection != self._atoms["XdndSelection"] or not native._xdnd_format:
            return
        paths = []
        if answer.property:
            data, count, _ = native.get_single_property(
                answer.requestor, answer.property, answer.target
            )
            paths = paths_in(string_at(data, count)) if data else []
            xlib.XFree(data)
        self._finish(native._xdnd_source, is_taken=bool(paths))
        native.dispatch_event("on_file_drop", 0, 0, paths)

    def _finish(self, source: int, *, is_taken: bool) -> None:
        native, event = self._native, xlib.XEvent()
        native._xdnd_format = None
        message = event.xclient
        message.type, message.window, message.format = xlib.ClientMessage, source, 32
        message.message_type = self._atoms["XdndFinished"]
        action = self._atoms["XdndActionCopy"] if is_taken else 0
        message.data.l[:3] = native._window, is_taken, action
        xlib.XSendEvent(native._x_display, source, False, xlib.NoEventMask, byref(event))
        xlib.XFlush(native._x_display)
