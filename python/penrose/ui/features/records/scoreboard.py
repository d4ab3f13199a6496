"""Works out the result of each game that ends, and enters it in the history and statistics."""

import time
from dataclasses import replace

from penrose.ui.session.attempt import UNRANKED, Origin
from penrose.ui.session.category import Category
from penrose.ui.session.clock import Clock
from penrose.ui.session.events import Event, Moved, Rewound, Started
from penrose.ui.session.session import Session
from penrose.ui.store.entry import Entry, ending_key, fingerprint
from penrose.ui.store.profile import Profile
from penrose.ui.store.statistics import Result, Statistics

# The code of a larger board is too long for a cell of a spreadsheet.
MOST_CODED_TILES = 20_000


class Scoreboard:
    def __init__(self, profile: Profile, session: Session, clock: Clock) -> None:
        self._file, self._session, self._clock = profile.statistics, session, clock
        self.history = profile.history
        #: How the game ended, for as long as it is over.
        self.result: Result | None = None
        session.listen(self._on_event)
        self._on_event(Started())

    @property
    def statistics(self) -> Statistics:
        return self._file.value

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started | Rewound | Moved):
            self.result = self._count_result() if self._session.is_over else None

    def _count_result(self) -> Result:
        session = self._session
        game, attempt = session.game, session.attempt
        assert game.board is not None
        won = game.status == "won"
        if won:  # Another window may have set the time to beat.
            self._file.refresh()
        was_counted = attempt.id in self.statistics.counted
        board = fingerprint(game.board)
        # The player's own board can be seen too: in a replay, before the game is taken back.
        # A custom one may be so small that it comes up again by chance.
        matters = attempt.origin.counts_if_new or (attempt.origin.counts and attempt.spec.preset)
        is_seen = self.history.has_seen(board, attempt.id) if matters else None
        reason = (
            (None if won else "lost")
            or ("counted" if was_counted else None)
            or ("seen" if is_seen else None)
            or attempt.unranked
            or ("tiling" if not game.tiling.has_code else None)
            or ("custom" if not attempt.spec.preset else None)
        )
        why = None if reason is None else UNRANKED.get(reason, reason)
        result = Result(won, self._clock.elapsed, game.board.bbbv, why_unranked=why)
        category = Category.of(attempt.spec)
        record = self.statistics.record(category)
        result = replace(result, best_before=record.best_seconds)
        is_best = record.is_beaten_by(result)
        may_count = attempt.origin.counts or (attempt.origin.counts_if_new and is_seen is False)
        is_counted = may_count and not is_seen and not was_counted
        if attempt.origin is not Origin.LESSON:
            entry = Entry(
                key=ending_key(attempt.id, game),
                game_id=attempt.id,
                finished=time.time(),
                category=category,
                tiles=len(game.tiling),
                mines=game.mines,
                won=won,
                seconds=result.seconds,
                bbbv=result.bbbv,
                clicks=len(game.moves) + attempt.wasted_clicks,
                unranked=reason if won else attempt.unranked,
                counted=is_counted,
                board=board,
                code=session.code if len(game.tiling) <= MOST_CODED_TILES else None,
            )
            self.history.add(entry, game, replace(attempt, seconds=result.seconds))
        if is_counted:
            self._file.change(lambda stored: stored.after(attempt.id, category, result))
        return replace(result, is_best=is_best, is_counted=is_counted)
