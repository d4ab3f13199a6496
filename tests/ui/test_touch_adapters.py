"""The Windows and macOS adapters against stand-ins for their systems, and one that cannot start."""

import ctypes
import sys
from types import SimpleNamespace

from penrose.ui.gl.touch import macos, windows
from penrose.ui.toolkit.input.events import Phase

from .test_window import begin

UPDATE, DOWN, UP, CAPTURE_CHANGED = 0x245, 0x246, 0x247, 0x24C
FINGER, PEN = 5, 6


def recorder():
    heard = []
    return heard, SimpleNamespace(
        touch=lambda *a: heard.append(a), pinch=lambda *a: heard.append(a)
    )


def test_windows_reports_fingers_and_leaves_a_pen_to_the_system(monkeypatch):
    def pointer_type(pointer, kind):
        kind.contents.value = 2 if pointer == FINGER else 3
        return 1

    def to_client(window, point):
        point.contents.x -= 100

    user32 = SimpleNamespace(GetPointerType=pointer_type, ScreenToClient=to_client)
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: user32, raising=False)
    handlers, (heard, sink) = {}, recorder()
    native = SimpleNamespace(
        _view_hwnd=1, _view_event_handlers=handlers, _get_location=lambda place: (place, 9)
    )
    windows.attach(native, sink)
    assert [handlers[m](m, PEN, 130) for m in (DOWN, UPDATE, UP)] == [None] * 3
    messages = (DOWN, UPDATE, UP, CAPTURE_CHANGED, DOWN)
    assert [handlers[m](m, FINGER, 130) for m in messages] == [0, 0, 0, None, 0]
    handlers[UP](UP, FINGER | 0x8000_0000, 130)
    phases = (Phase.DOWN, Phase.MOVE, Phase.UP, Phase.DOWN, Phase.CANCEL)
    assert heard == [(phase, FINGER, 30, 9) for phase in phases]


def test_macos_reports_a_pinch_from_the_top_left(monkeypatch):
    methods, (heard, sink) = {}, recorder()
    view_class = SimpleNamespace(method=lambda _: lambda f: methods.update({f.__name__: f}))
    views = SimpleNamespace(
        PygletView_Implementation=SimpleNamespace(PygletView=view_class),
        getMousePosition=lambda view, event: (30, 100),
    )
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_view", views)
    macos.attach(SimpleNamespace(get_framebuffer_size=lambda: (800, 600)), sink)
    methods["magnifyWithEvent_"](None, SimpleNamespace(magnification=lambda: 0.25))
    assert heard == [(30, 500, 1.25)]


def test_the_mouse_works_when_the_touch_library_does_not_load(desktop, tmp_path):
    (tmp_path / "libXi.so.6").write_text("not a library")
    desktop.env["LD_LIBRARY_PATH"] = str(tmp_path)
    window, twin, _ = begin(desktop)
    assert f"{twin.mines} mines left" in window.title
