"""A thread that does the writing, so that no move waits for a disk."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


class Writer:
    """Runs jobs in order. A job that is still waiting gives way to a later one of its name."""

    def __init__(self) -> None:
        self._waiting: dict[str, Callable[[], None]] = {}
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._bug: BaseException | None = None

    def submit(self, name: str, job: Callable[[], None]) -> None:
        with self._lock:
            is_new = self._waiting.pop(name, None) is None
            self._waiting[name] = job
        if is_new:
            self._thread.submit(self._run_next)

    def flush(self) -> None:
        """Waits for every job so far, and raises what any of them did."""
        self._thread.submit(lambda: None).result()
        if self._bug is not None:
            raise self._bug

    def _run_next(self) -> None:
        with self._lock:
            job = self._waiting.pop(next(iter(self._waiting)))
        try:
            job()
        except Exception as error:
            self._bug = error
