"""Saves the game whenever it changes, and its clock now and then."""

from dataclasses import replace

from penrose.ui.session.attempt import Origin
from penrose.ui.session.clock import Clock
from penrose.ui.session.events import (
    Assisted,
    Event,
    Moved,
    PauseChanged,
    Penciled,
    Refused,
    Rewound,
    Started,
)
from penrose.ui.session.session import Session

from .profile import Profile

#: The most thinking time that a kill can take off the clock.
CLOCK_SAVE_SECONDS = 5.0


class Autosave:
    def __init__(self, profile: Profile, session: Session, clock: Clock) -> None:
        self._profile, self._session, self._clock = profile, session, clock
        self._saved_seconds = clock.elapsed
        session.listen(self._on_event)
        # Until the first move, an untouched board is not worth the save that it would replace.
        if session.game.status != "ready" and session.game is not profile.resumed:
            self._save()

    def save_clock(self, if_behind_by: float = CLOCK_SAVE_SECONDS) -> None:
        if self._clock.elapsed - self._saved_seconds > if_behind_by:
            self._save()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started | Rewound | Moved | Assisted | Refused | Penciled):
            self._save()
        elif isinstance(event, PauseChanged) and self._clock.paused:
            self.save_clock(0)

    def _save(self) -> None:
        if self._session.attempt.origin is Origin.LESSON:
            return  # The game that it interrupts stays saved.
        self._saved_seconds = self._clock.elapsed
        attempt = replace(self._session.attempt, seconds=self._saved_seconds)
        self._profile.save_game(self._session.game, attempt)
