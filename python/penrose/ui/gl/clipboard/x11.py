"""The clipboard on X11, where a text stays with the program that copied it and is sent on request.

The protocol is in section 2 of the ICCCM, and in freedesktop.org's Clipboard Manager Specification.
"""

import select
import time
from collections.abc import Callable
from ctypes import POINTER, byref, c_int, c_ubyte, c_ulong, cast, sizeof, string_at
from typing import Any, Literal

from pyglet.libs.x11 import xlib

#: How long the other program may stay silent.
PATIENCE_SECONDS = 1.0
MOST_BYTES = 64 << 20

_TEXT_TARGETS = ("UTF8_STRING", "STRING")

CallLater = Callable[[float, Callable[[], None]], None]


class _HiddenWindow:
    """One end of a transfer. pyglet's loop hands its events to `on_event`."""

    def __init__(self, display: Any, on_event: Callable[[Any], None]) -> None:
        self._display, self.connection = display, display._display
        root = xlib.XDefaultRootWindow(self.connection)
        self.id = xlib.XCreateSimpleWindow(self.connection, root, 0, 0, 1, 1, 0, 0, 0)
        xlib.XSelectInput(self.connection, self.id, xlib.PropertyChangeMask)
        display._window_map[self.id] = on_event

    def atom(self, name: str) -> int:
        return int(xlib.XInternAtom(self.connection, name.encode(), False))

    def owns(self, selection: str) -> bool:
        return bool(xlib.XGetSelectionOwner(self.connection, self.atom(selection)) == self.id)

    def ask(self, selection: str, target: str) -> None:
        """The answer comes as an event, and its data in the property named for the target."""
        wanted = self.atom(target)
        xlib.XConvertSelection(
            self.connection, self.atom(selection), wanted, wanted, self.id, xlib.CurrentTime
        )
        xlib.XFlush(self.connection)

    def take(self, window: int, name: int) -> tuple[int, bytes]:
        """Reads a property's type and data, and deletes it, which asks for the next increment."""
        kind, bits, count, left = xlib.Atom(), c_int(), c_ulong(), c_ulong()
        data = POINTER(c_ubyte)()
        xlib.XGetWindowProperty(
            *(self.connection, window, name, 0, MOST_BYTES, True, xlib.AnyPropertyType),
            *map(byref, (kind, bits, count, left, data)),
        )
        item_size = sizeof(c_ulong) if bits.value == 32 else bits.value // 8
        content = string_at(data, count.value * item_size)
        xlib.XFree(data)
        return kind.value, content

    def put(self, window: int, name: int, kind: int, content: bytes | list[int]) -> None:
        """The content is text or atoms."""
        bits, item = (8, c_ubyte) if isinstance(content, bytes) else (32, c_ulong)
        data = cast((item * len(content))(*content), POINTER(c_ubyte))
        xlib.XChangeProperty(
            self.connection, window, name, kind, bits, xlib.PropModeReplace, data, len(content)
        )

    def destroy(self) -> None:
        del self._display._window_map[self.id]
        xlib.XDestroyWindow(self.connection, self.id)


class _Paste:
    """One request for the text. It has its own window, so no late answer reaches the next one.

    Even when it is abandoned, it takes what comes, since the owner may serve nobody else till then.
    """

    def __init__(
        self,
        display: Any,
        call_later: CallLater,
        then: Callable[[str], None],
        fail: Callable[[str], None],
    ) -> None:
        self._display, self._call_later, self._then, self._fail = display, call_later, then, fail
        self._window = _HiddenWindow(display, self._on_event)
        self._targets = list(_TEXT_TARGETS)
        self._is_awaited = True
        self._expected: Literal["answer", "increment", "nothing"] = "answer"
        self._received = bytearray()
        self._turn = 0
        self._ask()

    def abandon(self) -> None:
        self._is_awaited = False
        self._received.clear()

    def _ask(self) -> None:
        self._window.ask("CLIPBOARD", self._targets.pop(0))
        self._wait()

    def _wait(self) -> None:
        self._turn = turn = self._turn + 1

        def check() -> None:
            if self._is_awaited and self._turn == turn:
                self._display.select()  # The answer may have come during a slow frame.
            if self._turn == turn:
                self._give_up("the program that holds the clipboard does not answer")

        self._call_later(PATIENCE_SECONDS, check)

    def _on_event(self, event: Any) -> None:
        """Events out of turn are ignored: xsel answers again after its last increment."""
        if self._expected == "answer" and event.type == xlib.SelectionNotify:
            self._on_answer(event.xselection.property)
        elif self._expected == "increment" and event.type == xlib.PropertyNotify:
            change = event.xproperty
            if change.state == xlib.PropertyNewValue:
                self._on_increment(self._window.take(self._window.id, change.atom)[1])

    def _on_answer(self, name: int) -> None:
        if name:
            kind, content = self._window.take(self._window.id, name)
            if kind == self._window.atom("INCR"):
                self._expected = "increment"
                self._wait()
            else:
                self._keep(content)
                self._finish()
        elif self._targets and self._is_awaited:
            self._ask()
        else:
            self._finish()

    def _on_increment(self, content: bytes) -> None:
        if content:
            self._keep(content)
            self._wait()
        else:
            self._finish()

    def _keep(self, content: bytes) -> None:
        if len(self._received) + len(content) > MOST_BYTES:
            self._give_up(f"the clipboard holds over {MOST_BYTES >> 20} MiB")
        elif self._is_awaited:
            self._received += content

    def _finish(self) -> None:
        # An owner may still be busy with the window, and some exit if it is gone.
        self._call_later(PATIENCE_SECONDS, self._window.destroy)
        self._expected = "nothing"
        if self._is_awaited:
            text = self._received.decode("utf-8", "replace")
            self.abandon()
            self._then(text)

    def _give_up(self, cause: str) -> None:
        if self._is_awaited:
            self.abandon()
            self._fail(cause)


