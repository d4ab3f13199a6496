"""A proof, laid out with one deduction to a page."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from string import ascii_uppercase
from typing import Any

import numpy as np

from penrose import Step
from penrose._reasoning import argument_of
from penrose.ui.scene.looks import Hatch, Role

from .pages import Group, Page, PlayerView, by_count, is_flagged, joined

Line = dict[str, Any]
# The legend has room for no more.
MOST_NAMED = 3


def proof_pages(position: PlayerView, steps: list[Step], title: str = "Why") -> list[Page]:
    """A run of steps whose mines are flagged already gets only one page."""
    pages: list[Page] = []
    proved = np.zeros(len(position.view), bool)
    runs = groupby(steps, lambda step: step is not steps[-1] and is_flagged(position, step))
    for folded, run in runs:
        if folded:
            mines = joined(step.mined for step in run)
            proved[mines] = True
            pages.append(_flags_confirmed(mines))
        else:
            for step in run:
                pages += _StepWriter(position, step, proved).pages()
                proved[step.mined] = True
    return [
        replace(
            page,
            title=title if len(pages) == 1 else f"{title}: {number} of {len(pages)}",
            groups=tuple(group for group in page.groups if len(group.tiles)),
            ends_proof=number == len(pages),
        )
        for number, page in enumerate(pages, 1)
    ]


def _flags_confirmed(mines: np.ndarray) -> Page:
    flags = by_count(mines, "this flag of yours", "these {} flags of yours")
    group = Group(Role.MINE, mines, by_count(mines, "A mine", "Mines"))
    return Page("", f"The clues prove {flags} right, so we can build on that.", (group,))


def _tiles(tiles: list[int]) -> np.ndarray:
    return np.array(tiles, np.intp)


def _clues(terms: list[Line]) -> np.ndarray:
    return _tiles([term["clue"] for term in terms if term["clue"] is not None])


class _StepWriter:
    """Goes through one step, keeping track of what is only supposed."""

    def __init__(self, position: PlayerView, step: Step, proved: np.ndarray) -> None:
        self._position, self._step = position, step
        fits = len(step.clues) <= len(ascii_uppercase)
        self._letters = dict(zip(step.clues.tolist() * fits, ascii_uppercase, strict=False))
        self._known = np.flatnonzero(proved)
        if not step.uses_counter:
            self._known = np.intersect1d(self._known, position.hidden_around(step.clues))
        self._supposed: dict[int, bool] = {}

    def pages(self) -> Iterator[Page]:
        *lines, last = argument_of(self._step)
        before_cases: dict[int, bool] = {}
        for line in lines:
            if line["kind"] == "case" and line["mine"]:
                before_cases = dict(self._supposed)
            elif line["kind"] == "case":
                self._supposed = before_cases
            yield self._page(line, *self._supposing(line))
        self._supposed = {}
        safe, mined = self._step.safe, self._step.mined
        so_mined = Group(Role.MINE, mined, by_count(mined, "So: a mine", "So: mines"))
        yield self._page(last, so_mined, Group(Role.SAFE, safe, "So: safe"))

    def _supposing(self, line: Line) -> list[Group]:
        """What the line adds to the supposition."""
        if line["kind"] == "clash":
            return []
        if line["kind"] == "follows":
            word, mined, safe = "Then", line["ahead"], line["behind"]
        else:
            word = "Suppose" if line["kind"] == "suppose" else "This case"
            mined, safe = ([line["tile"]], []) if line["mine"] else ([], [line["tile"]])
        self._supposed |= dict.fromkeys(mined, True) | dict.fromkeys(safe, False)
        return [
            Group(Role.THEN_MINE, _tiles(mined), f"{word}: {by_count(mined, 'a mine', 'mines')}"),
            Group(Role.THEN_SAFE, _tiles(safe), f"{word}: safe"),
        ]

    def _page(self, line: Line, *news: Group) -> Page:
        fresh = joined(group.tiles for group in news)
        mined, safe = (
            np.setdiff1d(_tiles([t for t, mine in self._supposed.items() if mine is state]), fresh)
            for state in (True, False)
        )
        groups = (
            *self._reading(line, joined([self._known, mined, safe, fresh])),
            Group(Role.KNOWN_MINE, self._known, by_count(self._known, "Known mine", "Known mines")),
            Group(Role.SUPPOSED_MINE, mined, by_count(mined, "Supposed mine", "Supposed mines")),
            Group(Role.SUPPOSED_SAFE, safe, "Supposed safe"),
            *news,
        )
        return Page("", line["text"], groups, letters=self._letters)

    def _reading(self, line: Line, decided: np.ndarray) -> Iterator[Group]:
        """The clues that the line reads, and their stripes."""
        these, those = (
            _clues(line.get("heavy", []) + line.get("terms", [])),
            _clues(line.get("light", [])),
        )
        if not len(these):
            these, those = those, these
        ours, theirs = (
            np.setdiff1d(self._position.hidden_around(clues), decided) for clues in (these, those)
        )
        this, that = self._names(these, "these clues"), self._names(those, "those clues")
        yield Group(
            Role.CLASH if line["kind"] == "clash" else Role.THIS, these, this[:1].upper() + this[1:]
        )
        yield Group(Role.THAT, those, that[:1].upper() + that[1:])
        if len(those):
            yield Group(Hatch.THIS, np.setdiff1d(ours, theirs), f"By {this} only")
            yield Group(Hatch.THAT, np.setdiff1d(theirs, ours), f"By {that} only")
            yield Group(Hatch.BOTH, np.intersect1d(ours, theirs), "Shared")
        else:
            yield Group(Hatch.THIS, ours, by_count(these, "Its tiles", "Their tiles"))

    def _names(self, clues: np.ndarray, many: str) -> str:
        if not self._letters or len(clues) > MOST_NAMED:
            return many
        return ", ".join(self._letters[clue] for clue in clues.tolist())
