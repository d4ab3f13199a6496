"""The time where the player is. The system's time zone can change while the window is open."""

import ctypes
import sys
import time


def local_time(seconds: float | None = None) -> time.struct_time:
    """Of so many seconds since 1970, or of the present."""
    # The C library reads the zone again only when it is told to.
    if sys.platform == "win32":
        ctypes.cdll.ucrtbase["_tzset"]()
    else:
        time.tzset()
    return time.localtime(seconds)


def local_text(pattern: str, seconds: float | None = None) -> str:
    return time.strftime(pattern, local_time(seconds))