class X11Clipboard:
    def __init__(self, display: Any, call_later: CallLater) -> None:
        self._display, self._call_later = display, call_later
        self._window = _HiddenWindow(display, self._on_event)
        self._text = ""
        self._paste: _Paste | None = None

    def read(self, then: Callable[[str], None], fail: Callable[[str], None]) -> None:
        if self._paste:
            self._paste.abandon()
        if self._window.owns("CLIPBOARD"):
            then(self._text)
        else:
            self._paste = _Paste(self._display, self._call_later, then, fail)

    def write(self, text: str) -> None:
        window, self._text = self._window, text
        clipboard = window.atom("CLIPBOARD")
        xlib.XSetSelectionOwner(window.connection, clipboard, window.id, xlib.CurrentTime)
        xlib.XFlush(window.connection)

    def close(self) -> None:
        """Hands the text to a clipboard manager. If there is none, the server refuses at once."""
        window, event = self._window, xlib.XEvent()
        if not window.owns("CLIPBOARD"):
            return
        targets = [*map(window.atom, _TEXT_TARGETS)]
        window.put(window.id, window.atom("SAVE_TARGETS"), window.atom("ATOM"), targets)
        window.ask("CLIPBOARD_MANAGER", "SAVE_TARGETS")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (left := deadline - time.monotonic()) > 0:
            if not xlib.XPending(window.connection):
                select.select([self._display], [], [], left)
                continue
            xlib.XNextEvent(window.connection, byref(event))
            if event.xany.window == window.id:
                if event.type == xlib.SelectionNotify:
                    return
                self._on_event(event)

    def _on_event(self, event: Any) -> None:
        if event.type != xlib.SelectionRequest:
            return
        request, reply = event.xselectionrequest, xlib.XEvent()
        answer = reply.xselection
        answer.type, answer.requestor = xlib.SelectionNotify, request.requestor
        answer.selection, answer.target = request.selection, request.target
        answer.time = request.time
        name = request.property or request.target
        if request.target == self._window.atom("MULTIPLE"):
            answer.property = self._send_each(request.requestor, name)
        else:
            answer.property = self._send(request.requestor, request.target, name)
        xlib.XSendEvent(self._window.connection, request.requestor, False, 0, byref(reply))
        xlib.XFlush(self._window.connection)

    def _send(self, requestor: int, target: int, name: int) -> int:
        """Puts the target in the named property, and returns that name, or 0 for a refusal."""
        atom = self._window.atom
        if target == atom("TARGETS"):
            offered = ("TARGETS", "MULTIPLE", "SAVE_TARGETS", *_TEXT_TARGETS)
            self._window.put(requestor, name, atom("ATOM"), [*map(atom, offered)])
        elif target in map(atom, _TEXT_TARGETS):  # The game copies only ASCII, which suits both.
            self._window.put(requestor, name, target, self._text.encode())
        else:
            return 0
        return name

    def _send_each(self, requestor: int, name: int) -> int:
        """The named property lists pairs of a target and its property, as managers ask."""
        kind, content = self._window.take(requestor, name)
        if len(content) % (2 * sizeof(c_ulong)):
            return 0
        pairs = memoryview(content).cast("L").tolist()
        for at in range(0, len(pairs), 2):
            pairs[at + 1] = self._send(requestor, pairs[at], pairs[at + 1])
        self._window.put(requestor, name, kind, pairs)
        return name
