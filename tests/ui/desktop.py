"""Runs the real command on a private X server, and drives it as a player would."""

import ctypes
import ctypes.util
import os
import subprocess
import sys
import time

import numpy as np
from penrose.ui.scene.scene import Scene
from penrose.ui.toolkit.graphics.areas import board_area
from penrose.ui.toolkit.graphics.rect import Rect
from PIL import ImageGrab

PATIENCE = 30
LEFT, MIDDLE, RIGHT, WHEEL_UP = 1, 2, 3, 4


def wait_for(condition, describe):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {describe()}"
        time.sleep(0.02)
    return result


class Desktop:
    """An Xvfb with no window manager, and the games started on it."""

    def __init__(self, data_dir, size=(1280, 1000), dpi=None, options=()):
        reader, writer = os.pipe()
        shared = ["-displayfd", str(writer), "-noreset", "-nolisten", "tcp"]
        self._server = subprocess.Popen(
            [*self.server_command(size), *shared, *options],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        with os.fdopen(reader) as pipe:
            number = pipe.readline().strip()
        assert number, "the X server did not start"
        self.display = f":{number}"
        self.env = os.environ | {"DISPLAY": self.display, "PENROSE_DATA_DIR": str(data_dir)}
        # Compiling the package anew is a third of the cost of starting a game.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.scale = round(dpi or 96) / 96
        self._processes = []
        if dpi:
            self._set_resources(f"Xft.dpi:\t{dpi}\n".encode())

    def server_command(self, size):
        return ["Xvfb", "-screen", "0", f"{size[0]}x{size[1]}x24"]

    def _set_resources(self, text):
        x11 = ctypes.CDLL(ctypes.util.find_library("X11"))
        x11.XOpenDisplay.restype = ctypes.c_void_p
        x11.XDefaultRootWindow.restype = ctypes.c_ulong
        display = ctypes.c_void_p(x11.XOpenDisplay(self.display.encode()))
        root = ctypes.c_ulong(x11.XDefaultRootWindow(display))
        resource_manager, string = ctypes.c_ulong(23), ctypes.c_ulong(31)
        x11.XChangeProperty(display, root, resource_manager, string, 8, 0, text, len(text))
        x11.XCloseDisplay(display)

    def xdotool(self, *words, check=True):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, check=check)
        return done.stdout.strip()

    def start(self, *arguments):
        command = [sys.executable, "-m", "penrose", *map(str, arguments)]
        process = subprocess.Popen(command, env=self.env, stderr=subprocess.PIPE, text=True)
        self._processes.append(process)
        return process

    def play(self, *arguments):
        earlier = self._windows()
        process = self.start(*arguments)

        def opened():
            assert process.poll() is None, process.communicate()[1]
            return self._windows() - earlier

        return GameWindow(self, process, wait_for(opened, lambda: "the window").pop())

    def _windows(self):
        return set(
            self.xdotool("search", "--onlyvisible", "--name", "Penrose", check=False).split()
        )

    def close(self):
        """Stops everything, and returns whatever the games wrote to stderr."""
        complaints = ""
        for process in self._processes:
            process.kill()
            if not process.stderr.closed:
                complaints += process.communicate()[1]
        self._server.terminate()
        self._server.wait()
        return complaints


class GameWindow:
    """A running game. Points are in device pixels from the window's top left."""

    def __init__(self, desktop, process, window_id):
        self.desktop = desktop
        self.process = process
        self.id = window_id

    @property
    def title(self):
        return self.desktop.xdotool("getwindowname", self.id)

    def wait_for_title(self, text):
        wait_for(lambda: text in self.title, lambda: f"{text!r} in the title {self.title!r}")

    @property
    def geometry(self):
        lines = self.desktop.xdotool("getwindowgeometry", "--shell", self.id).splitlines()
        values = dict(line.split("=") for line in lines)
        return Rect(*(int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT")))

    def resize(self, width, height):
        self.desktop.xdotool("windowsize", "--sync", self.id, width, height)

    def points(self, tiling):
        """Where each tile's center is while the board is fitted."""
        scale, (_, _, width, height) = self.desktop.scale, self.geometry
        scene = Scene(tiling, board_area(Rect(0, 0, width / scale, height / scale)))
        camera, measures = scene.camera, scene.measures
        return (np.column_stack(camera.to_screen(*measures.centers.T)) * scale).astype(int)

    def mouse(self, point, *then):
        """Moves the pointer, then runs more xdotool commands."""
        self.desktop.xdotool("mousemove", "--window", self.id, *point, *then)

    def click(self, point, button=LEFT, times=1):
        self.mouse(point, *("mousedown", button, "mouseup", button) * times)

    def press(self, *keys):
        self.desktop.xdotool("windowfocus", self.id, "key", *keys)

    def ask_to_close(self):
        """Sends what a window manager sends for the close button."""
        x11 = ctypes.CDLL(ctypes.util.find_library("X11"))
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(self.desktop.display.encode()))
        kind, request = (
            x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        )
        client_message, window = 33, int(self.id)
        event = (ctypes.c_long * 24)(client_message, 0, 0, 0, window, kind, 32, request)
        x11.XSendEvent(display, ctypes.c_ulong(window), 0, ctypes.c_long(0), event)
        x11.XCloseDisplay(display)

    def screenshot(self):
        area = self.geometry
        box = (area.x, area.y, area.right, area.bottom)
        return ImageGrab.grab(box, xdisplay=self.desktop.display).convert("RGB")

    def wait_for_picture(self, condition):
        """The first screenshot that `condition` accepts, as floats from 0 to 1 indexed [x, y]."""

        def accepted():
            picture = np.asarray(self.screenshot(), np.float32).swapaxes(0, 1) / 255
            return [picture] if condition(picture) else None

        return wait_for(accepted, lambda: "the picture to change")[0]
