"""Which game is being played and what the next will be. Whoever cares about a change listens."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from penrose import Game
from penrose._game import seed_and_timeout, seen, start_of
from penrose._spec import GameSpec
from penrose._totals import mines_in_all
from penrose._views import HIDDEN

from .attempt import Attempt, Origin
from .events import Assisted, Event, NextSpecChanged, Started


def first_attempt(asked: GameSpec, game: Game, origin: Origin = Origin.DEALT) -> Attempt:
    return Attempt(GameSpec.of(game, difficulty=asked.difficulty), origin)


def is_untouched(game: Game) -> bool:
    """Whether it has had no move, but for a board's first click."""
    return len(game.moves) <= (game.puzzle is None)


def shared_attempt(game: Game) -> Attempt:
    """Nobody judged the moves that it comes with."""
    attempt = Attempt(GameSpec.of(game), Origin.SHARED)
    return attempt if is_untouched(game) else replace(attempt, gambles=None, is_clean=False)


class Session:
    def __init__(self, next_spec: GameSpec, game: Game, attempt: Attempt | None = None) -> None:
        self._listeners: list[Callable[[Event], None]] = []
        self._before_start: list[Callable[[], None]] = []
        #: What the next game will be.
        self.next_spec = next_spec
        self.start(game, attempt)

    def listen(self, listener: Callable[[Event], None]) -> None:
        """Listeners are called in the order in which they came."""
        self._listeners.append(listener)

    def before_start(self, action: Callable[[], None]) -> None:
        """It is called while the game that is about to be replaced is still in place."""
        self._before_start.append(action)

    def announce(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)

    @property
    def is_over(self) -> bool:
        return self.game.status in ("won", "lost")

    @property
    def mines(self) -> int | None:
        """As many as the player is told. A puzzle may not tell."""
        return mines_in_all(self.game.totals)

    @property
    def mines_left(self) -> int | None:
        if self.mines is None:
            return None
        return 0 if self.game.status == "won" else self.game.mines_left

    @property
    def spec(self) -> GameSpec:
        return self.attempt.spec

    @property
    def code(self) -> str | None:
        start = start_of(self.game)
        return start.code if start and start.tiling.has_code else None

    def is_revealed(self, tile: int) -> bool:
        return seen(self.game, tile)[0] != HIDDEN

    def can_open(self, tile: int) -> bool:
        clue, flagged = seen(self.game, tile)
        return clue == HIDDEN and not flagged and not self.is_over

    def start(self, game: Game, attempt: Attempt | None = None) -> None:
        for action in self._before_start:
            action()
        self.game = game
        #: Its `seconds` are those that the game began with. The `Clock` counts on from there.
        self.attempt = attempt or first_attempt(self.next_spec, game)
        #: Whether the player has asked to see the mines of a lost game.
        self.has_given_up = False
        self.announce(Started())

    def start_over(
        self, mines: int, no_guess: bool, seed: int | None, timeout: float | None
    ) -> None:
        """Swaps a game that has no board yet for another on the same tiling, with its flags."""
        old = self.game
        asked = self.spec if self.spec.no_guess else self.next_spec
        asked = asked.changed(no_guess=no_guess, puzzle=False)
        game = asked.game_on(old.tiling, mines, seed, timeout)
        for tile in np.flatnonzero(old.flags):
            game.flag(tile)
        self.start(game, replace(self.attempt, spec=first_attempt(asked, game).spec))

    def set_no_guess(self, no_guess: bool) -> None:
        """Applies to this game if it has no board yet, and otherwise from the next one on."""
        self.next_spec = self.next_spec.changed(no_guess=no_guess)
        if self.game.status == "ready":
            self.start_over(self.game.mines, no_guess, *seed_and_timeout(self.game))
        else:
            self.announce(NextSpecChanged())

    def mark_assisted(self, aid: str) -> None:
        """`aid` is a key of `UNRANKED`. It rules out a best time, and unless "undo" a clean win."""
        before = self.attempt
        daily_run = before.daily_run and before.daily_run.with_aid(aid)
        is_clean = before.is_clean and aid == "undo"
        self.attempt = replace(
            before, aid=before.aid or aid, daily_run=daily_run, is_clean=is_clean
        )
        if self.attempt != before:
            self.announce(Assisted())
