"""The game being played. All moves go through here, and whoever cares listens."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ... import Board, Game
from ..._internal import Logic
from ..host import Host
from .attempt import Attempt, fresh_id
from .events import (
    NO_TILES,
    Assisted,
    BuildFailed,
    DealChanged,
    Event,
    Moved,
    PauseChanged,
    Rewound,
    SetupChanged,
    Started,
)
from .settings import Setup, has_custom_tiling, level_of
from .stopwatch import Stopwatch
from .worker import Worker

Proof = Literal["pending", "proven", "needs_guess", "plain", "unknown"]
#: Why the clock is stopped in mid-game.
Hold = Literal["player", "unfocused", "minimized", "dialog"]

PROOF_SECONDS = 60.0
# Up to these sizes, building takes less time than a message about it would take to read.
QUICK_TILES = 5000
QUICK_CODE_LENGTH = 1000


@dataclass(frozen=True)
class FailedDeal:
    tile: int
    error: Exception


def _measured(board: Board) -> Board:
    """A board keeps its 3BV. Counting it on a worker spares the click that ends the game."""
    _ = board.bbbv
    return board


class Session:
    _attempt: Attempt

    def __init__(self, setup: Setup, game: Game, host: Host, attempt: Attempt | None = None):
        #: What the next game will be.
        self.setup = setup
        self._host = host
        self._builder, self._dealer, self._prover = (Worker(host.post) for _ in range(3))
        self._holds: set[Hold] = set()
        self._listeners: list[Callable[[Event], None]] = []
        self._adopt(game, attempt)

    def listen(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        for errand in (self._builder, self._dealer, self._prover):
            errand.cancel()

    # How things stand

    @property
    def is_building(self) -> bool:
        return self._builder.is_running

    @property
    def is_dealing(self) -> bool:
        return self._dealer.is_running

    @property
    def is_over(self) -> bool:
        return self.game.status in ("won", "lost")

    @property
    def mines_left(self) -> int:
        return 0 if self.game.status == "won" else self.game.mines_left

    @property
    def no_guess(self) -> bool:
        """Whether this game's board is, or will be, proven guess-free."""
        return self.proof == "proven" or (self.game.board is None and self._attempt.no_guess)

    @property
    def logic(self) -> Logic | None:
        """The level of logic that was asked of this game's board."""
        return self.game._logic or self._attempt.logic

    @property
    def level_title(self) -> str:
        if has_custom_tiling(self.game):
            return f"{len(self.game.tiling):,} tiles"
        return self.level.capitalize()

    @property
    def code(self) -> str | None:
        board = self.game.board
        return None if board is None or has_custom_tiling(self.game) else board.code

    @property
    def attempt(self) -> Attempt:
        return replace(self._attempt, seconds=self.elapsed)

    def is_revealed(self, tile: int) -> bool:
        return self.game._seen(tile)[0] >= 0

    def can_open(self, tile: int) -> bool:
        clue, flagged = self.game._seen(tile)
        return clue < 0 and not flagged and not self.is_over

    # The clock

    @property
    def elapsed(self) -> float:
        return self._stopwatch.seconds

    @property
    def is_timing(self) -> bool:
        return self.game.status == "playing" and not self._holds

    @property
    def paused(self) -> bool:
        """Whether the clock is stopped in mid-game, for any reason. No move can then be made."""
        return self.game.status == "playing" and bool(self._holds)

    @property
    def is_left_alone(self) -> bool:
        """Whether the game is paused by more than an open dialog."""
        return self.paused and self._holds != {"dialog"}

    def set_paused(self, paused: bool) -> None:
        if not paused:
            # Whoever asks to go on is at the window, whatever the system last said.
            self._set_holds(self._holds & {"dialog"})
        elif self.game.status == "playing":
            self.hold("player", True)

    def hold(self, reason: Hold, held: bool) -> None:
        self._set_holds(self._holds | {reason} if held else self._holds - {reason})

    def _set_holds(self, holds: set[Hold]) -> None:
        was_paused, self._holds = self.paused, holds
        if self.paused != was_paused:
            self._announce(PauseChanged())

    def mark_assisted(self, reason: str) -> None:
        """Rules out a best time. `reason` is a key of `UNRANKED`, such as "hint"."""
        if self._attempt.unranked is None:
            self._attempt = replace(self._attempt, unranked=reason)
            self._announce(Assisted())

    # Starting a game

    def new_game(self, setup: Setup | None = None) -> None:
        """With no setup, a custom tiling and its mine count carry over."""
        if setup is None and has_custom_tiling(self.game):
            self.start(self.setup, self.setup.game_on(self.game.tiling, self.game.mines))
            return
        chosen = setup or self.setup
        quick = chosen.tile_count <= QUICK_TILES
        self._build(chosen.new_game, lambda game: self.start(chosen, game), quick)

    def open_code(self, text: str) -> None:
        """A bad code is a ValueError, or `BuildFailed` if it is too long to read on the spot."""
        self._build(
            lambda: Game.from_board(Board.from_code(text)),
            lambda game: self.start(self.setup, game, Attempt(unranked="shared")),
            len(text) <= QUICK_CODE_LENGTH,
        )

    def replay(self) -> None:
        """The same board again, from its first click."""
        if self.game.board is not None:
            attempt = Attempt(no_guess=self._attempt.no_guess, unranked="replay", logic=self.logic)
            self.start(self.setup, Game.from_board(self.game.board), attempt)

    def start(self, setup: Setup, game: Game, attempt: Attempt | None = None) -> None:
        self.close()
        self.setup = setup
        self._adopt(game, attempt)
        self._announce(Started())

    def set_no_guess(self, no_guess: bool) -> None:
        """Applies to this game if it has no board yet, and otherwise from the next one on."""
        self.setup = replace(self.setup, no_guess=no_guess)
        if self.game.status == "ready":
            self._start_over(self.game.mines, no_guess, self.game._seed)
        else:
            self._announce(SetupChanged())

    def _build(self, make: Callable[[], Game], then: Callable[[Game], None], quick: bool) -> None:
        if quick:
            then(make())
        else:
            self._dealer.cancel()
            self._builder.start(lambda _: make(), then, lambda e: self._announce(BuildFailed(e)))
            self._announce(DealChanged())

    def _adopt(self, game: Game, attempt: Attempt | None) -> None:
        self.game = game
        #: This game's level, or "custom".
        self.level = level_of(game)
        self.failed_deal: FailedDeal | None = None
        self._attempt = attempt or Attempt(no_guess=game._no_guess)
        self._holds.discard("player")
        self._stopwatch = Stopwatch(self._host.now, self._attempt.seconds)
        self._stopwatch.set_running(self.is_timing)
        board = game.board
        self.proof: Proof = "pending" if board is not None or game._no_guess else "plain"
        if board is not None:
            self._prover.start(
                lambda cancel: _measured(board)._prove(PROOF_SECONDS, cancel),
                lambda cleared: self._set_proof("proven" if cleared else "needs_guess"),
                lambda _: self._set_proof("unknown"),
            )

    def _set_proof(self, proof: Proof) -> None:
        self.proof = proof
        if self._attempt.unranked == "shared":  # Nobody asked for one kind of board or the other.
            self._attempt = replace(self._attempt, no_guess=proof == "proven")
        self._announce(DealChanged())

    def _start_over(self, mines: int, no_guess: bool, seed: int | None) -> None:
        """Swaps a game that has no board yet for another on the same tiling, with its flags."""
        old = self.game
        logic = (old._logic if old._no_guess else self.setup.logic) if no_guess else None
        game = Game(
            old.tiling, mines, no_guess=no_guess, seed=seed, logic=logic, timeout=old._timeout
        )
        for tile in np.flatnonzero(old.flags):
            game.flag(tile)
        self.start(self.setup, game, replace(self._attempt, no_guess=no_guess))

    # Dealing

    def cancel_deal(self) -> None:
        """Stops building or dealing."""
        if self.is_dealing or self.is_building:
            self._dealer.cancel()
            self._builder.cancel()
            self._announce(DealChanged())

    def keep_trying(self) -> None:
        """Searches for twice as long, from a fresh seed: the old one would retrace its steps."""
        if self.failed_deal and self.game._timeout is not None:
            self.game._timeout *= 2
        self._deal_again(self.game.mines, self.game._no_guess)

    def use_fewer_mines(self) -> None:
        self._deal_again(self.game.mines * 4 // 5, self.game._no_guess)

    def play_plain(self) -> None:
        """For this game only."""
        self._deal_again(self.game.mines, no_guess=False)

    def _deal_again(self, mines: int, no_guess: bool) -> None:
        if failed := self.failed_deal:
            self._start_over(mines, no_guess, seed=None)
            self.reveal(failed.tile)

    def _start_deal(self, tile: int) -> None:
        game = self.game

        def begin(board: Board) -> None:
            if game._no_guess:
                self.proof = "proven" if board.no_guess else "needs_guess"
            # Two windows can resume one undealt game, and each then plays a game of its own.
            self._attempt = replace(self._attempt, id=fresh_id())
            self._announce(Moved("reveal", tile, game._begin(board)))

        def fail(error: Exception) -> None:
            self.failed_deal = FailedDeal(tile, error)
            self._announce(DealChanged())

        self.failed_deal = None
        self._dealer.start(lambda cancel: _measured(game._deal_first(tile, cancel)), begin, fail)
        self._announce(DealChanged())

    # Moves

    @property
    def takes_moves(self) -> bool:
        return not (self.is_dealing or self.is_building or self.paused)

    @property
    def can_undo(self) -> bool:
        return self.takes_moves and self.game._can_undo

    @property
    def can_redo(self) -> bool:
        return self.takes_moves and self.game._can_redo

    def reveal(self, tile: int) -> None:
        if not self.takes_moves or not self.can_open(tile):
            return
        if self.game.status == "ready":
            self._start_deal(tile)
        else:
            self._announce(Moved("reveal", tile, self.game.reveal(tile)))

    def flag(self, tile: int) -> None:
        if self.takes_moves and self.game.flag(tile):
            self._announce(Moved("flag", tile, NO_TILES))

    def chord(self, tile: int) -> None:
        if self.takes_moves and self.game.status == "playing":
            opened = self.game.chord(tile)
            if len(opened) or self.is_over:
                self._announce(Moved("chord", tile, opened))

    def undo(self) -> None:
        if self.can_undo and self.game.undo():
            if self.game.status != "ready":
                self.mark_assisted("undo")
            self._announce(Rewound())

    def redo(self) -> None:
        if self.can_redo and self.game.redo():
            self._announce(Rewound())

    def _announce(self, event: Event) -> None:
        self._stopwatch.set_running(self.is_timing)
        for listener in self._listeners:
            listener(event)
