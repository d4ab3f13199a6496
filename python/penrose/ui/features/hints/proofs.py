"""A proof, laid out with one deduction to a page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

import numpy as np

from penrose import Step
from penrose._core import kind_noun
from penrose._reasoning import argument_of
from penrose._views import is_hidden
from penrose.ui.scene.looks import HATCHES, Role

from .pages import Group, Page, PlayerView, by_count, joined

Line = dict[str, Any]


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
            *self._reading(line),
            Group(Role.KNOWN_MINE, self._known, by_count(self._known, "Known mine", "Known mines")),
            Group(Role.SUPPOSED_MINE, mined, by_count(mined, "Supposed mine", "Supposed mines")),
            Group(Role.SUPPOSED_SAFE, safe, "Supposed safe"),
            *news,
        )
        # No line may break between a clue's letter and its number.
        text = re.sub(r"(?<=\b[A-Z]) (?=\()", "\N{NO-BREAK SPACE}", line["text"])
        around = self._position.hidden_around(self._step.clues)
        flags = around[self._position.flags[around]]
        return Page("", text, groups, letters=self._letters, lit=tuple(flags.tolist()))

    def _reading(self, line: Line) -> Iterator[Group]:
        """The clues and totals that the line reads, each with its tiles."""
        sides = [line.get("heavy", []) + line.get("terms", []), line.get("light", [])]
        sides.sort(key=lambda terms: not len(_clues(terms)))
        readers = [*self._step.clues.tolist(), *self._step.totals]
        if len(readers) > len(HATCHES):  # Then each side of the sum has one hatch.
            for hatch, terms, word in zip(HATCHES, sides, ("These", "Those"), strict=False):
                yield Group(hatch, joined(map(self._tiles_of, terms)), f"{word} clues’ tiles")
        else:
            terms = {term["kind"] or term["clue"]: term for side in sides for term in side}
            for hatch, reader in zip(HATCHES, readers, strict=False):
                if reader in terms:
                    is_total = isinstance(reader, str)
                    name = f"The {kind_noun(reader)}s" if is_total else f"{hatch.name}’s tiles"
                    yield Group(hatch, self._tiles_of(terms[reader]), name)
        if line["kind"] == "clash":
            yield Group(Role.CLASH, _clues(sides[0]), "Cannot be met")

    def _tiles_of(self, term: Line) -> np.ndarray:
        """A clue with its undecided neighbors, or the unflagged tiles of a total's kind."""
        if term["kind"] is None:
            return joined([_clues([term]), _tiles(term["tiles"])])
        tiling, view, flags, _ = self._position
        is_of_kind = tiling.kinds == tiling.kind_names.index(term["kind"])
        return np.flatnonzero(is_of_kind & is_hidden(view) & ~flags)
