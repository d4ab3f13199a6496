"""Which game is being played and what the next will be. Whoever cares about a change listens."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from penrose import Game
from penrose._game import seed_and_timeout, seen
from penrose._spec import GameSpec
from penrose._views import HIDDEN

from .attempt import Attempt, Origin
from .events import Assisted, Event, NextSpecChanged, Started


def first_attempt(asked: GameSpec, game: Game, origin: Origin = Origin.DEALT) -> Attempt:
    return Attempt(GameSpec.of(game, difficulty=asked.difficulty), origin)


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
    def mines_left(self) -> int:
        return 0 if self.game.status == "won" else self.game.mines_left

    @property
    def spec(self) -> GameSpec:
        return self.attempt.spec

    @property
    def code(self) -> str | None:
        board = self.game.board
        return board.code if board and board.tiling.has_code else None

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
        self.announce(Started())

    def start_over(
        self, mines: int, no_guess: bool, seed: int | None, timeout: float | None
    ) -> None:
        """Swaps a game that has no board yet for another on the same tiling, with its flags."""
        old = self.game
        asked = (self.spec if self.spec.no_guess else self.next_spec).changed(no_guess=no_guess)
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
        """Rules out a best time. `aid` is a key of `UNRANKED`, such as "hint"."""
        before = self.attempt
        daily_run = before.daily_run and before.daily_run.with_aid(aid)
        self.attempt = replace(before, aid=before.aid or aid, daily_run=daily_run)
        if self.attempt != before:
            self.announce(Assisted())
