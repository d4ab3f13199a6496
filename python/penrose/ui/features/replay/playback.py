"""Plays a recording in a session of its own, which no save and no statistic follows."""

from penrose.ui.session.events import Moved, Rewound
from penrose.ui.session.recording import Recording, make
from penrose.ui.session.session import Session
from penrose.ui.toolkit.host import Host

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
#: How often the clock and the slider move on between two moves.
TICK_SECONDS = 0.1
# More moves than this in one tick are shown at once, and not one by one.
MOST_ANIMATED = 8


class Playback:
    def __init__(self, recording: Recording, session: Session, host: Host) -> None:
        """The session's game is at the recording's first step."""
        self.recording, self._session, self._host = recording, session, host
        self.step = 0
        self.seconds = 0.0
        self.speed: float = 1
        self.is_playing = False
        self._runs = 0
        self._ticked_at = 0.0

    def play(self) -> None:
        if self.step == self.recording.last:
            self.go_to(0)
        self.is_playing, self._ticked_at = True, self._host.now()
        self._runs += 1
        self._tick(self._runs)

    def pause(self) -> None:
        self.is_playing = False
        self._host.redraw()

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def go_to(self, step: int) -> None:
        self.pause()
        self._show(min(max(step, 0), self.recording.last))
        self.seconds = self.recording.times[self.step]

    def scrub(self, seconds: float) -> None:
        self.go_to(self.recording.step_at(seconds) if seconds > 0 else 0)
        self.seconds = min(max(seconds, 0), self.recording.times[-1])

    def _tick(self, run: int) -> None:
        if not self.is_playing or run != self._runs:
            return
        now, times = self._host.now(), self.recording.times
        self.seconds = min(self.seconds + (now - self._ticked_at) * self.speed, times[-1])
        self._ticked_at = now
        self._show(self.recording.step_at(self.seconds))
        if self.step == self.recording.last:
            self.pause()
        else:
            wait = (times[self.step + 1] - self.seconds) / self.speed
            self._host.call_later(min(max(wait, 0.01), TICK_SECONDS), lambda: self._tick(run))
            self._host.redraw()

    def _show(self, step: int) -> None:
        session, before, self.step = self._session, self.step, step
        is_animated = 0 <= step - before <= MOST_ANIMATED
        for _ in range(before - step):
            session.game.undo()
        for kind, tile in self.recording.moves[before + 1 : step + 1]:
            opened = make(session.game, (kind, tile))
            if is_animated:
                session.announce(Moved(kind, tile, opened))
        if not is_animated:
            session.announce(Rewound())
