"""One kind of game: its averages, and a chart of its latest winning times."""

import math
from dataclasses import dataclass

from penrose._arguments import counted
from penrose._theme import Theme
from penrose.ui.session.time_text import time_text
from penrose.ui.session.titles import board_title
from penrose.ui.store.finished_game import FinishedGame
from penrose.ui.store.history import History
from penrose.ui.store.statistics import Record, Totals
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, HEADING
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.local_time import local_text
from penrose.ui.toolkit.widgets.basic import Label, Widget
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack

from .kinds import cutout_title, kind_title

MOST_WINS = 60
MOST_LINES = 4
_ROUND_SECONDS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800)


@dataclass
class Chart(Widget):
    """A bar for each win, the oldest first. One that was not ranked is hollow."""

    wins: list[FinishedGame]
    mean: float | None

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        longest = max(*(win.seconds for win in self.wins), self.mean or 0, 1)
        hours = 3600 * math.ceil(longest / MOST_LINES / 3600)
        step = next((each for each in _ROUND_SECONDS if each * MOST_LINES >= longest), hours)
        top = step * math.ceil(longest / step)
        dates, rest = self.rect.cut_bottom(22)
        scale, plot = rest.cut_left(canvas.text_width(time_text(top), CAPTION) + 10)

        def level(seconds: float) -> float:
            return plot.bottom - plot.height * seconds / top

        for seconds in range(0, top + 1, step):
            canvas.box(Rect(plot.x, level(seconds), plot.width, 1), theme.line)
            label = Rect(scale.x, level(seconds) - 8, scale.width - 8, 16)
            canvas.text(time_text(seconds), label, CAPTION, theme.muted, "right")
        best = min((win.seconds for win in self.wins if win.is_ranked), default=None)
        pitch = min(plot.width / len(self.wins), 40)
        for place, win in enumerate(self.wins):
            height = max(plot.bottom - level(win.seconds), 2)
            bar = Rect(plot.x + (place + 0.15) * pitch, plot.bottom - height, 0.7 * pitch, height)
            if win.is_ranked:
                canvas.box(bar, theme.good if win.seconds == best else theme.tints[0], 1.5)
            else:
                canvas.frame(bar, theme.muted, 1.5)
            if win.is_ranked and win.seconds == best:
                canvas.symbol("star", Rect(bar.center[0] - 6, bar.y - 15, 12, 12), theme.good)
        if self.mean is not None:
            for x in range(round(plot.x), round(plot.right) - 6, 12):
                canvas.box(Rect(x, level(self.mean) - 0.75, 6, 1.5), theme.text)
        first, last = (local_text("%Y-%m-%d", self.wins[at].finished) for at in (0, -1))
        span = first if first == last else f"{first} to {last}"
        canvas.text(span, dates._replace(x=plot.x, width=plot.width), CAPTION, theme.muted)


class TimesDialog(Dialog):
    """It lies over the statistics, and is at least their `height` so as to hide them."""

    def __init__(
        self,
        stack: LayerStack,
        history: History,
        record: Record,
        totals: Totals | None,
        height: float,
    ) -> None:
        super().__init__(stack)
        self.size = (640, max(height, 460))
        kind = record.category
        self.title = board_title(kind.tiling, kind.wrap)
        self._kind = " · ".join(filter(None, [kind_title(kind), cutout_title(kind)]))
        self._record, self._totals = record, totals
        self._wins = history.wins(kind, MOST_WINS)

    def content(self, area: Rect) -> list[Widget]:
        line, rest = area.cut_top(18)
        widgets: list[Widget] = [
            Label(self._kind, CAPTION, "muted", rect=line._replace(y=line.y - 8))
        ]
        strip, rest = rest.cut_top(64)
        figures = self._figures()
        for name, figure in figures.items():
            cell, strip = strip.cut_left(area.width / len(figures))
            upper, lower = cell.cut_top(26)
            widgets.append(Label(figure, HEADING, rect=upper))
            widgets.append(Label(name, CAPTION, "muted", rect=lower.cut_top(18)[0]))
        if not self._wins:
            empty = "Your next win of this kind starts the chart."
            return [*widgets, Label(empty, BODY, "text", "center", rect=rest)]
        legend, rest = rest.cut_bottom(18)
        mean = self._totals.mean_seconds if self._totals else None
        words = f"Your last {counted(len(self._wins), 'win')}. Hollow ones were not ranked."
        if self._totals:
            words += f" Dashed: the average of {self._totals.wins:,} ranked."
        chart = Chart(self._wins, mean, rect=rest.inset(0, 6))
        return [*widgets, chart, Label(words, CAPTION, "muted", rect=legend)]

    def draw_scrim(self, canvas: Canvas, theme: Theme) -> None:
        """The game is dimmed already."""

    def _figures(self) -> dict[str, str]:
        best, totals = self._record.best_seconds, self._totals
        return {
            "Best time": "–" if best is None else time_text(best, tenths=True),
            "Average time": time_text(totals.mean_seconds, tenths=True) if totals else "–",
            "Average 3BV/s": f"{totals.bbbv_per_second:.2f}" if totals else "–",
            "Click efficiency": f"{totals.efficiency:.0%}" if totals else "–",
        }
