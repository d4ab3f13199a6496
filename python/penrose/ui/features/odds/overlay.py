"""The overlay that gives each hidden tile's chance of a mine."""

from functools import partial
from typing import NamedTuple

import numpy as np

from penrose._views import has_clue, is_hidden
from penrose.ui.board.layer import BoardLayer
from penrose.ui.features.hints.explanations import analysis_of, failure_text
from penrose.ui.features.hints.pages import PlayerView
from penrose.ui.scene.aids import around
from penrose.ui.scene.notes import NO_ODDS
from penrose.ui.session.events import Event, Moved, Rewound, Started
from penrose.ui.session.session import Session
from penrose.ui.toolkit.host import Host
from penrose.ui.toolkit.worker import Worker

# The old odds stay this long after a move, so that quick new ones replace them without a flash.
STALE_SECONDS = 0.15


def percents(position: PlayerView) -> np.ndarray:
    """Whole numbers, of which 0 and 100 mean certainty. With no total, that is all there is."""
    analysis = analysis_of(position)
    rounded = np.clip(np.rint(100 * analysis.probabilities), 1, 99)
    rounded[analysis.safe], rounded[analysis.mined] = 0, 100
    return np.where(is_hidden(position.view) & ~np.isnan(rounded), rounded, NO_ODDS)


class Chances(NamedTuple):
    percents: np.ndarray
    #: The hidden tiles that touch no clue, if all of them have the same chance.
    behind: np.ndarray

    @classmethod
    def of(cls, position: PlayerView) -> "Chances":
        behind = is_hidden(position.view)
        behind[around(position.tiling, np.flatnonzero(has_clue(position.view)))] = False
        behind &= isinstance(position.totals, int)
        return cls(percents(position), behind)

    @property
    def behind_in_words(self) -> str:
        if not self.behind.any():
            return ""
        percent = int(self.percents[self.behind.argmax()])
        chance = {0: "safe", 100: "a mine"}.get(percent, f"{percent}%")
        return f"Each tile that touches no clue: {chance}"


class Odds:
    def __init__(self, session: Session, board: BoardLayer, host: Host) -> None:
        self._session, self._board, self._host = session, board, host
        self._worker = Worker(host.post)
        self.is_on = False
        self.is_shown = False
        #: Why there are no odds for this position.
        self.trouble = ""
        #: The chance of the tiles behind the frontier, in words, if there are any.
        self.behind = ""
        session.listen(self._on_event)

    @property
    def is_thinking(self) -> bool:
        return self._worker.is_running

    def switch(self) -> None:
        self.is_on = not self.is_on
        self._refresh()

    def switch_off(self) -> None:
        """Before another game appears, which they would cost its rank or its unaided time."""
        if self.is_on:
            self.switch()

    def stop(self) -> None:
        self._worker.cancel()

    def _on_event(self, event: Event) -> None:
        if self.is_on and isinstance(event, Started | Rewound):
            self._hide()
            self._refresh()
        elif self.is_on and isinstance(event, Moved) and event.kind != "flag":
            self._refresh()

    def _refresh(self) -> None:
        game, self.trouble = self._session.game, ""
        if self.is_on and game.status == "playing":
            self._worker.start(partial(Chances.of, PlayerView.of(game)), self._show, self._fail)
            self._host.call_later(STALE_SECONDS, self._hide_if_stale)
        else:
            self._worker.cancel()
            self._hide()

    def _show(self, odds: Chances) -> None:
        self._session.mark_assisted("odds")
        self.is_shown = True
        self._board.scene.states.notes.show_odds(*odds)
        self.behind = odds.behind_in_words
        self._host.redraw()

    def _fail(self, error: BaseException) -> None:
        self.trouble = failure_text(error)
        self._hide()

    def _hide_if_stale(self) -> None:
        if self.is_thinking:
            self._hide()

    def _hide(self) -> None:
        self.is_shown = False
        self._board.scene.states.notes.show_odds(NO_ODDS)
        self._host.redraw()
