"""The card beside a lesson's board, and the offer of the lessons to a new player."""

from dataclasses import dataclass
from functools import partial

from penrose.ui.features.hints.card import LARGE, NARROWEST, PADDING, TITLE, WIDEST
from penrose.ui.shell.context import Context
from penrose.ui.shell.menu import LESSONS_KEY
from penrose.ui.shell.notices import Notice
from penrose.ui.toolkit.graphics.areas import board_area
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, STRONG
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.graphics.theme import Theme
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    GAP,
    Button,
    Control,
    Label,
    Panel,
    Widget,
    keyed_button,
)
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.sheet import Sheet

from .guidance import how_to, is_passed
from .lessons import LESSONS, Lesson


def offer(context: Context) -> Notice:
    """It is no dialog, so a click on the board answers it too."""
    buttons = [
        keyed_button("Skip", "escape", context.course.decline),
        keyed_button("Learn", LESSONS_KEY, context.course.begin, primary=True),
    ]
    return Notice("New here? Six tiny lessons", "Or click any tile to start.", buttons=buttons)


@dataclass
class Stop(Control):
    """One lesson in the row of them all."""

    number: int
    is_current: bool
    passed: bool

    @property
    def tooltip(self) -> str:
        return super().tooltip or self.name

    def draw(self, canvas: Canvas, theme: Theme) -> None:
        disk = self.rect.centered(24, 24)
        self.draw_touch(canvas, theme.text)
        canvas.box(disk, theme.accent if self.is_current else theme.control, 12)
        if self.passed and not self.is_current:
            canvas.symbol("check", disk.inset(5), theme.good)
        else:
            ink = theme.on_accent if self.is_current else theme.text
            canvas.text(str(self.number), disk, CAPTION, ink, "center")


class LessonCard(Sheet):
    def __init__(self, context: Context) -> None:
        super().__init__(context.host)
        self._context, self._course = context, context.course

    def build(self) -> list[Widget]:
        lesson, stage = self._course.lesson, self._course.stage
        if lesson is None or stage is None or self._context.model.clock.paused:
            return []
        width = min(max(0.29 * self.window.width, NARROWEST), WIDEST)
        room = board_area(self.window).cut_right(width)[0]
        self._context.board.reserve(width + GAP)
        self._course.mark_tiles()
        column = Column(room.inset(PADDING, GAP), self.host.text_width)
        corner, heading = column.take(CONTROL_HEIGHT).cut_right(CONTROL_HEIGHT - GAP)
        leave = Button(
            "", "cross", "quiet", name="Leave the lessons", key="escape", action=self._course.leave
        )
        leave.rect = corner._replace(width=CONTROL_HEIGHT)
        column.widgets += [Label(lesson.title, TITLE, "accent", rect=heading), leave]
        column.widgets += self._stops(column.take(CONTROL_HEIGHT))
        column.take(GAP)
        column.paragraph(stage.text, LARGE if room.height > 420 else BODY)
        column.take(GAP)
        if stage.deed:
            flag_mode = self._context.settings.preferences.flag_mode
            column.paragraph(how_to(stage.deed, self._context.stack.device, flag_mode), STRONG)
        else:
            column.take(4)
            column.add(self._way_on(lesson), CONTROL_HEIGHT)
        panel = room._replace(height=column.rest.y - room.y + PADDING)
        return [Panel(rect=panel), *column.widgets]

    def _stops(self, line: Rect) -> list[Widget]:
        course, width = self._course, line.width / len(LESSONS)
        keys = {course.number - 1: "pageup", course.number + 1: "pagedown"}
        return [
            Stop(
                number + 1,
                number == course.number,
                lesson.name in course.passed,
                name=lesson.title,
                key=keys.get(number),
                action=partial(course.turn_to, number),
                rect=line._replace(x=line.x + number * width, width=width),
            )
            for number, lesson in enumerate(LESSONS)
        ]

    def _way_on(self, lesson: Lesson) -> Button:
        course, game = self._course, self._context.model.session.game
        if game.status == "playing":
            words, action = "Go on", course.read_on
        elif not is_passed(lesson, game):
            words, action = "Try again", partial(course.turn_to, course.number)
        elif lesson is LESSONS[-1]:
            words, action = "Play a real board", course.leave
        else:
            words, action = "Next lesson", partial(course.turn_to, course.number + 1)
        return keyed_button(words, "enter", action, primary=True)
