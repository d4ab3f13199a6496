"""The player's moves. Each is made only if the game can take it, and is then announced."""

from dataclasses import replace

from .builder import Builder
from .clock import Clock
from .dealer import Dealer
from .events import NO_TILES, Moved, Rewound
from .session import Session


class Moves:
    def __init__(self, session: Session, clock: Clock, dealer: Dealer, builder: Builder) -> None:
        self._session, self._clock, self._dealer, self._builder = session, clock, dealer, builder

    @property
    def are_allowed(self) -> bool:
        return not (self._dealer.is_running or self._builder.is_running or self._clock.paused)

    @property
    def can_undo(self) -> bool:
        return self.are_allowed and self._session.game.can_undo

    @property
    def can_redo(self) -> bool:
        return self.are_allowed and self._session.game.can_redo

    def reveal(self, tile: int) -> None:
        session = self._session
        if not self.are_allowed:
            return
        if not session.can_open(tile):
            self._waste_click()
        elif session.game.status == "ready":
            self._dealer.deal(tile)
        else:
            self._announce(Moved("reveal", tile, session.game.reveal(tile)))

    def flag(self, tile: int) -> None:
        if not self.are_allowed:
            return
        if self._session.game.flag(tile):
            self._announce(Moved("flag", tile, NO_TILES))
        else:
            self._waste_click()

    def chord(self, tile: int) -> None:
        session = self._session
        if self.are_allowed and session.game.status == "playing":
            opened = session.game.chord(tile)
            if len(opened) or session.is_over:
                self._announce(Moved("chord", tile, opened))
            else:
                self._waste_click()

    def undo(self) -> None:
        session = self._session
        if self.can_undo and session.game.undo():
            if session.game.status != "ready":
                session.attempt = replace(session.attempt, times=session.attempt.times[:-1])
                self._waste_click()
                session.mark_assisted("undo")
            session.announce(Rewound())

    def redo(self) -> None:
        if self.can_redo and self._session.game.redo():
            self._announce(Rewound())

    def _announce(self, event: Moved | Rewound) -> None:
        """Of a move that has just been made."""
        session = self._session
        if session.game.status != "ready":
            times = (*session.attempt.times, round(1000 * self._clock.elapsed))
            session.attempt = replace(session.attempt, times=times)
        session.announce(event)

    def _waste_click(self) -> None:
        session = self._session
        if session.game.status == "playing":
            wasted = session.attempt.wasted_clicks + 1
            session.attempt = replace(session.attempt, wasted_clicks=wasted)
