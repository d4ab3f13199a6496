"""The daily boards as a month of days, with the streak and the chosen day beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from penrose._arguments import counted
from penrose._theme import Theme
from penrose.ui.features.picker.gallery import Picture, thumbnail
from penrose.ui.session.daily_run import DailyTime
from penrose.ui.session.titles import tiling_title
from penrose.ui.store.days import Day
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, HEADING, STRONG
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    RADIUS,
    Button,
    Control,
    Label,
    Rule,
    Widget,
)
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import Dialog
from penrose.ui.toolkit.widgets.layer import LayerStack

from . import schedule as daily
from .dailies import Dailies
from .dates import MONTHS, WEEKDAYS, day_title

SIDE_WIDTH = 216
EARLIEST = date(1900, 1, 1)
_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7}


@dataclass
class DayCell(Control):
    number: int
    done: Day
    is_today: bool
    chosen: bool

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        win, face = self.done.win, self.rect.inset(2.5)
        in_streak = win is not None and win.on_time
        ink = theme.on_flagged if in_streak else theme.text if self.enabled else theme.muted
        if self.enabled:
            canvas.box(face, theme.flagged if in_streak else theme.control, RADIUS - 2)
        if self.chosen:
            canvas.frame(self.rect, theme.text, RADIUS, 1.5)
        self.draw_touch(canvas, theme.text)
        upper, lower = face.centered(face.width, 32).cut_top(18)
        canvas.text(str(self.number), upper, STRONG if self.is_today else BODY, ink, "center")
        if win:
            symbol = "gem" if win.time.is_clean else "check"
            canvas.symbol(symbol, lower.centered(14, 14), ink if in_streak else theme.good)
        elif self.is_today:
            canvas.box(lower.centered(14, 3), theme.accent, 1.5)
        elif self.done.tried:
            canvas.box(lower.centered(5, 5), theme.muted, 2.5)


class Calendar(Dialog):
    title = "Daily board"
    size = (640, 460)

    def __init__(
        self,
        stack: LayerStack,
        dailies: Dailies,
        play: Callable[[date], None],
        copy_result: Callable[[date, DailyTime, str], None],
    ) -> None:
        super().__init__(stack)
        self._dailies, self._play_day, self._copy_result = dailies, play, copy_result
        self._dailies.refresh()
        self._today = self.chosen = daily.today()
        self._copied: date | None = None

    def open(self) -> None:
        super().open()
        self._watch_date()

    def _watch_date(self) -> None:
        """No event tells of midnight, or of a new time zone."""
        if self in self.stack.layers:
            if daily.today() != self._today:
                self.host.redraw()
            self.host.call_later(1, self._watch_date)

    def content(self, area: Rect) -> list[Widget]:
        self._today = daily.today()
        self._choose(self.chosen)  # The clock may have been set back.
        side, rest = area.cut_right(SIDE_WIDTH)
        return [*self._month(rest.cut_right(20)[1]), *self._about(side)]

    def _month(self, area: Rect) -> list[Widget]:
        column, days = Column(area, self.host.text_width), self._dailies.days
        first, header = self.chosen.replace(day=1), column.take(CONTROL_HEIGHT)
        arrows, words = header.cut_right(2 * CONTROL_HEIGHT + 4)
        earlier = Button("", "back", name="Earlier", key="pageup", action=lambda: self._turn(-1))
        later = Button("", "forward", name="Later", key="pagedown", action=lambda: self._turn(1))
        earlier.rect, later.rect = (
            arrows.cut_left(CONTROL_HEIGHT)[0],
            arrows.cut_right(CONTROL_HEIGHT)[0],
        )
        earlier.enabled, later.enabled = first > EARLIEST, first < self._today.replace(day=1)
        title = Label(f"{MONTHS[first.month - 1]} {first.year}", STRONG, rect=words.inset(3, 0))
        widgets: list[Widget] = [title, earlier, later]
        names, width = column.take(28), area.width / 7
        for weekday, name in enumerate(WEEKDAYS):
            slot = names._replace(x=names.x + weekday * width, width=width)
            widgets.append(Label(name[:3], CAPTION, "muted", "center", rect=slot))
        footer, weeks = column.rest.cut_bottom(38)
        height = weeks.height / 6
        for day in (first + timedelta(n) for n in range(31)):
            if day.month == first.month:
                week, weekday = divmod(first.weekday() + day.day - 1, 7)
                cell = DayCell(
                    day.day,
                    days[day],
                    day == self._today,
                    day == self.chosen,
                    name=day.isoformat(),
                    action=partial(self._press, day),
                    enabled=day <= self._today,
                    rect=Rect(weeks.x + weekday * width, weeks.y + week * height, width, height),
                )
                widgets.append(cell)
        notes = Column(footer.inset(3, 3), self.host.text_width)
        notes.paragraph(
            "The same for everyone. Gold days were won on the day, and gems were clean.",
            CAPTION,
            "muted",
        )
        return widgets + notes.widgets

    def _about(self, area: Rect) -> list[Widget]:
        day, days = self.chosen, self._dailies.days
        spec, name, win = daily.WEEK[day.weekday()], daily.tiling_of(day), days[day].win
        footer, rest = area.cut_bottom(CONTROL_HEIGHT)
        column = Column(rest, self.host.text_width)
        column.add(Label(f"Streak: {counted(days.streak(self._today), 'day')}", HEADING), 28)
        column.add(Label(f"Longest: {counted(days.best_streak, 'day')}", CAPTION, "muted"), 18)
        column.add(Rule(), 15)
        column.add(Picture(thumbnail(name)), 104)
        column.take(6)
        column.add(Label(day_title(day), STRONG), 20)
        column.paragraph(tiling_title(name), BODY, "muted")
        kind = str(spec.difficulty).capitalize() + " puzzle" * spec.puzzle
        column.add(Label(f"{kind} · {spec.tile_count} tiles", BODY, "muted"), 20)
        column.take(6)
        if win:
            column.paragraph(f"Cleared in {win.time}.", CAPTION, "good")
        column.paragraph(self._at_stake(), CAPTION)
        words = "Go on" if self._dailies.is_playing(day) else "Restart" if win else "Play"
        play = Button(words, None, "primary", True, name="Play", key="enter", action=self._play)
        play.rect = footer
        if not win:
            return [*column.widgets, play]
        words = "Copied" if self._copied == day else "Copy"
        copy = Button(words, name="Copy the result", key="ctrl+c", action=self._copy)
        copy.rect, rest = footer.cut_left(80)
        play.rect = rest.cut_left(6)[1]
        return [*column.widgets, copy, play]

    def _at_stake(self) -> str:
        days = self._dailies.days
        if win := days[self.chosen].win:
            return "" if win.on_time else "Won later, so not in a streak."
        if days.can_count(self.chosen, self._today):
            return "A win counts toward your streak."
        return "You can play a past day, but it does not count toward your streak."

    def on_key(self, key: str) -> bool:
        if key in _STEPS:
            self.focus = None
            if (day := self.chosen + timedelta(_STEPS[key])) <= self._today:
                self._choose(day)
        elif key == "home":
            self._choose(self._today)
        elif key == "ctrl+d":  # Which opened it.
            self.close()
        else:
            super().on_key(key)
        return True

    def _tab_stops(self, focused: Control) -> list[Control]:
        """The arrows move among the days."""
        return [each for each in self.controls if each is focused or not isinstance(each, DayCell)]

    def _choose(self, day: date) -> None:
        self.chosen = min(max(day, EARLIEST), self._today)

    def _turn(self, months: int) -> None:
        year, month = divmod(12 * self.chosen.year + self.chosen.month - 1 + months, 12)
        self._choose(date(year, month + 1, min(self.chosen.day, 28)))

    def _press(self, day: date) -> None:
        if day == self.chosen:
            self._play()
        else:
            self._choose(day)

    def _copy(self) -> None:
        if win := self._dailies.days[self.chosen].win:
            self._copy_result(self.chosen, win.time, win.code)
            self._copied = self.chosen

    def _play(self) -> None:
        self.close()
        self._play_day(self.chosen)
