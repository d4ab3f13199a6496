"""How a command ends: its status, its one line of error, and signals."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from penrose._arguments import printable

FAILED = 1
NEEDS_GUESS = 1
BAD_INPUT = 2
#: The work ran out of time, or was too tangled for the memory limit.
OUT_OF_REACH = 3
INTERRUPTED = 130
PIPE_CLOSED = 141

_KEPT_AT_EACH_END = 400


def remark(message: object) -> None:
    """One line, even if it quotes a whole file that was given in place of a name."""
    line = printable(" ".join(str(message).splitlines()))
    if len(line) > 2 * _KEPT_AT_EACH_END:
        line = f"{line[:_KEPT_AT_EACH_END]}...{line[-_KEPT_AT_EACH_END:]}"
    with suppress(OSError):  # There is nowhere left to say so.
        print(f"penrose: {line}", file=sys.stderr)


def complain(error: Exception, status: int) -> int:
    if isinstance(error, OSError) and error.strerror:
        remark(f"{error.filename}: {error.strerror}" if error.filename else error.strerror)
    else:
        remark("out of memory" if isinstance(error, MemoryError) and not error.args else error)
    return status


@contextmanager
def orderly_exit() -> Iterator[None]:
    """Turns a logout or a closed terminal into an exit that cleans up, as Ctrl-C does."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # A signal that is being ignored, as under nohup, stays ignored.
    taken = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]
    received: list[int] = []

    def act_as_ctrl_c(number: int, frame: FrameType | None) -> None:
        received.append(number)
        handler = signal.getsignal(signal.SIGINT)
        (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)

    for number in taken:
        signal.signal(number, act_as_ctrl_c)
    try:
        yield
    except KeyboardInterrupt:
        if received:
            sys.exit(128 + received[0])
        raise
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
