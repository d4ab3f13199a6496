"""Slow work, done on another thread so that the window keeps answering."""

import threading
from collections.abc import Callable
from typing import TypeVar

from penrose import Timeout
from penrose._core import Cancel

_Value = TypeVar("_Value")
_Outcome = TypeVar("_Outcome")


class Worker:
    """Runs one job at a time. The outcome of a canceled or replaced job is dropped."""

    def __init__(self, post: Callable[[Callable[[], None]], None]) -> None:
        self._post = post
        self._running: Cancel | None = None

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(
        self,
        job: Callable[[], _Value],
        done: Callable[[_Value], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        """Whatever becomes of the job, `done` or `failed` is posted to the window's thread."""
        self.cancel()
        self._running = cancel = Cancel()

        def report(listener: Callable[[_Outcome], None], outcome: _Outcome) -> None:
            def finish() -> None:
                if self._running is cancel:
                    self._running = None
                    listener(outcome)

            self._post(finish)

        def work() -> None:
            try:
                value = cancel.run(job)
            except BaseException as error:  # A panic in Rust is no Exception.
                report(failed, error)
                if not isinstance(error, Timeout | ValueError | MemoryError):
                    raise  # A bug, whose traceback belongs on stderr.
            else:
                report(done, value)

        try:
            threading.Thread(target=work).start()
        except (RuntimeError, MemoryError) as error:
            report(failed, error)

    def cancel(self) -> None:
        """Stops the library call that the job is in, or the next that it makes."""
        if self._running is not None:
            self._running.set()
            self._running = None


def cause_of(error: BaseException) -> str:
    """Some errors, such as a MemoryError, come with no message."""
    return str(error) or type(error).__name__
