"""Everything that has no place of its own in the bar. Its keys work while it is closed, too."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..graphics.areas import BAR_HEIGHT
from ..graphics.rect import Rect
from ..graphics.theme import Theme
from ..widgets.basic import Option, Panel, Rule, Widget
from ..widgets.canvas import Canvas
from ..widgets.column import Column
from ..widgets.dialog import Dialog
from .clipboard import copy_code, paste_code
from .context import Context
from .preferences import SettingsDialog
from .records import StatisticsDialog

MENU_KEY = "f10"
ROW_HEIGHT = 35
RULE_HEIGHT = 9
MARGIN = 6


def commands(context: Context) -> list[list[Option]]:
    """In groups, as the menu shows them."""

    def command(
        name: str, symbol: str, key: str, do: Callable[[], None], on: bool = True
    ) -> Option:
        return Option(symbol, name=name, key=key, action=do, enabled=on)

    model, game = context.model, context.model.session.game
    pause = partial(model.clock.set_paused, not model.clock.paused)
    playing, dealt = game.status == "playing", game.board is not None
    return [
        [
            command("Undo", "undo", "z", model.moves.undo, model.moves.can_undo),
            command("Redo", "redo", "y", model.moves.redo, model.moves.can_redo),
            command("Resume" if model.clock.paused else "Pause", "pause", "p", pause, playing),
            command("Replay this board", "replay", "r", model.builder.replay, dealt),
        ],
        [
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
            command("Fit the board", "fit", "0", context.board.fit),
            command("Light or dark", "contrast", "l", context.settings.switch_theme),
            command("Statistics", "chart", "s", lambda: StatisticsDialog(context).open()),
            command("Settings", "gear", "comma", lambda: SettingsDialog(context).open()),
        ],
    ]


class Menu(Dialog):
    stops_clock = False  # The board stays in view.

    def __init__(self, context: Context) -> None:
        super().__init__(context.host, context.stack)
        self._context = context

    @property
    def panel(self) -> Rect:
        rows = (
            sum(len(group) * ROW_HEIGHT + RULE_HEIGHT for group in commands(self._context))
            - RULE_HEIGHT
        )
        return Rect(self.window.right - 258, BAR_HEIGHT - 4, 250, rows + 2 * MARGIN)

    def build(self) -> list[Widget]:
        return [Panel(12, rect=self.panel), *self.content(self.panel.inset(MARGIN))]

    def content(self, area: Rect) -> list[Widget]:
        column = Column(area, self.host.text_width)
        for group in commands(self._context):
            if column.widgets:
                column.add(Rule(), RULE_HEIGHT)
            for option in group:
                column.add(replace(option, action=partial(self._run, option)), ROW_HEIGHT)
        return column.widgets

    def draw_scrim(self, canvas: Canvas, theme: Theme) -> None:
        """A menu leaves the game undimmed."""

    def on_key(self, key: str) -> bool:
        if key in ("escape", MENU_KEY):
            self.close()
            return True
        return super().on_key(key)

    def _run(self, option: Option) -> None:
        self.close()
        option.action()
