"""Follows the session, and keeps its game, its results and the player's choices."""

from dataclasses import replace

from ..model.attempt import UNRANKED
from ..model.events import Assisted, Event, Moved, PauseChanged, SetupChanged, Started
from ..model.session import Session
from ..model.settings import Preferences, Settings, has_custom_tiling
from ..model.statistics import Category, Result
from .profile import Profile

#: The most thinking time that a kill can take off the clock.
CLOCK_SAVE_SECONDS = 5.0


class Keeper:
    def __init__(self, profile: Profile, session: Session) -> None:
        self._profile = profile
        self._session = session
        self.settings = profile.settings.value
        #: How the game ended, for as long as it is over.
        self.result: Result | None = None
        self._saved_seconds = session.elapsed
        session.listen(self._on_event)
        self._choose(replace(self.settings, setup=session.setup))
        # Until the first move, an untouched board is not worth the save that it would replace.
        if session.game.status != "ready" and session.game is not profile.resumed:
            self._on_event(Started())

    def set_preferences(self, preferences: Preferences) -> None:
        self._choose(replace(self.settings, preferences=preferences))

    def save_clock(self, if_behind_by: float = CLOCK_SAVE_SECONDS) -> None:
        if self._session.elapsed - self._saved_seconds > if_behind_by:
            self._save_game()

    def close(self) -> None:
        self.save_clock(0)
        self._profile.flush()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Started | SetupChanged):
            self._choose(replace(self.settings, setup=self._session.setup))
        if isinstance(event, Started | Moved):
            # The result goes first: after a kill in between, the game is known to be counted.
            self.result = self._count_result() if self._session.is_over else None
            self._save_game()
        elif isinstance(event, Assisted):
            self._save_game()
        elif isinstance(event, PauseChanged) and self._session.paused:
            self.save_clock(0)

    def _choose(self, settings: Settings) -> None:
        before, self.settings = self.settings, settings
        if settings != before:
            self._profile.settings.change(lambda stored: stored.with_changes(before, settings))

    def _save_game(self) -> None:
        attempt = self._session.attempt
        self._saved_seconds = attempt.seconds
        self._profile.save_game(self._session.game, attempt)

    def _count_result(self) -> Result:
        session, statistics = self._session, self._profile.statistics
        game, attempt = session.game, session.attempt
        assert game.board is not None
        won = game.status == "won"
        if won:  # Another window may have set the time to beat.
            statistics.refresh()
        reason = (
            (None if won else "lost")
            or attempt.unranked
            or ("tiling" if has_custom_tiling(game) else None)
            or ("custom" if session.level == "custom" else None)
            or ("counted" if attempt.id in statistics.value.counted else None)
        )
        why = None if reason is None else UNRANKED.get(reason, reason)
        result = Result(won, attempt.seconds, game.board.bbbv, why_unranked=why)
        category = Category(game.tiling.name, session.level, attempt.no_guess, session.logic)
        is_best = statistics.value.record(category).is_beaten_by(result)
        statistics.change(lambda stored: stored.after(attempt.id, category, result))
        return replace(result, is_best=is_best)
