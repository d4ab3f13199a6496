"""The game being played. All moves go through here, and whoever cares listens."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .. import Board, Game, Timeout
from .._core import Cancel
from .settings import Setup

Tiles = NDArray[np.integer]
NO_TILES: Tiles = np.empty(0, np.intp)


@dataclass(frozen=True)
class Started:
    """`Session.game` is another game, and not necessarily an untouched one."""


@dataclass(frozen=True)
class Moved:
    """A move changed the game, and may have ended it."""

    kind: Literal["reveal", "flag", "chord"]
    tile: int
    opened: Tiles


@dataclass(frozen=True)
class DealChanged:
    """The search for a board began, failed or was canceled."""


@dataclass(frozen=True)
class SetupChanged:
    """The next game will be of another kind. This one goes on."""


Event = Started | Moved | DealChanged | SetupChanged


@dataclass(frozen=True)
class FailedDeal:
    tile: int
    error: Exception


class Session:
    def __init__(self, setup: Setup, game: Game, post: Callable[[Callable[[], None]], None]):
        """`post` is called from a worker thread, to run a function on the session's own."""
        #: What the next game will be.
        self.setup = setup
        self.game = game
        #: Whether this game's board is, or will be, proven guess-free.
        self.no_guess = setup.no_guess
        self.failed_deal: FailedDeal | None = None
        self._post = post
        self._deal: Cancel | None = None
        self._listeners: list[Callable[[Event], None]] = []

    @property
    def is_dealing(self) -> bool:
        return self._deal is not None

    @property
    def is_over(self) -> bool:
        return self.game.status in ("won", "lost")

    @property
    def mines_left(self) -> int:
        return 0 if self.game.status == "won" else self.game.mines_left

    def listen(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def new_game(self, setup: Setup | None = None) -> None:
        setup = setup or self.setup
        self.start(setup, setup.new_game())

    def start(self, setup: Setup, game: Game) -> None:
        self.cancel_deal()
        self.setup, self.game, self.failed_deal = setup, game, None
        self.no_guess = setup.no_guess
        self._announce(Started())

    def set_no_guess(self, no_guess: bool) -> None:
        """Applies to this game if it has no board yet, and otherwise from the next one on."""
        self.setup = replace(self.setup, no_guess=no_guess)
        if self.game.status == "ready":
            game = Game(self.game.tiling, self.game.mines, no_guess=no_guess, seed=self.game._seed)
            for tile in np.flatnonzero(self.game.flags):
                game.flag(tile)
            self.start(self.setup, game)
        else:
            self._announce(SetupChanged())

    def is_revealed(self, tile: int) -> bool:
        return self.game._seen(tile)[0] >= 0

    def can_open(self, tile: int) -> bool:
        clue, flagged = self.game._seen(tile)
        return clue < 0 and not flagged and not self.is_over

    def reveal(self, tile: int) -> None:
        if self.is_dealing or not self.can_open(tile):
            return
        if self.game.status == "ready":
            self._start_deal(tile)
        else:
            self._announce(Moved("reveal", tile, self.game.reveal(tile)))

    def flag(self, tile: int) -> None:
        if not self.is_dealing and self.game.flag(tile):
            self._announce(Moved("flag", tile, NO_TILES))

    def chord(self, tile: int) -> None:
        if self.game.status != "playing":
            return
        opened = self.game.chord(tile)
        if len(opened) or self.is_over:
            self._announce(Moved("chord", tile, opened))

    def cancel_deal(self) -> None:
        if self._deal is not None:
            self._deal.set()
            self._deal = None
            self._announce(DealChanged())

    def _start_deal(self, tile: int) -> None:
        game, deal = self.game, Cancel()
        self._deal, self.failed_deal = deal, None

        def search() -> None:
            outcome: Board | Exception
            try:
                outcome = game._deal_first(tile, deal)
            except (Timeout, ValueError) as error:
                outcome = error
            self._post(lambda: self._finish_deal(deal, tile, outcome))

        self._announce(DealChanged())
        threading.Thread(target=search, name="dealer").start()

    def _finish_deal(self, deal: Cancel, tile: int, outcome: Board | Exception) -> None:
        if deal is not self._deal:
            return
        self._deal = None
        if isinstance(outcome, Exception):
            self.failed_deal = FailedDeal(tile, outcome)
            self._announce(DealChanged())
        else:
            self._announce(Moved("reveal", tile, self.game._begin(outcome)))

    def _announce(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)
