"""A finished game, with the time of each move."""

from bisect import bisect_right
from itertools import pairwise
from typing import Literal

import numpy as np

from penrose import Board, Game, Puzzle
from penrose._game import begin, start_of

from .attempt import Attempt, Origin
from .events import NO_TILES, Tiles

Move = tuple[Literal["reveal", "flag", "chord"], int]

MARKED_THINKS = 3
LEAST_THINK_SECONDS = 2.0


def make(game: Game, move: Move) -> Tiles:
    """Returns the tiles opened."""
    kind, tile = move
    if kind == "flag":
        game.flag(tile)
        return NO_TILES
    return game.chord(tile) if kind == "chord" else game.reveal(tile)


class Recording:
    """Step 0 is the first click, or a puzzle's start. Flags from before it are simply there."""

    def __init__(self, game: Game, attempt: Attempt) -> None:
        if (start := start_of(game)) is None:
            raise ValueError("its game has no board")
        self.board: Board | Puzzle = start
        self.attempt = attempt
        # A puzzle's start stands in for the first click.
        moves: list[Move] = [("reveal", 0)] * (game.puzzle is not None)
        moves += game.moves
        first = next(at for at, (kind, _) in enumerate(moves) if kind == "reveal")
        self._early_flags = moves[:first]
        self.moves = moves[first:]
        self.last = len(self.moves) - 1
        known = [ms / 1000 for ms in attempt.times[max(len(attempt.times) - self.last, 0) :]]
        #: So many steps after the first were saved without a time. They are spread evenly.
        self.untimed = self.last - len(known)
        end = known[0] if known else attempt.seconds or float(self.last)
        spread = np.linspace(0, end, self.untimed + 1 + bool(known))[: self.untimed + 1]
        self.times: list[float] = np.maximum.accumulate([*spread, *known]).tolist()

    def think(self, step: int) -> float | None:
        """How long the player took over this step, if that is known."""
        is_known = step > self.untimed + bool(self.untimed)
        return self.times[step] - self.times[step - 1] if is_known else None

    def longest_thinks(self) -> list[int]:
        gaps = enumerate((after - before for before, after in pairwise(self.times)), 1)
        long = [(-gap, step) for step, gap in gaps if gap >= LEAST_THINK_SECONDS]
        return [step for _, step in sorted(long) if self.think(step) is not None][:MARKED_THINKS]

    def step_at(self, seconds: float) -> int:
        return max(bisect_right(self.times, seconds) - 1, 0)

    def game_at(self, step: int) -> Game:
        """A game of its own, which has nothing to redo."""
        if isinstance(self.board, Puzzle):
            game = Game.from_puzzle(self.board)
        else:
            game = Game(self.board.tiling, int(self.board.mines.sum()), no_guess=False)
            for move in self._early_flags:
                make(game, move)
            begin(game, self.board)
        for move in self.moves[1 : step + 1]:
            make(game, move)
        return game

    def attempt_at(self, step: int) -> Attempt:
        """For a player who takes over there. It is a replay, so it is not counted."""
        return Attempt(
            self.attempt.spec,
            Origin.REPLAY,
            seconds=self.times[step],
            times=tuple(round(1000 * time) for time in self.times[self.untimed + 1 : step + 1]),
            gambles=None,
            is_clean=False,
        )
