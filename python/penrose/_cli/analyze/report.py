"""The findings on a position, as text for a terminal."""

import re
import textwrap
from collections.abc import Iterator

import numpy as np

from penrose._views import MUTE, has_clue, is_hidden

from .findings import Findings, Problem, listed

_WIDTH = 100
#: Where the board shows them all.
_MAX_TILES_NAMED = 12
_LEGEND = {
    "S": "safe",
    "M": "mine",
    "F": "flag on a mine",
    "!": "wrong flag",
    "f": "unproved flag",
    "G": "best guess",
    "#": "hidden",
    "?": "mute",
    ".": "zero",
}


def paragraphs(problem: Problem, found: Findings) -> Iterator[str]:
    if problem.tiling.grid_size is not None:
        yield from _board(problem, found, *problem.tiling.grid_size)
    for lines in (_lists(problem, found), _verdict(problem, found), _notes(problem, found)):
        if text := "\n".join(map(_wrapped, lines)):
            yield text


def _wrapped(line: str) -> str:
    """A tile's name stays on one line, so that a search finds it."""
    glued = re.sub(r"row \d+ column \d+|tile \d+", lambda name: name[0].replace(" ", "\0"), line)
    return textwrap.fill(glued, _WIDTH, subsequent_indent="   ").replace("\0", " ")


def _board(problem: Problem, found: Findings, width: int, height: int) -> Iterator[str]:
    flags = problem.flags
    signs = np.where(has_clue(problem.view), np.array(list(".12345678"))[problem.view], "#")
    signs[problem.view == MUTE] = "?"
    signs[flags] = "f"
    signs[found.safe] = np.where(flags[found.safe], "!", "S")
    signs[found.mined] = np.where(flags[found.mined], "F", "M")
    # `read_position` reads this board back, so no mark hides a flag and no dot could be hidden.
    if found.best is not None and not found.safe and not flags[found.best]:
        signs[found.best] = "G"
    if not np.isin(signs, list("SMG#")).any():
        signs[signs == "."] = "0"
    labels = ["", *map(str, range(1, height + 1))]
    rows = [list(map(str, range(1, width + 1))), *signs.reshape(height, width).tolist()]
    cell = len(str(width)) + 1
    lines = [
        label.rjust(len(labels[-1])) + " " + "".join(sign.rjust(cell) for sign in row)
        for label, row in zip(labels, rows, strict=True)
    ]
    if problem.tiling.wrap:
        lines[0] += "   (opposite sides are joined)"
    if MUTE in problem.view:
        lines[0] += "   (? is mute)"
    yield "\n".join(lines)
    if legend := [f"{sign} {meaning}" for sign, meaning in _LEGEND.items() if sign in signs]:
        yield "   ".join(legend)


def _lists(problem: Problem, found: Findings) -> Iterator[str]:
    lists = {"Safe": found.safe, "Mines": found.mined, "Wrong flags": found.wrong_flags}
    has_board = problem.tiling.grid_size is not None
    for title, tiles in lists.items():
        if tiles and not has_board:
            yield f"{title}, by tile number: {listed(list(map(str, tiles)), len(tiles))}."
        elif tiles and tiles is not found.mined:
            yield f"{title}: {listed(list(map(problem.name, tiles)), _MAX_TILES_NAMED)}."


def _verdict(problem: Problem, found: Findings) -> Iterator[str]:
    is_untouched = bool(is_hidden(problem.view).all())
    if found.is_finished:
        reason = "every hidden tile is a mine" if found.mined else "every tile is revealed"
        yield f"The board is cleared: {reason}."
    elif found.steps:
        yield f"Why {problem.name(int(found.steps[-1].safe[0]))} is safe:"
        for number, step in enumerate(found.steps, 1):
            yield f"{number}. {step.describe(problem.name)}"
    elif not found.safe:
        if is_untouched:
            yield "Nothing is revealed yet."
        elif problem.mines is None:
            yield "The clues alone prove no tile safe."
        else:
            yield "No tile can be proved safe."
        if advice := found.advice:
            title = "Best first click" if is_untouched else "Best guess"
            flagged = ", which is flagged" if problem.flags[advice.tile] else ""
            yield f"{title}: {problem.name(advice.tile)}{flagged}. {advice.text}"


def _notes(problem: Problem, found: Findings) -> Iterator[str]:
    yield from found.shortfalls
    if problem.mines is None and not found.is_finished:
        yield "Odds and the best guess need the mine total, which may prove more too: give --mines."
