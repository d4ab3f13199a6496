"""A proof, laid out with one deduction to a page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

import numpy as np

from penrose import Step
from penrose._reasoning import argument_of
from penrose.ui.scene.looks import Hatch, Role

from .pages import Group, Page, PlayerView, by_count, joined

Line = dict[str, Any]
# The legend has room for no more.
MOST_NAMED = 3


def proof_pages(position: PlayerView, steps: list[Step], title: str = "Why") -> list[Page]:
    pages: list[Page] = []
    proved = np.zeros(len(position.view), bool)
    for step in steps:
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


def _tiles(tiles: list[int]) -> np.ndarray:
    return np.array(tiles, np.intp)


def _clues(terms: list[Line]) -> np.ndarray:
    return _tiles([term["clue"] for term in terms if term["clue"] is not None])


def _findings(line: Line) -> tuple[list[int], list[int]]:
    """The mines and the safe tiles that a line comes to, or supposes."""
    if line["kind"] == "clash":
        return [], []
    if line["kind"] == "follows":
        return line["ahead"], line["behind"]
    if line["kind"] == "trial":
        return line["mined"], line["safe"]
    return ([line["tile"]], []) if line["mine"] else ([], [line["tile"]])


class _StepWriter:
    """Goes through one step, keeping track of what is only supposed."""

    def __init__(self, position: PlayerView, step: Step, proved: np.ndarray) -> None:
        self._position, self._step = position, step
        fits = len(step.clues) <= len(ascii_uppercase)
        self._letters = dict(zip(step.clues.tolist() * fits, ascii_uppercase, strict=False))
        self._known = np.flatnonzero(proved)
        if not (step.uses_counter or step.totals):
            self._known = np.intersect1d(self._known, position.hidden_around(step.clues))
        self._supposed: dict[int, bool] = {}

    def pages(self) -> Iterator[Page]:
        before_cases: dict[int, bool] = {}
        is_supposing, proved_safe = False, _tiles([])
        for line in argument_of(self._step):
            kind, (mined, safe) = line["kind"], _findings(line)
            is_supposing = kind in ("suppose", "case") or (is_supposing and kind != "conclude")
            if kind == "case" and mined:
                before_cases = dict(self._supposed)
            elif kind == "case":
                self._supposed = before_cases
            if is_supposing:
                yield self._page(line, *self._supposing(kind, mined, safe))
                continue
            self._supposed, proved_safe = {}, joined([proved_safe, _tiles(safe)])
            so_mined = Group(Role.MINE, _tiles(mined), by_count(mined, "So: a mine", "So: mines"))
            yield self._page(line, so_mined, Group(Role.SAFE, proved_safe, "So: safe"))
            self._known = joined([self._known, _tiles(mined)])

    def _supposing(self, kind: str, mined: list[int], safe: list[int]) -> list[Group]:
        word = {"suppose": "Suppose", "case": "This case"}.get(kind, "Then")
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
            *self._reading(line, fresh),
            Group(Role.KNOWN_MINE, self._known, by_count(self._known, "Known mine", "Known mines")),
            Group(Role.SUPPOSED_MINE, mined, by_count(mined, "Supposed mine", "Supposed mines")),
            Group(Role.SUPPOSED_SAFE, safe, "Supposed safe"),
            *news,
        )
        # No line may break between a clue's letter and its number.
        text = re.sub(r"(?<=\b[A-Z]) (?=\()", "\N{NO-BREAK SPACE}", line["text"])
        return Page("", text, groups, letters=self._letters)

    def _reading(self, line: Line, decided: np.ndarray) -> Iterator[Group]:
        """The clues that the line reads, and their stripes."""
        sides = [line.get("heavy", []) + line.get("terms", []), line.get("light", [])]
        sides.sort(key=lambda terms: not len(_clues(terms)))
        these, those = map(_clues, sides)
        ours, theirs = (
            np.setdiff1d(joined(_tiles(term["tiles"]) for term in terms), decided)
            for terms in sides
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
