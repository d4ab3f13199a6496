"""A thread that does the writing, so that no move waits for a disk."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor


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
            self._hand_over(self._run_next)

    def flush(self) -> None:
        """Waits for every job, and those that they submit. Raises what any of them did, once."""
        while (more := self._hand_over(lambda: bool(self._waiting))) and more.result():
            pass
        bug, self._bug = self._bug, None
        if bug is not None:
            raise bug

    def _hand_over(self, task: Callable[[], object]) -> Future[object] | None:
        try:
            return self._thread.submit(task)
        except RuntimeError:  # No thread can be started, and a slow move beats a lost game.
            task()
            return None

    def _run_next(self) -> None:
        with self._lock:
            if not self._waiting:  # It was run on the spot.
                return
            job = self._waiting.pop(next(iter(self._waiting)))
        try:
            job()
        except BaseException as error:
            self._bug = error
