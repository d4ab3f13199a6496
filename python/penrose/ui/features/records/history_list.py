"""The history dialog: every finished game, the latest first. Only the rows in view are built."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from penrose._arguments import counted
from penrose.ui.session.recording import Recording
from penrose.ui.session.time_text import time_text
from penrose.ui.session.titles import board_title
from penrose.ui.store.finished_game import FinishedGame
from penrose.ui.store.history import History
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, STRONG
from penrose.ui.toolkit.graphics.rect import Align, Rect
from penrose.ui.toolkit.local_time import local_text
from penrose.ui.toolkit.messages import Messages
from penrose.ui.toolkit.widgets.basic import Control, Icon, Label, Rule, Tone, Widget
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.widgets.scroller import GUTTER
from penrose.ui.toolkit.worker import Worker, cause_of

from .exporting import ExportingDialog
from .kinds import Row, cutout_title, kind_title

ROW_HEIGHT = 45
MOST_ROWS = 10
# Built beyond each edge, so that the arrow keys have somewhere to go.
SPARE_ROWS = 2


class HistoryDialog(ExportingDialog):
    title = "History"

    def __init__(
        self,
        stack: LayerStack,
        messages: Messages,
        history: History,
        watch: Callable[[Recording], None],
    ) -> None:
        super().__init__(stack, messages, history)
        self._open_viewer = watch
        self.listing = self.history.listing()
        self.remark = self.history.trouble
        self.size = (640, 132 + ROW_HEIGHT * min(max(len(self.listing), 2), MOST_ROWS))
        self._opener = Worker(self.host.post)

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self._opener.is_running

    def close(self) -> None:
        self._opener.cancel()
        super().close()

    def content(self, area: Rect) -> list[Widget]:
        count = len(self.listing)
        note = f"{counted(count, 'game')}. Choose one to watch it." if count else ""
        footer, rest = self.footer(area, note, [self.export_button(count > 0)])
        if not count:
            empty = "Finish a game, and you can watch it here."
            return [Label(empty, BODY, "text", "center", rect=rest), *footer]
        viewport = rest.cut_right(GUTTER)[1]

        def line(place: int) -> Rect:
            return viewport._replace(y=viewport.y + 2 + place * ROW_HEIGHT, height=ROW_HEIGHT)

        end = Rule(rect=line(count)._replace(width=0, height=0))
        self.scroller.place([replace(end)], viewport)  # Brings the offset within the list.
        first = int(self.scroller.offset // ROW_HEIGHT)
        last = first + int(viewport.height // ROW_HEIGHT) + 1
        places = range(max(first - SPARE_ROWS, 0), min(last + SPARE_ROWS + 1, count))
        rows = [widget for place in places for widget in self._row(place, line(place))]
        return [*self.scroller.place([*rows, end], viewport), *footer]

    def first_focus(self) -> Control:
        in_view = (c for c in self.controls if c.clip is None or c.rect.y >= c.clip.y)
        return next(in_view)

    def _tab_stops(self, focused: Control) -> list[Control]:
        """The whole list is one stop."""
        row = focused if focused.clip else self.first_focus()
        return [each for each in self.controls if each.clip is None or each is row]

    def on_key(self, key: str) -> bool:
        if key in ("up", "down", "enter") and not self.control(self.focus):
            self.focus_on(self.first_focus())
            if key != "enter" or not self.listing:
                return True
        return super().on_key(key)

    def _row(self, place: int, line: Rect) -> list[Widget]:
        entry = self.listing.at(place)
        if entry is None:
            return [Label("This game cannot be read.", BODY, "muted", rect=line.inset(38, 0))]
        row = Row(
            name=f"Game {place + 1}", action=partial(self._watch, entry), rect=line.inset(2, 1)
        )
        slot, rest = line.inset(8, 4).cut_left(30)
        when, rest = rest.cut_right(112)
        figures, words = rest.cut_right(170)
        kind = entry.category
        size = counted(entry.tiles, "tile") if kind.level == "custom" else ""
        details = filter(None, [kind_title(kind), size, cutout_title(kind)])
        day, hour = local_text("%Y-%m-%d %H:%M", entry.finished).split()
        symbol: tuple[str, Tone] = ("check", "good") if entry.won else ("burst", "bad")
        title = entry.campaign or board_title(kind.tiling, kind.wrap)
        return [
            row,
            Icon("gem" if entry.clean else symbol[0], symbol[1], 18, rect=slot.cut_left(20)[0]),
            *_two_lines(words, title, " · ".join(details), "left"),
            *_two_lines(figures, time_text(entry.seconds, tenths=True), _outcome(entry), "right"),
            *_two_lines(when, day, hour, "right"),
        ]

    def _watch(self, entry: FinishedGame) -> None:
        def show(recording: Recording) -> None:
            self.remark = ""
            self._open_viewer(recording)

        def refuse(error: BaseException) -> None:
            self.say(f"Cannot open that game: {cause_of(error)}.")

        self.remark = "Opening…"
        self._opener.start(partial(self.history.recording, entry.key), show, refuse)


def _outcome(entry: FinishedGame) -> str:
    standing = "" if entry.counted else "Not counted"
    if entry.unranked in ("daily", "campaign"):
        standing = entry.unranked.capitalize()
    won = "Clean" if entry.clean else "Won"
    if not entry.won:
        return " · ".join(filter(None, ["Lost", standing]))
    if not entry.is_ranked:
        return f"{won} · {standing or 'Not ranked'}"
    if entry.category.puzzle:
        return won
    return f"{entry.bbbv_per_second or 0:.2f} 3BV/s · {entry.efficiency or 0:.0%}"


def _two_lines(cell: Rect, first: str, second: str, align: Align) -> list[Widget]:
    upper, lower = cell.cut_top(19)
    return [
        Label(first, STRONG if align == "left" else BODY, align=align, rect=upper),
        Label(second, CAPTION, "muted", align, rect=lower),
    ]
