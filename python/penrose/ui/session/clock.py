"""The game's time, and the pauses that stop it."""

from collections.abc import Callable
from typing import Literal

from .events import Event, Moved, PauseChanged, Started
from .session import Session
from .stopwatch import Stopwatch

#: Why the clock is stopped in mid-game.
Hold = Literal["player", "unfocused", "minimized", "dialog"]


class Clock:
    def __init__(self, session: Session, now: Callable[[], float]) -> None:
        self._session, self._now = session, now
        self._holds: set[Hold] = set()
        self._is_unseen = False
        session.listen(self._on_event)
        self._on_event(Started())

    @property
    def elapsed(self) -> float:
        return self._stopwatch.seconds

    @property
    def is_running(self) -> bool:
        return self._session.game.status == "playing" and not (self._holds or self._is_unseen)

    @property
    def paused(self) -> bool:
        """Whether the clock is stopped in mid-game, for any reason. No move can then be made."""
        return self._session.game.status == "playing" and bool(self._holds)

    @property
    def is_left_alone(self) -> bool:
        """Whether the game is paused by more than an open dialog."""
        return self.paused and self._holds != {"dialog"}

    def note_drawn(self) -> None:
        """A daily board or a puzzle comes with tiles open, and its time waits until it shows."""
        if self._is_unseen and not self.paused:
            self._is_unseen = False
            self._stopwatch.set_running(self.is_running)

    def set_paused(self, paused: bool) -> None:
        if not paused:
            # Whoever asks to go on is at the window, whatever the system last said.
            self._set_holds(self._holds & {"dialog"})
        elif self._session.game.status == "playing":
            self.hold("player", True)

    def hold(self, reason: Hold, held: bool) -> None:
        self._set_holds(self._holds | {reason} if held else self._holds - {reason})

    def _set_holds(self, holds: set[Hold]) -> None:
        was_paused, self._holds = self.paused, holds
        if self.paused != was_paused:
            self._session.announce(PauseChanged())

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started):
            self._holds.discard("player")
            self._stopwatch: Stopwatch = Stopwatch(self._now, self._session.attempt.seconds)
            self._is_unseen = bool(self._session.attempt.daily_run or self._session.game.puzzle)
        elif isinstance(event, Moved):
            self._is_unseen = False
        self._stopwatch.set_running(self.is_running)
