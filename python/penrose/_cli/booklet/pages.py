"""Draws a booklet in black on white: the rules, a puzzle to a page, and the answers."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from fpdf import FPDF

from penrose import Puzzle, Tiling, __version__, puzzle
from penrose._arguments import counted
from penrose._core import kind_noun
from penrose._tiling import CATALOG, measure
from penrose._views import MUTE, has_clue, is_hidden

from . import fonts
from .sizes import FOOTER, HEADING, MARGIN, PAPERS, Box, page_box, puzzle_box

_RULES = (
    "Some of the blank tiles hide a mine. Find them all.",
    "A number tells how many of the tiles that touch it hide a mine. Tiles touch if they share "
    "an edge, or even just a corner; a dot marks each corner where several meet. A tile with a "
    "number never hides a mine.",
    "Where a puzzle tells how many mines it has, you may need that to finish.",
    "There is exactly one answer, and you never have to guess. It helps to mark the tiles that "
    "you know are safe, too. The answers are at the back.",
)
_MUTE_RULE = "A tile with a question mark hides no mine, but does not tell its number."
_GRADES = {
    "single": ("Easy", "One number at a time is enough. The total counts as a number."),
    "pair": ("Medium", "At times you must compare two numbers that touch the same tiles."),
    "deep": ("Hard", "At times you must weigh three numbers or more, or try a case out."),
}
_POINT = 25.4 / 72
_LINE_SPACING = 1.3
_TITLE_SIZES = (30, 24, 18, 14, 11)
_TITLE_HEIGHT = 45
_RULES_HEIGHT = 175
_LARGEST_MARK = 4.0
# Grays for the kinds of tile that have totals, and for the neighbors in the example.
_GRAYS = (255, 216, 176, 236, 196, 156, 136)


def _title_of(tiling: Tiling) -> str:
    if tiling.wrap:
        return "A grid that wraps: tiles on an edge touch those on the opposite edge"
    if tiling.grid_size:
        return CATALOG["grid"].title
    if tiling.name not in Tiling.names():
        return "Custom tiling"
    title = CATALOG[tiling.name].title
    return f"{title}, patch {tiling.patch}" if tiling.patch else title


def _kind_grays(shown: Puzzle) -> dict[int, int]:
    """For each kind that has a total and a tile."""
    kinds = np.unique(shown.tiling.kinds).tolist() if shown.counter == "kinds" else []
    return dict(zip(kinds, _GRAYS, strict=False))


class Booklet(FPDF):
    def __init__(self, paper: str, title: str, seed: int | None) -> None:
        super().__init__(unit="mm", format=PAPERS[paper])
        self._paper, self._heading, self._seed = paper, fonts.tidied(title), seed
        self.unprintable = fonts.lacking("B", self._heading)
        self.set_margins(MARGIN, MARGIN)
        self.set_auto_page_break(True, MARGIN + FOOTER)
        self.c_margin = 0
        self.alias_nb_pages("")  # Or "{nb}" in a title would turn into the number of pages.
        self.set_title(self._heading)
        self.set_creator(f"penrose {__version__}")
        self.set_creation_date(datetime.fromtimestamp(0, UTC))  # So a seed gives the same bytes.

    def as_pdf(self, puzzles: Sequence[Puzzle]) -> bytes:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            self._add_fonts(Path(folder))
            self.add_page()
            self._put_title()
            self._put_rules(any(MUTE in each.view for each in puzzles))
            for number, each in enumerate(puzzles, 1):
                self._put_puzzle(number, each)
            self._put_answers(puzzles)
            return bytes(self.output())

    def footer(self) -> None:
        self.set_y(-MARGIN - 3)
        self.set_font("text", "", 9)
        if self.page == 1:
            seed = "" if self._seed is None else f", seed {self._seed}"
            self.cell(text=f"Penrose minesweeper {__version__}{seed}")
        else:
            self.cell(0, text=f"Page {self.page}", align="C")

    def _add_fonts(self, folder: Path) -> None:
        """The library takes fonts only as files, which must last until the output is made."""
        for style in ("", "B"):
            path = folder / f"text{style}.ttf"
            fonts.write_font(style, self.unprintable if style == "B" else "", path)
            self.add_font("text", style, path)

    def _paragraph(self, text: str, size: float, style: str = "", gap: float = 2) -> None:
        self.set_font("text", style, size)
        self.multi_cell(0, size * _POINT * _LINE_SPACING, text, align="L")
        self.ln(gap)

    def _put_title(self) -> None:
        """As large as fits above the rules. One that is too long even when small runs on."""
        for size in _TITLE_SIZES:
            self.set_font("text", "B", size)
            widths = [self.get_string_width(line) for line in self._heading.split("\n")]
            lines = sum(width // self.epw + 1 for width in widths)
            if lines * size * _POINT * _LINE_SPACING <= _TITLE_HEIGHT:
                break
        self._paragraph(fonts.left_to_right(self._heading), size, "B", gap=8)

    def _put_rules(self, has_mute: bool) -> None:
        if self.will_page_break(_RULES_HEIGHT):
            self.add_page()
        self._paragraph("Rules", 16, "B")
        for rule in (*_RULES, *[_MUTE_RULE] * has_mute):
            self._paragraph(rule, 11.5)
        self.ln(2)
        for grade, meaning in _GRADES.values():
            self.set_font("text", "B", 11.5)
            self.cell(22, 11.5 * _POINT * _LINE_SPACING, grade)
            self._paragraph(meaning, 11.5, gap=1)
        example = puzzle(Tiling("p3", 30), 6, logic="single", seed=0)
        clue = int(example.view.argmax())
        self.ln(4)
        shown = example.view[clue]
        self._paragraph(f"Below, the gray tiles are those that touch the dark {shown}.", 11.5)
        grays = dict.fromkeys(example.tiling.neighbors(clue).tolist(), _GRAYS[1])
        grays[clue] = _GRAYS[5]
        left, right = page_box(self._paper).below(self.y + 2).cells(2, 1, gap=12)
        self._put_captioned("An example with 6 mines", example, left, False, grays)
        self._put_captioned("Its answer", example, right, solution=True)

    def _put_puzzle(self, number: int, shown: Puzzle) -> None:
        self.add_page()
        grade = _GRADES[str(shown.logic)][0]
        self.start_section(f"Puzzle {number}: {grade}")
        self.set_font("text", "B", 20)
        self.cell(self.epw / 2, 10, f"Puzzle {number}")
        total = counted(int(shown.mines.sum()), "mine") if shown.counter else ""
        self.cell(0, 10, total, align="R")
        self.ln()
        self._paragraph(f"{grade} · {_title_of(shown.tiling)}", 12)
        self._put_totals(shown)
        box = puzzle_box(self._paper)
        self._put_board(shown, box.below(max(box.top, self.y + 2)), solution=False)

    def _put_totals(self, shown: Puzzle) -> None:
        """A line for each kind that has one."""
        totals = shown.totals if isinstance(shown.totals, dict) else {}
        for kind, gray in _kind_grays(shown).items():
            name = shown.tiling.kind_names[kind]
            with self.local_context(fill_color=gray):
                self.rect(self.x, self.y + 0.5, 4, 4, "DF")
            self.set_x(self.x + 6)
            self._paragraph(f"{totals[name]:,} in the {kind_noun(name)}s", 12, gap=0.5)

    def _put_answers(self, puzzles: Sequence[Puzzle]) -> None:
        cells = page_box(self._paper).below(MARGIN + HEADING / 2).cells(2, 3, gap=5)
        for index, each in enumerate(puzzles):
            if index % len(cells) == 0:
                self.add_page()
                if index == 0:
                    self.start_section("Answers")
                self._paragraph("Answers", 20, "B")
            self._put_captioned(f"Answer {index + 1}", each, cells[index % len(cells)], True)

    def _put_captioned(
        self,
        caption: str,
        shown: Puzzle,
        box: Box,
        solution: bool,
        grays: dict[int, int] | None = None,
    ) -> None:
        self.set_font("text", "B", 11)
        self.text(box.left, box.top + 4, caption)
        below = box.below(box.top + 6)
        square = below._replace(height=min(below.height, below.width))
        self._put_board(shown, square, solution, grays)

    def _put_board(
        self, shown: Puzzle, box: Box, solution: bool, grays: dict[int, int] | None = None
    ) -> None:
        """`grays` are for single tiles."""
        measures = measure(shown.tiling)
        scale = box.scale_for(measures)
        flip = np.array([scale, -scale])
        middle = np.array([box.left + box.width / 2, box.top + box.height / 2])
        centers = middle + (measures.centers - (measures.low + measures.high) / 2) * flip
        # Marks in the largest tiles would otherwise dwarf the rest.
        rooms = np.minimum(measures.room, 1.5 * measures.room.min()) * scale
        rooms = rooms.clip(max=_LARGEST_MARK)
        if grays is None:
            of_kind, blank = _kind_grays(shown), np.flatnonzero(is_hidden(shown.view)).tolist()
            grays = {tile: of_kind.get(shown.tiling.kinds[tile], _GRAYS[0]) for tile in blank}
        corners = centers.repeat(np.diff(measures.indptr), axis=0) + measures.corners * flip
        line = min(0.35, scale / 35)
        with self.local_context(line_width=line, stroke_join_style="ROUND"):
            for tile, (first, end) in enumerate(pairwise(measures.indptr)):
                self.set_fill_color(gray := grays.get(tile, _GRAYS[0]))
                self.polygon(corners[first:end].tolist(), style="D" if gray == _GRAYS[0] else "DF")
        spots, tiles = np.unique((corners + 1 / 7).round(2) - 1 / 7, axis=0, return_counts=True)
        for x, y in spots[tiles > 2].tolist():
            self.circle(x, y, 2.4 * line, "F")
        for (x, y), room, clue, is_mine in zip(
            centers.tolist(), rooms.tolist(), shown.view.tolist(), shown.mines, strict=True
        ):
            if not is_hidden(clue):
                self._put_clue(x, y, room, str(clue) if has_clue(clue) else "?")
            elif solution and is_mine:
                self.circle(x, y, 0.65 * room, "F")

    def _put_clue(self, x: float, y: float, room: float, digits: str) -> None:
        """The corners of the box around the digits stay inside the circle that fits in the tile."""
        width = len(digits) * fonts.DIGIT_WIDTH
        size = min(1.8 / math.hypot(width, fonts.DIGIT_HEIGHT), 1.6) * room
        self.set_font("text", "B", size / _POINT)
        self.text(x - size * width / 2, y + size * fonts.DIGIT_HEIGHT / 2, digits)
