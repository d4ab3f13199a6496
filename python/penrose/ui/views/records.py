"""The statistics dialog: a row for each kind of game played, the latest first."""

from ..graphics.fonts import BODY, CAPTION, STRONG
from ..graphics.rect import Rect
from ..model.statistics import Record
from ..widgets.basic import Label, Paragraph, Rule, Widget
from ..widgets.column import Column
from ..widgets.dialog import Dialog
from ..widgets.scroller import GUTTER
from .context import Context
from .wording import tiling_title, time_text

COLUMNS = {"Won": 104, "Best streak": 84, "Best time": 84, "Best 3BV/s": 84}
ROW_HEIGHT = 44
FOOTNOTE = (
    "3BV is the fewest clicks that clear a board without flags. Undo, hints, and replayed, shared"
    " or custom boards set no best time."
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
            column.widgets += _row(record, column.take(ROW_HEIGHT))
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


def _row(record: Record, line: Rect) -> list[Widget]:
    category, rate = record.category, record.best_bbbv_per_second
    first, *cells = _cells(line)
    upper, lower = first.inset(0, 4).cut_top(19)
    logic = category.logic and f"{category.logic} logic"
    kind = [category.level.capitalize(), logic, None if category.no_guess else "plain"]
    figures = (
        f"{record.won:,} of {record.played:,}",
        f"{record.best_streak:,}",
        "–" if record.best_seconds is None else time_text(record.best_seconds, tenths=True),
        "–" if rate is None else f"{rate:.2f}",
    )
    return [
        Label(tiling_title(category.tiling), STRONG, rect=upper),
        Label(" · ".join(filter(None, kind)), CAPTION, "muted", rect=lower),
        *(Label(text, align="right", rect=cell) for text, cell in zip(figures, cells, strict=True)),
    ]
