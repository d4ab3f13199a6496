"""How sound each move of a finished game was, from what the player could see when making it."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from penrose import Analysis, Timeout, TooTangled, analyze
from penrose.ui.features.hints.explanations import rating_if_in_reach
from penrose.ui.features.hints.pages import PlayerView
from penrose.ui.session.recording import Move, Recording, make
from penrose.ui.toolkit.worker import Worker

ANALYSIS_SECONDS = 2.0
# The grades come in batches, so that a long game shows its first ones early.
BATCH_SECONDS = 0.25

#: A flag opens nothing, so one without proof is only "unproved". "free" is for the first click and
#: for lifting a flag, and "unknown" for a position that is too tangled.
Verdict = Literal["proved", "gamble", "guess", "unproved", "free", "unknown"]


class Grade(NamedTuple):
    verdict: Verdict
    #: The chance that the move was wrong. For a chord, that of the riskiest tile that it opened.
    #: It is NaN where a puzzle with no total leaves it open.
    risk: float = 0.0
    #: Of a guess at one tile: whether it was as good as the best move, and that move if it was not.
    is_best: bool = False
    better: int | None = None


def grade(position: PlayerView, move: Move, analysis: Analysis) -> Grade:
    """`position` is the one before the move. Flags are never taken as evidence."""
    kind, tile = move
    if kind == "flag":
        if position.flags[tile]:
            return Grade("free")
        if tile in analysis.mined:
            return Grade("proved")
        return Grade("unproved", 1 - float(analysis.probabilities[tile]))
    risk = float(analysis.probabilities[_opened(position, move)].max())
    if risk == 0:
        return Grade("proved")
    return Grade("gamble" if len(analysis.safe) or risk == 1 else "guess", risk)


def _opened(position: PlayerView, move: Move) -> np.ndarray:
    kind, tile = move
    if kind != "chord":
        return np.array([tile])
    around = position.hidden_around(np.array([tile]))
    return np.extract(~position.flags[around], around)


def _against_best_move(position: PlayerView, move: Move, guess: Grade) -> Grade:
    tile, *others = _opened(position, move).tolist()
    rating = None if others else rating_if_in_reach(position, tile, ANALYSIS_SECONDS)
    if rating is None:
        return guess
    advice, is_as_good, _ = rating
    return guess._replace(is_best=is_as_good, better=None if is_as_good else advice.tile)


class Grader:
    """Grades a recording on a worker, from its first move on."""

    def __init__(self, recording: Recording, worker: Worker, changed: Callable[[], None]) -> None:
        self._recording, self._worker, self._changed = recording, worker, changed
        #: For each step so far.
        self.grades = [Grade("free")]
        self._game = recording.game_at(0)
        self._analysis: Analysis | None = None
        self._go_on([])

    @property
    def is_running(self) -> bool:
        return self._worker.is_running

    def stop(self) -> None:
        self._worker.cancel()

    def _go_on(self, grades: list[Grade]) -> None:
        self.grades += grades
        if rest := self._recording.moves[len(self.grades) :]:
            given_up = [Grade("unknown")] * len(rest)
            self._worker.start(
                lambda: self._batch(rest), self._go_on, lambda _: self._go_on(given_up)
            )
        self._changed()

    def _batch(self, moves: list[Move]) -> list[Grade]:
        grades, end = [], time.monotonic() + BATCH_SECONDS
        for move in moves:
            grades.append(self._grade(PlayerView.of(self._game), move))
            make(self._game, move)
            if time.monotonic() > end:
                break
        return grades

    def _grade(self, position: PlayerView, move: Move) -> Grade:
        # What was once proved stays proved, so most moves need no analysis of their own.
        if self._analysis and not (found := grade(position, move, self._analysis)).risk:
            return found
        tiling, view, _, totals = position
        try:
            self._analysis = analyze(tiling, view, totals, timeout=ANALYSIS_SECONDS)
        except (Timeout, TooTangled):
            return Grade("unknown")
        found = grade(position, move, self._analysis)
        return _against_best_move(position, move, found) if found.verdict == "guess" else found
