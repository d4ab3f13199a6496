"""Copying and pasting with other programs: xclip, xsel and a stand-in for a clipboard manager."""

import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from ctypes import POINTER, byref, c_ubyte, c_ulong, cast, string_at

import pytest
from penrose import Tiling, deal

from .desktop import PATIENCE, wait_for
from .watcher import Watcher

CODES = [deal(Tiling("hat", 80), mines, seed=3).code for mines in (10, 11, 12, 13)]
SILENT = "Cannot paste: the program that holds the clipboard does not answer"
NO_TEXT = "Cannot paste: the clipboard holds no text"
OWNERS = {
    "xclip": ["xclip", "-selection", "clipboard", "-quiet"],
    "xsel": ["xsel", "--clipboard", "--input", "--nodetach"],
}


class Client:
    """A bare X client, to see who owns the clipboard and to play the manager."""

    def __init__(self, desktop):
        from pyglet.libs.x11 import xlib

        self.xlib, self.display = xlib, xlib.XOpenDisplay(desktop.display.encode())
        root = xlib.XDefaultRootWindow(self.display)
        self.window = xlib.XCreateSimpleWindow(self.display, root, *[1] * 4, 0, 0, 0)

    def atom(self, name):
        return self.xlib.XInternAtom(self.display, name.encode(), False)

    def owner(self):
        return self.xlib.XGetSelectionOwner(self.display, self.atom("CLIPBOARD"))

    def own(self, selection):
        self.xlib.XSetSelectionOwner(self.display, self.atom(selection), self.window, 0)
        self.xlib.XSync(self.display, False)

    def hear(self, kind):
        event = self.xlib.XEvent()
        wait_for(lambda: self.xlib.XCheckTypedEvent(self.display, kind, byref(event)), lambda: kind)
        return event

    def answer(self, request, name):
        event = self.xlib.XEvent()
        answer = event.xselection
        answer.type, answer.requestor = self.xlib.SelectionNotify, request.requestor
        answer.selection, answer.target, answer.property = request.selection, request.target, name
        self.xlib.XSendEvent(self.display, request.requestor, False, 0, byref(event))
        self.xlib.XSync(self.display, False)

    def fetch_by_multiple(self):
        xlib, names = self.xlib, ("image/png", "first", "UTF8_STRING", "second")
        pairs = cast((c_ulong * 4)(*map(self.atom, names)), POINTER(c_ubyte))
        listed, kind = self.atom("pairs"), self.atom("ATOM_PAIR")
        xlib.XChangeProperty(self.display, self.window, listed, kind, 32, 0, pairs, 4)
        clipboard, multiple = self.atom("CLIPBOARD"), self.atom("MULTIPLE")
        xlib.XConvertSelection(self.display, clipboard, multiple, listed, self.window, 0)
        assert self.hear(xlib.SelectionNotify).xselection.property == listed
        count, data = c_ulong(), POINTER(c_ubyte)()
        results = map(byref, (c_ulong(), xlib.c_int(), count, c_ulong(), data))
        second = self.atom("second")
        xlib.XGetWindowProperty(self.display, self.window, second, 0, 9999, False, 0, *results)
        return string_at(data, count.value).decode()


@pytest.fixture
def client(desktop):
    if missing := [program for program in OWNERS if not shutil.which(program)]:
        pytest.skip(f"needs {' and '.join(missing)}")
    yield (client := Client(desktop))
    client.xlib.XCloseDisplay(client.display)


def press(game, key):
    game.ask(f"game.post(lambda: [game.app.on_key({key!r}), seen.pressed.append(1)])")
    game.wait_for("seen.pressed and seen.pressed.pop()")


def is_served(desktop):
    """xclip ignores requests while it is sending increments."""
    with suppress(subprocess.TimeoutExpired):
        command = ["xclip", "-selection", "clipboard", "-o", "-t", "TARGETS"]
        return subprocess.check_output(command, env=desktop.env, timeout=0.5)
    return None


def wait_for_board(game, code):
    game.wait_for(f"game.app.model.session.code == {code!r}")


def test_a_paste_survives_whatever_the_owner_does(desktop, client):
    @contextmanager
    def copied(data, program="xclip"):
        wait_for(lambda: not client.owner(), lambda: "the last owner to go")
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(OWNERS[program], env=desktop.env, **pipes) as owner:
            try:
                owner.stdin.write(data)
                owner.stdin.close()
                wait_for(client.owner, lambda: program)
                yield owner
            finally:
                owner.kill()

    def message():
        return game.wait_for("game.app.messages.current")

    with Watcher("--level", "beginner", env=desktop.env) as game:
        game.wait_for("seen.frames")
        press(game, "ctrl+v")
        assert message() == NO_TEXT

        # Both send this much in increments, and no byte that is not UTF-8 spoils the code.
        for program, code in zip(OWNERS, CODES, strict=False):
            with copied(b"caf\xe9 " + b" " * 1_500_000 + code.encode(), program):
                press(game, "ctrl+v")
                wait_for_board(game, code)

        with copied(CODES[2].encode()) as owner:
            owner.send_signal(signal.SIGSTOP)
            press(game, "ctrl+v")
            press(game, "l")  # The window goes on while it waits.
            assert message() == SILENT
            press(game, "ctrl+v")
            owner.kill()
            assert message() == SILENT

        # The first owner answers late, while the paste from the second is still waiting.
        with copied(CODES[2].encode()) as late:
            late.send_signal(signal.SIGSTOP)
            press(game, "ctrl+v")
            assert message() == SILENT
            client.own("CLIPBOARD")
            press(game, "ctrl+v")
            late.send_signal(signal.SIGCONT)
            assert late.wait(PATIENCE) == 0
            for _ in ("UTF8_STRING", "STRING"):
                client.answer(client.hear(client.xlib.SelectionRequest).xselectionrequest, 0)
            assert message() in (NO_TEXT, SILENT)
            assert game.ask("game.app.model.session.code") == CODES[1]
            client.xlib.XSetSelectionOwner(client.display, client.atom("CLIPBOARD"), 0, 0)

        # An owner that wakes up and sends increments is not left waiting for them to be taken.
        with copied(b" " * 1_500_000 + CODES[3].encode()) as owner:
            owner.send_signal(signal.SIGSTOP)
            press(game, "ctrl+v")
            assert message() == SILENT
            owner.send_signal(signal.SIGCONT)
            wait_for(lambda: is_served(desktop), lambda: "the owner to serve another program")
            assert game.ask("game.app.model.session.code") == CODES[1]
            press(game, "ctrl+v")
            wait_for_board(game, CODES[3])


@pytest.mark.parametrize("manager_answers", [True, False])
def test_a_copy_reaches_other_programs_and_at_the_end_the_manager(desktop, client, manager_answers):
    client.own("CLIPBOARD_MANAGER")
    with Watcher("--code", CODES[0], env=desktop.env) as game:
        game.wait_for("seen.frames")
        press(game, "ctrl+c")
        for reader in ("xclip -selection clipboard -o", "xclip -se c -o -t STRING", "xsel -bo"):
            pasted = subprocess.check_output(reader.split(), env=desktop.env, timeout=PATIENCE)
            assert pasted.decode() == CODES[0]
        game.tell("game.post(game.on_close)")
        request = client.hear(client.xlib.SelectionRequest).xselectionrequest
        assert request.target == client.atom("SAVE_TARGETS")
        if manager_answers:
            assert client.fetch_by_multiple() == CODES[0]
            client.answer(request, request.property)
        assert game.process.wait(PATIENCE) == 0
