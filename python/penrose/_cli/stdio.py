"""The standard streams, set up so that output either arrives whole or raises."""

import errno
import io
import os
import sys


def prepare_streams(needs_stdout: bool) -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # Opened for reading, it refuses output as the closed stream would.
            access = os.O_RDONLY if needs_stdout and name == "stdout" else os.O_WRONLY
            stream = io.TextIOWrapper(io.FileIO(os.open(os.devnull, access), "w"), "utf-8")
        elif isinstance(getattr(stream, "buffer", None), io.FileIO) and name == "stdout":
            stream = _line_buffered(stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        setattr(sys, name, stream)


def _line_buffered(stream: io.TextIOWrapper) -> io.TextIOWrapper:
    """With no buffer, as under PYTHONUNBUFFERED, a write may take only a part and not raise."""
    return open(stream.fileno(), "w", buffering=1, encoding=stream.encoding, closefd=False)


def settle_streams() -> None:
    """Drops output that cannot be written, which Python would complain of as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def is_closed_pipe(error: Exception) -> bool:
    """Windows reports one as it does a bad file name, but with no name."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)
