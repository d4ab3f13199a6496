"""Makes Ctrl-C end the event loop.

Python's own handler raises wherever the program happens to be. In a finalizer or a ctypes
callback, of which pyglet has many, the exception is printed and dropped.
"""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def deferred_interrupt(stop: Callable[[], None]) -> Iterator[None]:
    """On Ctrl-C, call `stop` on another thread, and raise KeyboardInterrupt after the block."""
    interrupted = False

    def on_signal(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, previous)  # A second Ctrl-C breaks into a busy program.
        # The interrupted code may hold a lock that `stop` needs.
        threading.Thread(target=stop, daemon=True).start()

    previous = signal.signal(signal.SIGINT, on_signal)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if interrupted:
        raise KeyboardInterrupt
