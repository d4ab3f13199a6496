"""Everything that has no place of its own in the bar. Its keys work while it is closed, too."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from penrose.ui.features.preferences.dialog import SettingsDialog
from penrose.ui.features.replay.watching import open_history, open_statistics, watch_command
from penrose.ui.features.sharing.clipboard import copy_code, paste_code
from penrose.ui.features.take_back.offer import take_back_command
from penrose.ui.toolkit.graphics.areas import BAR_HEIGHT
from penrose.ui.toolkit.graphics.rect import Rect
from penrose.ui.toolkit.graphics.theme import Theme
from penrose.ui.toolkit.widgets.basic import Option, Panel, Rule, Widget
from penrose.ui.toolkit.widgets.canvas import Canvas
from penrose.ui.toolkit.widgets.column import Column
from penrose.ui.toolkit.widgets.dialog import Dialog

from .context import Context
from .pens import PENCIL_KEY

MENU_KEY = "f10"
LESSONS_KEY = "f2"
FULL_SCREEN_KEY = "f11"
ROW_HEIGHT = 35
RULE_HEIGHT = 9
MARGIN = 6
COLUMN_WIDTH = 238


def _open_calendar(context: Context) -> None:
    from penrose.ui.features.daily.calendar import Calendar

    Calendar(context).open()


def commands(context: Context) -> list[list[Option]]:
    """In groups, as the menu shows them."""

    def command(
        name: str, symbol: str, key: str, do: Callable[[], None], on: bool = True
    ) -> Option:
        return Option(symbol, name=name, key=key, action=do, enabled=on)

    model, game = context.model, context.model.session.game
    pause = partial(model.clock.set_paused, not model.clock.paused)
    pencil = context.board.pencil
    playing, dealt = game.status == "playing", game.board is not None
    return [
        [
            command("Undo", "undo", "z", model.moves.undo, model.moves.can_undo),
            command("Redo", "redo", "y", model.moves.redo, model.moves.can_redo),
            command("Resume" if model.clock.paused else "Pause", "pause", "p", pause, playing),
            command("Replay this board", "replay", "r", model.builder.replay, dealt),
            watch_command(context),
            take_back_command(context),
        ],
        [
            command("Daily board", "calendar", "ctrl+d", partial(_open_calendar, context)),
            command("Copy board code", "copy", "ctrl+c", partial(copy_code, context)),
            command("Paste board code", "paste", "ctrl+v", partial(paste_code, context)),
        ],
        [
            command(
                f"{'Hide' if context.odds.is_on else 'Show'} the odds",
                "percent",
                "o",
                context.odds.switch,
            ),
            command("Pencil", "pencil", PENCIL_KEY, pencil.switch, pencil.is_usable),
            command("Fit the board", "fit", "0", context.board.fit),
            command("Full screen", "screen", FULL_SCREEN_KEY, context.host.switch_full_screen),
            command("Light or dark", "contrast", "l", context.settings.switch_theme),
            command("Statistics", "chart", "s", partial(open_statistics, context)),
            command("History", "clock", "ctrl+h", partial(open_history, context)),
            command("Lessons", "book", LESSONS_KEY, context.course.begin),
            command("Settings", "gear", "comma", lambda: SettingsDialog(context).open()),
        ],
    ]


def _height(groups: list[list[Option]]) -> float:
    return sum(len(group) * ROW_HEIGHT + RULE_HEIGHT for group in groups) - RULE_HEIGHT


def in_columns(groups: list[list[Option]], room: float) -> list[list[list[Option]]]:
    """One column if it fits, or else two. They part between groups if they can."""
    if _height(groups) <= room:
        return [groups]
    between = [[groups[:at], groups[at:]] for at in range(1, len(groups))]
    within = [
        [[*groups[:at], group[:row]], [group[row:], *groups[at + 1 :]]]
        for at, group in enumerate(groups)
        for row in range(1, len(group))
    ]
    fitting = [columns for columns in between if max(map(_height, columns)) <= room]
    return min(fitting or between + within, key=lambda columns: max(map(_height, columns)))


class Menu(Dialog):
    stops_clock = False  # The board stays in view.

    def __init__(self, context: Context) -> None:
        super().__init__(context.host, context.stack)
        self._context = context

    @property
    def panel(self) -> Rect:
        columns = self._columns()
        width = len(columns) * (COLUMN_WIDTH + MARGIN) + MARGIN
        height = max(map(_height, columns)) + 2 * MARGIN
        return Rect(self.window.right - 8 - width, BAR_HEIGHT - 4, width, height)

    def build(self) -> list[Widget]:
        return [Panel(12, rect=self.panel), *self.content(self.panel.inset(MARGIN))]

    def content(self, area: Rect) -> list[Widget]:
        widgets: list[Widget] = []
        for groups in self._columns():
            strip, area = area.cut_left(COLUMN_WIDTH + MARGIN)
            column = Column(strip.cut_left(COLUMN_WIDTH)[0], self.host.text_width)
            for group in groups:
                if column.widgets:
                    column.add(Rule(), RULE_HEIGHT)
                for option in group:
                    column.add(replace(option, action=partial(self._run, option)), ROW_HEIGHT)
            widgets += column.widgets
        return widgets

    def draw_scrim(self, canvas: Canvas, theme: Theme) -> None:
        """A menu leaves the game undimmed."""

    def on_key(self, key: str) -> bool:
        if key in ("escape", MENU_KEY):
            self.close()
            return True
        return super().on_key(key)

    def _columns(self) -> list[list[list[Option]]]:
        return in_columns(commands(self._context), self.window.height - BAR_HEIGHT - 2 * MARGIN)

    def _run(self, option: Option) -> None:
        self.close()
        option.action()
