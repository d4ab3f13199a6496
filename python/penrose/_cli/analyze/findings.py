"""What can be said of a position, as far as its mine total and the time allow."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from penrose import Advice, Step, Tiling, Timeout, TooTangled, analyze, best_move, explain
from penrose._arguments import counted
from penrose._reasoning import certainties, clash
from penrose._totals import Totals, mines_in_all
from penrose._views import is_hidden

#: So many clues fit in one line of error.
MAX_CLUES_NAMED = 20


@dataclass(frozen=True)
class Problem:
    tiling: Tiling
    view: NDArray[np.int8]
    mines: Totals
    flags: NDArray[np.bool_]

    def name(self, tile: int) -> str:
        if self.tiling.grid_size is None:
            return f"tile {tile}"
        row, column = divmod(tile, self.tiling.grid_size[0])
        return f"row {row + 1} column {column + 1}"


@dataclass
class Findings:
    problem: Problem
    safe: list[int]
    mined: list[int]
    is_complete: bool
    """Whether no other tile is certain."""
    steps: list[Step] = field(default_factory=list)
    probabilities: NDArray[np.float64] | None = None
    advice: Advice | None = None
    shortfalls: list[str] = field(default_factory=list)
    """A sentence for each part that is out of reach."""

    @contextmanager
    def attempting(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (Timeout, TooTangled) as error:
            self.shortfalls.append(f"{subject} out of reach: {error}.")

    @property
    def wrong_flags(self) -> list[int]:
        return [tile for tile in self.safe if self.problem.flags[tile]]

    @property
    def is_finished(self) -> bool:
        """Whether every hidden tile is a mine."""
        return len(self.mined) == int(is_hidden(self.problem.view).sum())

    @property
    def best(self) -> int | None:
        if self.advice is not None:
            return self.advice.tile
        return int(self.steps[-1].safe[0]) if self.steps else next(iter(self.safe), None)


def examine(problem: Problem, timeout: float | None, *, builds_on_flags: bool) -> Findings:
    """Each part gets the whole timeout, so that one that fails does not cost the others."""
    tiling, view, mines = problem.tiling, problem.view, problem.mines
    if (certain := certainties(tiling, view, mines, timeout)) is None:
        raise ValueError(_contradiction(problem, timeout))
    found = Findings(problem, *certain)
    flags = problem.flags if builds_on_flags and problem.flags.any() else None
    if mines is not None:
        with found.attempting("The odds are"):
            odds = analyze(tiling, view, mines, timeout=timeout)
            found.safe, found.mined = odds.safe.tolist(), odds.mined.tolist()
            found.probabilities, found.is_complete = odds.probabilities, True
        if isinstance(mines, int) and found.probabilities is not None and not found.is_finished:
            with found.attempting("The best move is"):
                found.advice = best_move(tiling, view, mines, timeout=timeout)
    if found.safe:
        with found.attempting("A proof is"):
            found.steps = explain(tiling, view, mines, flags=flags, timeout=timeout)
    elif not found.is_complete:  # If this times out too, there is nothing to tell.
        found.steps = explain(tiling, view, mines, flags=flags, timeout=timeout)
    if not found.is_complete:
        for step in found.steps:
            found.safe = sorted({*found.safe, *step.safe.tolist()})
            found.mined = sorted({*found.mined, *step.mined.tolist()})
        found.shortfalls.append("The search was cut short, so more tiles may be certain.")
    return found


def listed(names: list[str], most: int) -> str:
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _contradiction(problem: Problem, timeout: float | None) -> str:
    tiling, view, mines = problem.tiling, problem.view, mines_in_all(problem.mines)
    clues, blames_total, totals = clash(tiling, view, mines, timeout)
    names = [f"the {view[tile]} at {problem.name(tile)}" for tile in clues or []]
    named = listed(names, MAX_CLUES_NAMED)
    if mines is not None and blames_total:
        message = f"the total of {counted(mines, 'mine')} does not fit"
        if totals and mines < totals[0]:
            message += f": the clues need at least {totals[0]:,}"
        elif totals and mines > totals[1]:
            message += f": there is room for at most {totals[1]:,}"
        return f"{message}; it clashes with {named}" if named else message
    if not clues:
        return "no layout fits this position, but time ran out before it was clear why"
    if len(clues) == 1:
        hidden = np.count_nonzero(is_hidden(view[tiling.neighbors(clues[0])]))
        return f"{named} cannot be met: it has {counted(int(hidden), 'hidden neighbor')}"
    return f"these clues contradict each other: {named}"
