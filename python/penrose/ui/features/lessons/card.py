"""The card beside a lesson's board."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from penrose._theme import Theme
from penrose.ui.board.layer import BoardLayer
from penrose.ui.features.hints.side_card import LARGE, PADDING, card_area, card_column
from penrose.ui.session.model import Model
from penrose.ui.store.settings_store import SettingsStore
from penrose.ui.toolkit.graphics.fonts import BODY, CAPTION, STRONG
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.widgets.basic import (
    CONTROL_HEIGHT,
    GAP,
    Button,
    Control,
    Panel,
    Widget,
    keyed_button,
)
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.layer import LayerStack
from penrose.ui.toolkit.widgets.widget_layer import WidgetLayer

from .content import LESSONS, Lesson
from .guidance import how_to, is_passed
from .lessons import Lessons


@dataclass
class LessonDot(Control):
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


class LessonCard(WidgetLayer):
    def __init__(
        self,
        lessons: Lessons,
        model: Model,
        board: BoardLayer,
        stack: LayerStack,
        settings: SettingsStore,
        go_on: Callable[[], None],
    ) -> None:
        super().__init__(stack.host)
        self._lessons, self._model, self._board = lessons, model, board
        self._stack, self._settings, self._go_on = stack, settings, go_on

    def build(self) -> list[Widget]:
        lesson, stage = self._lessons.lesson, self._lessons.stage
        if lesson is None or stage is None or self._model.clock.paused:
            return []
        room = card_area(self.window)
        self._board.reserve(room.width + GAP)
        self._lessons.mark_tiles()
        leave = self._lessons.leave
        column = card_column(room, self.host.text_width, lesson.title, "Leave the lessons", leave)
        column.widgets += self._dots(column.take(CONTROL_HEIGHT))
        column.take(GAP)
        column.paragraph(stage.text, LARGE if room.height > 420 else BODY)
        column.take(GAP)
        if stage.task:
            flag_mode = self._settings.preferences.flag_mode
            column.paragraph(how_to(stage.task, self._stack.device, flag_mode), STRONG)
        else:
            column.take(4)
            column.add(self._next_button(lesson), CONTROL_HEIGHT)
        panel = room._replace(height=column.rest.y - room.y + PADDING)
        return [Panel(rect=panel), *column.widgets]

    def _dots(self, line: Rect) -> list[Widget]:
        lessons, width = self._lessons, line.width / len(LESSONS)
        keys = {lessons.number - 1: "pageup", lessons.number + 1: "pagedown"}
        return [
            LessonDot(
                number + 1,
                number == lessons.number,
                lesson.name in lessons.passed,
                name=lesson.title,
                key=keys.get(number),
                action=partial(lessons.turn_to, number),
                rect=line._replace(x=line.x + number * width, width=width),
            )
            for number, lesson in enumerate(LESSONS)
        ]

    def _next_button(self, lesson: Lesson) -> Button:
        lessons, game = self._lessons, self._model.session.game
        if game.status == "playing":
            words, action = "Go on", lessons.read_on
        elif not is_passed(lesson, game):
            words, action = "Try again", partial(lessons.turn_to, lessons.number)
        elif lesson is LESSONS[-1]:
            words, action = "On to the puzzles", self._go_on
        else:
            words, action = "Next lesson", partial(lessons.turn_to, lessons.number + 1)
        return keyed_button(words, "enter", action, primary=True)
