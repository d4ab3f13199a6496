"""The statistics dialog: a row for each kind of game played, the latest first."""

from collections.abc import Callable
from functools import partial

from penrose.ui.session.time_text import time_text
from penrose.ui.session.titles import board_title
from penrose.ui.store.statistics import Record, Totals
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, STRONG, TextWidth
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.basic import Button, Label, Rule, Widget
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.widgets.scroller import GUTTER

from .exporting import ExportingDialog
from .kinds import Row, cutout_title, kind_title
from .scoreboard import Scoreboard
from .times_chart import TimesDialog

COLUMNS = {"Won": 104, "Best streak": 78, "Best time": 82, "Best 3BV/s": 76}
ROW_HEIGHT = 44
FOOTNOTE = (
    "Choose a row for its chart. 3BV is the fewest clicks that clear a board without flags."
    " A clean win has no hint and no move without proof."
)


class StatisticsDialog(ExportingDialog):
    title = "Statistics"

    def __init__(
        self,
        stack: LayerStack,
        messages: Messages,
        scoreboard: Scoreboard,
        open_history: Callable[[], None],
    ) -> None:
        super().__init__(stack, messages, scoreboard.history)
        self._open_history = open_history
        self._records = scoreboard.statistics
        self._totals = self.history.totals()
        self.remark = self.history.trouble
        self.size = (640, 160 + (ROW_HEIGHT + 1) * min(max(len(self._records), 2), 11))

    def content(self, area: Rect) -> list[Widget]:
        history = Button(
            "History", None, "filled", True, name="History", key="h", action=self._show_history
        )
        footer, rest = self.footer(
            area, FOOTNOTE, [history, self.export_button(bool(self._records))]
        )
        header, viewport = rest.cut_right(GUTTER)[1].cut_top(24)
        if not self._records:
            empty = "Finish a game, and your results will be here."
            return [Label(empty, BODY, "text", "center", rect=rest), *footer]
        column = Column(viewport, self.host.text_width)
        for place, record in enumerate(self._records, 1):
            column.add(Rule(), 1)
            line, totals = column.take(ROW_HEIGHT), self._totals.get(record.category)
            chart = partial(self._show_chart, record)
            column.widgets.append(Row(name=f"Chart {place}", action=chart, rect=line.inset(1.5, 2)))
            column.widgets += _row(record, totals, line, self.host.text_width)
        titles = [
            Label(title, CAPTION, "muted", "right", rect=cell)
            for title, cell in zip(COLUMNS, _cells(header)[1:], strict=True)
        ]
        return [*titles, *self.scroller.place(column.widgets, viewport), *footer]

    def _show_chart(self, record: Record) -> None:
        totals = self._totals.get(record.category)
        TimesDialog(self.stack, self.history, record, totals, self.size[1]).open()

    def _show_history(self) -> None:
        self._open_history()
        self.close()


def _cells(line: Rect) -> list[Rect]:
    cells, line = [], line.inset(4, 0)
    for width in (line.width - sum(COLUMNS.values()), *COLUMNS.values()):
        cell, line = line.cut_left(width)
        cells.append(cell)
    return cells


def _row(record: Record, totals: Totals | None, line: Rect, text_width: TextWidth) -> list[Widget]:
    category, rate = record.category, record.best_bbbv_per_second
    first, *cells = (cell.inset(0, 4).cut_top(19) for cell in _cells(line))
    figures = (
        f"{record.won:,} of {record.played:,}",
        f"{record.best_streak:,}",
        "–" if record.best_seconds is None else time_text(record.best_seconds, tenths=True),
        "–" if rate is None else f"{rate:.2f}",
    )
    notes = (
        (f"{record.won / record.played:.0%}" if record.played else "")
        + f" · {record.clean:,} clean" * bool(record.clean),
        f"now {record.streak:,}",
        f"avg {time_text(totals.mean_seconds, tenths=totals.mean_seconds < 600)}" if totals else "",
        f"avg {totals.bbbv_per_second:.2f}" if totals else "",
    )
    upper, lower = first
    lent, lower = lower.cut_right(20)  # To the share of wins, which may name many clean ones.
    cells[0] = cells[0][0], cells[0][1]._replace(x=lent.x, width=cells[0][1].width + lent.width)
    title = Label(board_title(category.tiling, category.wrap), STRONG)
    title.rect, beside = upper.cut_left(min(title.width(text_width) + 8, upper.width))
    return [
        title,
        Label(cutout_title(category), CAPTION, "accent", rect=beside),
        Label(kind_title(category), CAPTION, "muted", rect=lower),
        *(
            Label(text, align="right", rect=cell[0])
            for text, cell in zip(figures, cells, strict=True)
        ),
        *(
            Label(text, CAPTION, "muted", "right", rect=cell[1])
            for text, cell in zip(notes, cells, strict=True)
        ),
    ]
