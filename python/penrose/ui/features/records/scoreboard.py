"""Enters each game that ends in the history, and holds its result."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from penrose._game import start_of
from penrose.ui.session.attempt import Origin
from penrose.ui.session.category import Category
from penrose.ui.session.events import Event, Moved, Rewound, Started
from penrose.ui.session.model import Model
from penrose.ui.store.days import day_of
from penrose.ui.store.finished_game import FinishedGame, bbbv_of, ending_key, fingerprint, kind_of
from penrose.ui.store.history import Ending, History, Result
from penrose.ui.store.statistics import Statistics
from penrose.ui.toolkit.host import Host

# The code of a larger board is too long for a cell of a spreadsheet.
MOST_CODED_TILES = 20_000


class Scoreboard:
    def __init__(
        self, history: History, model: Model, host: Host, today: Callable[[], date]
    ) -> None:
        self.history, self._session, self._clock = history, model.session, model.clock
        self._host, self._today = host, today
        #: How the game ended, for as long as it is over.
        self.result: Result | None = None
        self._session.listen(self._on_event)
        self._on_event(Started())

    @property
    def statistics(self) -> Statistics:
        return self.history.records()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started | Rewound | Moved):
            self.result = self._enter() if self._session.is_over else None

    def _enter(self) -> Result:
        def revise(written: Result) -> None:
            if self.result is shown:
                self.result = written
                self._host.redraw()

        ending, game, attempt = self._ending(), self._session.game, self._session.attempt
        if attempt.origin is Origin.LESSON:
            return self.history.judge(ending)
        attempt = replace(attempt, seconds=ending.entry.seconds)
        shown = self.history.add(
            ending, game, attempt, lambda written: self._host.post(lambda: revise(written))
        )
        return shown

    def _ending(self) -> Ending:
        session = self._session
        game, attempt = session.game, session.attempt
        board = start_of(game)
        assert board is not None
        won, is_custom, day = game.status == "won", not attempt.spec.preset, day_of(attempt)
        custom = "custom" if game.tiling.has_code else "tiling"
        entry = FinishedGame(
            key=ending_key(attempt.id, game),
            game_id=attempt.id,
            finished=time.time(),
            kind=kind_of(Category.of(attempt.spec)),
            tiles=len(game.tiling),
            mines=game.mines,
            won=won,
            seconds=self._clock.elapsed,
            bbbv=bbbv_of(board),
            clicks=len(game.moves) + attempt.wasted_clicks,
            unranked=attempt.unranked or (custom if won and is_custom else None),
            counted=attempt.origin.counts or attempt.origin.counts_if_new,
            board=fingerprint(board),
            code=session.code if len(game.tiling) <= MOST_CODED_TILES else None,
            day=day,
            aids=" ".join(attempt.daily_run.aids) if day and attempt.daily_run else None,
            clean=won and attempt.is_clean,
            mistakes=attempt.mistakes,
            gambles=attempt.gambles,
            campaign=attempt.campaign,
        )
        # The player's own board can be seen too: in a replay, before the game is taken back.
        # A custom one may be so small that it comes up again by chance.
        needs_new_board = attempt.origin.counts_if_new or (attempt.origin.counts and not is_custom)
        return Ending(entry, needs_new_board, self._today())
