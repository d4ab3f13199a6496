"""`penrose-game`: `penrose play`, which on Windows opens no console."""

import ctypes
import io
import sys
import traceback

from . import main as run_command
from .exits import FAILED


def main() -> int:
    words = ["play", *sys.argv[1:]]
    if sys.platform != "win32" or sys.stderr is not None:
        return run_command(words)

    # With no console, a message box is the only place to say why there is no game.
    sys.stdout = sys.stderr = said = io.StringIO()
    try:
        status = run_command(words)
        if status == 0:
            return 0
    except SystemExit as asked:  # As after --help.
        status = int(asked.code or 0)
    except Exception:
        traceback.print_exc()
        status = FAILED
    if said.getvalue():
        ctypes.WinDLL("user32").MessageBoxW(None, said.getvalue(), "Penrose", 0)
    return status
