"""The statistics dialog: a row for each kind of game played, the latest first."""

from functools import cache

from ... import Tiling
from ..._internal import LEVEL_TILES, counted, former_mines_for
from ..graphics.fonts import BODY, CAPTION, STRONG, TextWidth
from ..graphics.rect import Rect
from ..model.boards import WIDE, proportions
from ..model.statistics import Category, Record
from ..widgets.basic import Label, Paragraph, Rule, Widget
from ..widgets.column import Column
from ..widgets.dialog import Dialog
from ..widgets.scroller import GUTTER
from .context import Context
from .wording import board_title, logic_title, time_text

COLUMNS = {"Won": 104, "Best streak": 78, "Best time": 72, "Best 3BV/s": 76}
ROW_HEIGHT = 44
FOOTNOTE = (
    "3BV is the fewest clicks that clear a board without flags. Undo, hints and custom boards set"
    " no best time. Replayed, shared and seeded boards are not counted."
)


class StatisticsDialog(Dialog):
    title = "Statistics"

    def __init__(self, context: Context) -> None:
        super().__init__(context.host, context.stack)
        self._records = list(context.scoreboard.statistics)
        self.size = (640, 140 + (ROW_HEIGHT + 1) * min(max(len(self._records), 2), 11))

    def content(self, area: Rect) -> list[Widget]:
        footer, rest = area.cut_bottom(32)
        header, viewport = rest.cut_right(GUTTER)[1].cut_bottom(8)[1].cut_top(24)
        footnote = Paragraph(FOOTNOTE, CAPTION, "muted", rect=footer)
        if not self._records:
            empty = "Finish a game, and your results will be here."
            return [Label(empty, BODY, "text", "center", rect=rest), footnote]
        column = Column(viewport, self.host.text_width)
        for record in self._records:
            column.add(Rule(), 1)
            column.widgets += _row(record, column.take(ROW_HEIGHT), self.host.text_width)
        titles = [
            Label(title, CAPTION, "muted", "right", rect=cell)
            for title, cell in zip(COLUMNS, _cells(header)[1:], strict=True)
        ]
        return [*titles, *self.scroller.place(column.widgets, viewport), footnote]


def _cells(line: Rect) -> list[Rect]:
    cells = []
    for width in (line.width - sum(COLUMNS.values()), *COLUMNS.values()):
        cell, line = line.cut_left(width)
        cells.append(cell)
    return cells


@cache
def _former_mines(name: str, level: str) -> int | None:
    if name not in Tiling.names() or level not in LEVEL_TILES:
        return None
    return former_mines_for(Tiling(name, LEVEL_TILES[level], seed=0), level)


def _kind(category: Category) -> str:
    if not category.no_guess:
        difficulty = "Plain"
    elif category.logic:
        difficulty = logic_title(category.logic)
    else:
        difficulty = (category.difficulty or "classic").capitalize()
    # Where a level has had two mine counts, each has records of its own.
    mines = category.mines or _former_mines(category.tiling, category.level)
    parts = [category.level.capitalize(), difficulty, counted(mines, "mine") if mines else None]
    return " · ".join(filter(None, parts))


def _cutout(category: Category) -> str:
    shape = "Wide" if category.shape == proportions(WIDE) else category.shape
    return " · ".join(filter(None, [shape, category.patch and "Any patch"]))


def _row(record: Record, line: Rect, text_width: TextWidth) -> list[Widget]:
    category, rate = record.category, record.best_bbbv_per_second
    first, *cells = _cells(line)
    upper, lower = first.inset(0, 4).cut_top(19)
    figures = (
        f"{record.won:,} of {record.played:,}",
        f"{record.best_streak:,}",
        "–" if record.best_seconds is None else time_text(record.best_seconds, tenths=True),
        "–" if rate is None else f"{rate:.2f}",
    )
    title = Label(board_title(category.tiling, category.wrap), STRONG)
    title.rect, beside = upper.cut_left(min(title.width(text_width) + 8, upper.width))
    return [
        title,
        Label(_cutout(category), CAPTION, "accent", rect=beside),
        Label(_kind(category), CAPTION, "muted", rect=lower),
        *(Label(text, align="right", rect=cell) for text, cell in zip(figures, cells, strict=True)),
    ]
