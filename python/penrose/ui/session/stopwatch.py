"""The time on the game's clock."""

from collections.abc import Callable


class Stopwatch:
    def __init__(self, now: Callable[[], float], seconds: float = 0.0) -> None:
        self._now = now
        self._banked = seconds
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else self._now() - self._since)

    def set_running(self, running: bool) -> None:
        if running != self.is_running:
            self._banked = self.seconds
            self._since = self._now() if running else None
