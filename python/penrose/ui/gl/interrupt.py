"""Makes Ctrl-C end the event loop.

Python's own handler raises wherever the program happens to be. In a finalizer or a ctypes
callback, of which pyglet has many, the exception is printed and dropped.
"""

import signal
import socket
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


@contextmanager
def woken_by_signals(wake: Callable[[], None]) -> Iterator[None]:
    """Call `wake` on another thread at each signal.

    No handler runs while the main thread waits for events, which on Windows and macOS a signal
    does not interrupt.
    """
    reader, writer = socket.socketpair()
    writer.setblocking(False)

    def watch() -> None:
        with reader:
            while reader.recv(1):
                wake()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    previous = signal.set_wakeup_fd(writer.fileno())
    try:
        yield
    finally:
        signal.set_wakeup_fd(previous)
        writer.close()
        watcher.join()


@contextmanager
def kept_handlers() -> Iterator[None]:
    """Undo what the block does to the handlers of Ctrl-C and SIGTERM."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
