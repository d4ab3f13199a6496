"""`penrose play`, which also evaluates each line of stdin on a thread and prints the result.

That shows what the game does without sending it an event, which would wake its loop.
PRETEND_MAC, as `m1` or `other`, puts pyglet's Cocoa loop and view around an X11 window.
"""

import json
import os
import signal
import sys
import threading
import time
from types import SimpleNamespace

import pyglet
from penrose._cli import main
from penrose.ui.gl import launch
from PIL import Image

MAC = os.environ.get("PRETEND_MAC")
seen = SimpleNamespace(frames=0, picture=None, scrolls=[], timer_rang=False, waits=[])
seen.pressed = []
#: While this is a list, keys go into it and not to the game.
seen.keys = None


def save_picture(path):
    """The last frame, read from OpenGL: under Wine and Xvfb a screenshot is black."""
    Image.frombytes("RGBA", *seen.picture, "raw", "RGBA", 0, -1).convert("RGB").save(path)


def answer(game, mac):
    def post_a_timer():
        game.post(lambda: game.call_later(0.01, lambda: setattr(seen, "timer_rang", True)))

    def time_a_timer(delay, busy):
        """It is set by a handler that has been at work for a while."""

        def set_timer():
            time.sleep(busy)
            began = time.perf_counter()
            game.call_later(delay, lambda: seen.waits.append(time.perf_counter() - began))

        game.post(lambda: game.call_later(0, set_timer))

    def send_signal(name):
        """Windows delivers Ctrl-C on another thread, and a Mac may."""
        signal.raise_signal(getattr(signal, name))

    names = globals() | locals()
    # Not sys.stdin, whose lock this thread would hold as Python exits.
    for line in open(0, "rb", buffering=0, closefd=False):  # noqa: SIM115
        os.write(1, json.dumps(eval(line, names)).encode() + b"\n")


def watch(window):
    on_draw, run = window.GameWindow.on_draw, window.GameWindow.run

    def draw_and_keep(game):
        on_draw(game)
        size = game.native.get_framebuffer_size()
        pixels = (pyglet.gl.GLubyte * (4 * size[0] * size[1]))()
        pyglet.gl.glReadPixels(0, 0, *size, pyglet.gl.GL_RGBA, pyglet.gl.GL_UNSIGNED_BYTE, pixels)
        seen.picture = (size, bytes(pixels))
        seen.frames += 1

    def run_and_answer(game):
        game.native.push_handlers(on_mouse_scroll=lambda *event: seen.scrolls.append(event[-1]))
        mac = appkit.Mac(game.native) if MAC else None
        threading.Thread(target=answer, args=(game, mac), daemon=True).start()
        run(game)

    def take_key(app, key, on_key=window.App.on_key):
        if seen.keys is None:
            on_key(app, key)
        else:
            seen.keys.append(key)

    window.App.on_key = take_key
    window.GameWindow.on_draw, window.GameWindow.run = draw_and_keep, run_and_answer


def connect_and_watch(connect=launch._connect_to_display):
    if MAC:
        pyglet.app.platform_event_loop.select_devices = set()
        pyglet.compat_platform = sys.platform
    connect()
    from penrose.ui.gl import keys, window

    if MAC:
        keys.sys = window.sys = SimpleNamespace(platform="darwin")
    watch(window)


if __name__ == "__main__":
    if MAC:
        import appkit

        appkit.install(m1=MAC == "m1")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    launch._connect_to_display = connect_and_watch
    sys.exit(main(["play", *sys.argv[1:]]))
