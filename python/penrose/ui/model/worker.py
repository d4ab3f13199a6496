"""Slow work, done on another thread so that the window keeps answering."""

import threading
from collections.abc import Callable
from typing import TypeVar

from ... import Timeout
from ..._internal import Cancel

_Value = TypeVar("_Value")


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
        job: Callable[[Cancel], _Value],
        done: Callable[[_Value], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """`done` or `failed` is called on the window's thread."""
        self.cancel()
        self._running = ticket = Cancel()

        def finish(outcome: _Value | Exception) -> None:
            if self._running is ticket:
                self._running = None
                if isinstance(outcome, Exception):
                    failed(outcome)
                else:
                    done(outcome)

        def work() -> None:
            outcome: _Value | Exception
            try:
                outcome = job(ticket)
            except (Timeout, ValueError, MemoryError) as error:
                outcome = error
            self._post(lambda: finish(outcome))

        threading.Thread(target=work).start()

    def cancel(self) -> None:
        if self._running is not None:
            self._running.set()
            self._running = None
