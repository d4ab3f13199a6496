"""An Xorg whose `inputtest` driver gives it a touch screen and a touchpad that tests work."""

import socket
import struct
import tempfile
from pathlib import Path

from .desktop import PATIENCE, Desktop

MODULES = Path("/usr/lib/xorg/modules")
DRIVERS = (MODULES / "input/inputtest_drv.so", MODULES / "drivers/dummy_drv.so")
SIZE = (1600, 1200)
BEGIN, UPDATE, END = range(3)

_CONFIG = """
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 32768
EndSection
Section "Monitor"
    Identifier "monitor"
    HorizSync 5-200
    VertRefresh 5-200
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    Monitor "monitor"
    DefaultDepth 24
    SubSection "Display"
        Modes "{0}x{1}"
        Virtual {0} {1}
    EndSubSection
EndSection
Section "ServerLayout"
    Identifier "layout"
    Screen "screen"
    InputDevice "Touch"
    InputDevice "PointerGesture"
EndSection
"""
_DEVICE = """
Section "InputDevice"
    Identifier "{kind}"
    Driver "inputtest"
    Option "DeviceType" "{kind}"
    Option "SocketPath" "{folder}/{kind}"
EndSection
"""


class _Device:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(str(path))
        self.socket.sendall(struct.pack("IIHH", 12, 0, 1, 1))
        self.socket.recv(12, socket.MSG_WAITALL)

    def send(self, kind, body):
        """Returns once the server has handled the event."""
        self.socket.sendall(struct.pack("II", 8 + len(body), kind) + body + struct.pack("II", 8, 1))
        self.socket.recv(8, socket.MSG_WAITALL)


class TouchDesktop(Desktop):
    def __init__(self, data_dir, dpi=None):
        # Not under pytest's folder, whose path can be too long for a socket.
        self._folder = tempfile.TemporaryDirectory()
        super().__init__(data_dir, SIZE, dpi)
        self._screen = _Device(Path(self._folder.name, "Touch"))
        self._pad = _Device(Path(self._folder.name, "PointerGesture"))

    def server_command(self, size):
        folder = self._folder.name
        devices = [_DEVICE.format(kind=kind, folder=folder) for kind in ("Touch", "PointerGesture")]
        config = Path(folder, "xorg.conf")
        config.write_text(_CONFIG.format(*size) + "".join(devices))
        return ["Xorg", "-config", config, "-logfile", f"{folder}/log", "-novtswitch", "-sharevts"]

    def touch(self, stage, finger, point):
        """`point` is in pixels of the screen."""
        axes = [place * 65536 / length for place, length in zip(point, SIZE, strict=True)]
        body = struct.pack("=III8s4x128d", finger, 18 + stage, 0, b"\3", *axes, *[0] * 126)
        self._screen.send(6, body)

    def pinch(self, *scales):
        """One pinch on the touchpad, through these multiples of its first spread."""
        for stage, scale in [(BEGIN, 1), *((UPDATE, s) for s in scales), (END, scales[-1])]:
            self._pad.send(7, struct.pack("=HHI6d", 27 + stage, 2, 0, 0, 0, 0, 0, scale, 0))

    def close(self):
        complaints = super().close()
        self._screen.socket.close()
        self._pad.socket.close()
        self._folder.cleanup()
        return complaints
