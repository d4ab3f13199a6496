"""Which game is being played and what the next will be. Whoever cares about a change listens."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from penrose import Game
from penrose._game import options_of, seen
from penrose._reasoning import Logic
from penrose._spec import Difficulty

from .attempt import Attempt
from .events import Assisted, Event, SetupChanged, Started
from .settings import Setup, guess_free_count, has_custom_tiling, level_of


def first_attempt(setup: Setup, game: Game) -> Attempt:
    no_guess = options_of(game).no_guess
    return Attempt(no_guess=no_guess, difficulty=setup.difficulty if no_guess else None)


class Session:
    def __init__(self, setup: Setup, game: Game, attempt: Attempt | None = None) -> None:
        self._listeners: list[Callable[[Event], None]] = []
        self._farewells: list[Callable[[], None]] = []
        self.start(setup, game, attempt)

    def listen(self, listener: Callable[[Event], None]) -> None:
        """Listeners are called in the order in which they came."""
        self._listeners.append(listener)

    def before_start(self, farewell: Callable[[], None]) -> None:
        """`farewell` is called while the game that is about to be replaced is still in place."""
        self._farewells.append(farewell)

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
    def logic(self) -> Logic | None:
        """The level of logic that was asked of this game's board."""
        return options_of(self.game).logic or self.attempt.logic

    @property
    def difficulty(self) -> Difficulty | None:
        """None for a board that is plain, shared, or dealt by a level of logic."""
        return None if self.logic else self.attempt.difficulty

    @property
    def code(self) -> str | None:
        board = self.game.board
        return None if board is None or has_custom_tiling(self.game) else board.code

    def is_revealed(self, tile: int) -> bool:
        return seen(self.game, tile)[0] >= 0

    def can_open(self, tile: int) -> bool:
        clue, flagged = seen(self.game, tile)
        return clue < 0 and not flagged and not self.is_over

    def start(self, setup: Setup, game: Game, attempt: Attempt | None = None) -> None:
        for farewell in self._farewells:
            farewell()
        #: What the next game will be.
        self.setup = setup
        self.game = game
        #: This game's level, or "custom".
        self.level = level_of(game)
        #: Its `seconds` are those that the game began with. The `Clock` counts on from there.
        self.attempt = attempt or first_attempt(setup, game)
        self.announce(Started())

    def start_over(
        self, mines: int, no_guess: bool, seed: int | None, timeout: float | None
    ) -> None:
        """Swaps a game that has no board yet for another on the same tiling, with its flags."""
        old, options = self.game, options_of(self.game)
        asked = self if options.no_guess else self.setup
        logic, difficulty = (asked.logic, asked.difficulty) if no_guess else (None, None)
        game = Game(old.tiling, mines, no_guess=no_guess, seed=seed, logic=logic, timeout=timeout)
        for tile in np.flatnonzero(old.flags):
            game.flag(tile)
        self.start(
            self.setup, game, replace(self.attempt, no_guess=no_guess, difficulty=difficulty)
        )

    def set_no_guess(self, no_guess: bool) -> None:
        """Applies to this game if it has no board yet, and otherwise from the next one on."""
        self.setup = replace(self.setup, no_guess=no_guess)
        if self.game.status == "ready":
            game, options = self.game, options_of(self.game)
            mines = guess_free_count(game.tiling, game.mines) if no_guess else game.mines
            self.start_over(mines, no_guess, options.seed, options.timeout)
        else:
            self.announce(SetupChanged())

    def mark_assisted(self, reason: str) -> None:
        """Rules out a best time. `reason` is a key of `UNRANKED`, such as "hint"."""
        before = self.attempt
        contest = before.contest and before.contest.with_aid(reason)
        self.attempt = replace(before, unranked=before.unranked or reason, contest=contest)
        if self.attempt != before:
            self.announce(Assisted())
