"""The player's moves. Each is made only if the game can take it, and is then announced."""

from dataclasses import replace

from penrose._game import seen

from .builder import Builder
from .clock import Clock
from .dealer import Dealer
from .events import NO_TILES, GaveUp, Moved, Rewound
from .referee import Referee
from .session import Session


class Moves:
    def __init__(
        self, session: Session, clock: Clock, dealer: Dealer, builder: Builder, referee: Referee
    ) -> None:
        self._session, self._clock, self._dealer, self._builder = session, clock, dealer, builder
        self._referee = referee

    @property
    def are_allowed(self) -> bool:
        is_waiting = any(part.is_running for part in (self._dealer, self._builder, self._referee))
        return not (is_waiting or self._clock.paused)

    @property
    def can_undo(self) -> bool:
        return self.are_allowed and self._session.game.can_undo and not self._session.has_given_up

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
            self._referee.judge(
                [tile], lambda: self._announce(Moved("reveal", tile, session.game.reveal(tile)))
            )

    def flag(self, tile: int) -> None:
        if not self.are_allowed:
            return
        if self._session.game.flag(tile):
            self._announce(Moved("flag", tile, NO_TILES))
        else:
            self._waste_click()

    def chord(self, tile: int) -> None:
        session, game = self._session, self._session.game
        if not self.are_allowed or game.status != "playing":
            return
        around = game.tiling.neighbors(tile).tolist()
        tiles = list(filter(session.can_open, around))
        if tiles and seen(game, tile)[0] == sum(seen(game, each)[1] for each in around):
            self._referee.judge(
                tiles, lambda: self._announce(Moved("chord", tile, game.chord(tile)))
            )
        else:
            self._waste_click()

    def give_up(self) -> None:
        """Shows the mines of a lost game, which then stays lost."""
        if self._session.game.status == "lost":
            self._session.has_given_up = True
            self._session.announce(GaveUp())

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
