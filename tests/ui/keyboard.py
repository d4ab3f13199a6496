"""A keyboard on a test's X server. It sends key codes, where xdotool would look characters up."""

import ctypes
import subprocess

#: By the names of the keys in those places on a US keyboard.
CODES = {
    name: code
    for first, row in [
        (9, "esc 1 2 3 4 5 6 7 8 9 0 - = backspace tab q w e r t y u i o p [ ] enter ctrl"),
        (38, "a s d f g h j k l ; ' ` shift \\ z x c v b n m , . / rshift kp* alt space caps"),
        (67, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scroll"),
        (79, "kp7 kp8 kp9 kp- kp4 kp5 kp6 kpplus kp1 kp2 kp3 kp0 kp."),
        (95, "f11"),
        (104, "kpenter rctrl kp/ print altgr"),
        (110, "home up pageup left right end down pagedown insert delete"),
        (135, "menu"),
    ]
    for code, name in enumerate(row.split(), first)
}


class Keyboard:
    def __init__(self, desktop):
        self.desktop = desktop
        self._x11, self._xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x11.XOpenDisplay(desktop.display.encode()))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._x11.XCloseDisplay(self._display)

    def use(self, layout, options=""):
        command = ["setxkbmap", "-layout", layout, "-option", "", "-option", options]
        subprocess.run(command, env=self.desktop.env, check=True)

    def down(self, *keys, is_down=True):
        for key in keys:
            self._xtest.XTestFakeKeyEvent(self._display, CODES[key], is_down, ctypes.c_ulong(0))
        self._x11.XSync(self._display, False)

    def up(self, *keys):
        self.down(*keys, is_down=False)

    def type(self, strokes):
        """Such as "t shift+1 enter"."""
        for stroke in strokes.split():
            self.down(*stroke.split("+"))
            self.up(*stroke.split("+")[::-1])
