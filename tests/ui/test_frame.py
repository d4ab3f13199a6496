"""The window's size, full screen, icon and launcher, under a real X server."""

import ctypes
import ctypes.util
import json
import subprocess
import sysconfig
import time
from pathlib import Path

import numpy as np
from penrose._theme import DARK
from penrose.ui.toolkit.graphics import icon

from .desktop import RIGHT, GameWindow, wait_for
from .test_window import begin, near, shows


def stored(data_dir, name="settings.json"):
    path = data_dir / name
    return json.loads(path.read_text()) if path.exists() else {}


def close(window):
    window.ask_to_close()
    assert window.process.wait(30) == 0


def wait_for_size(window, size):
    wait_for(lambda: window.geometry[2:] == size, lambda: f"{size}, not {window.geometry}")


def test_the_size_is_kept_from_whichever_window_was_resized(new_desktop, data_dir):
    desktop = new_desktop(dpi=144, size=(1700, 1400))
    first, second = desktop.play(), desktop.play()
    first.resize(1500, 1200)
    wait_for(lambda: stored(data_dir).get("window_size") == [1000, 800], lambda: "the size")
    close(first)
    close(second)
    assert desktop.play().geometry[2:] == (1500, 1200)

    on_a_laptop = new_desktop(size=(1366, 768)).play()
    assert on_a_laptop.geometry[2:] == (1000, 691)
    close(on_a_laptop)
    assert stored(data_dir)["window_size"] == [1000, 800]


def test_f11_fills_the_screen_plays_on_and_is_not_remembered(desktop, data_dir):
    window, twin, _ = begin(desktop)
    window.resize(800, 600)
    time.sleep(0.2)
    before = window.geometry
    window.press("F11")
    wait_for_size(window, (1280, 1000))
    points = window.points(twin.tiling)
    window.wait_for_picture(shows(twin, points))
    window.click(points[twin.board.mines.argmax()], RIGHT)
    window.wait_for_title(f"{twin.mines - 1} mines left")
    window.press("F11")
    wait_for(lambda: window.geometry == before, lambda: "the former place")
    window.press("F11")
    wait_for_size(window, (1280, 1000))
    time.sleep(1.2)
    close(window)
    assert stored(data_dir)["window_size"] == [800, 600]


def test_a_quick_player_pencils_and_wins(desktop, data_dir):
    window, twin, points = begin(desktop)
    first, second, *_ = np.flatnonzero(twin.board.mines).tolist()
    window.press("d")
    window.mouse(points[first], "mousedown", 1, "mousemove_relative", 3, 2, "mouseup", 1)
    window.mouse(points[second], "key", "4", "key", "d")
    wait_for(
        lambda: stored(data_dir, "game.json")["window"].get("marks") == [[first, 1], [second, 4]],
        lambda: "the marks",
    )
    window.wait_for_picture(lambda picture: near(picture[*points[second]], DARK.pens[3]))
    for tile in np.flatnonzero((twin.view < 0) & ~twin.board.mines):
        window.click(points[tile])
    window.wait_for_title("Cleared")
    window.wait_for_picture(lambda picture: not near(picture[*points.T], DARK.revealed).any())


def icon_property(window):
    x11 = ctypes.CDLL(ctypes.util.find_library("X11"))
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(window.desktop.display.encode()))
    name, long = x11.XInternAtom(display, b"_NET_WM_ICON", 0), ctypes.c_long
    kind, bits, count, rest, data = long(), ctypes.c_int(), long(), long(), ctypes.POINTER(long)()
    question = long(int(window.id)), long(name), long(0), long(2**20), 0, long(0)
    x11.XGetWindowProperty(display, *question, *map(ctypes.byref, (kind, bits, count, rest, data)))
    x11.XCloseDisplay(display)
    return data[: count.value] if data else []


def test_the_launcher_opens_a_window_with_the_icon(desktop):
    launcher = Path(sysconfig.get_path("scripts")) / "penrose-game"
    process = subprocess.Popen([launcher, "--level", "expert"], env=desktop.env)
    try:
        window = GameWindow(desktop, process, wait_for(desktop._windows, lambda: "it").pop())
        window.wait_for_title("Large - Ready")
        words = np.array(wait_for(lambda: icon_property(window), lambda: "the icon"))
        for size in icon.SIZES:
            header, packed, words = np.split(words, [2, 2 + size * size])
            assert header.tolist() == [size, size]
            picture = (packed.reshape(size, size, 1) >> np.array([16, 8, 0, 24]) & 255) / 255
            assert picture[0, 0, 3] == 0 and picture[size // 2, size // 2, 3] == 1
            assert near(picture[size // 4, size // 2, :3], DARK.flagged)
        close(window)
    finally:
        process.kill()
